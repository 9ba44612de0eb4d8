#include "client/audio/audio.h"

#define AL_ALEXT_PROTOTYPES
#include <AL/alext.h>
#include <string.h>

#include "client/audio/mixer.h"
#include "common/base/memory.h"

/* Nearer than this a sound grows no louder. */
#define FULL_VOLUME_M 9.0f
#define STREAM_AHEAD_S 0.5f

static Audio *create(ALCdevice *device, const ALCint *attributes) {
    ALCcontext *context = device ? alcCreateContext(device, attributes) : NULL;
    if (!context) {
        if (device)
            alcCloseDevice(device);
        return NULL;
    }
    Audio *audio = memory_alloc(1, sizeof *audio);
    *audio = (Audio){device, context};
    mixer_select(audio);
    alGenSources(SHOT_SOURCES, audio->shots);
    alGenSources(1, &audio->stream);
    alSourcei(audio->stream, AL_DIRECT_CHANNELS_SOFT, AL_TRUE);
    audio_set_volumes(audio, (Volumes){1, 1, 1, 1});
    return audio;
}

/* The limiter turns a pile-up down instead of letting it clip. */
Audio *audio_open(void) {
    return create(alcOpenDevice(NULL), (const ALCint[]){ALC_OUTPUT_LIMITER_SOFT, ALC_TRUE,
                                                        ALC_MAX_AUXILIARY_SENDS, 0, 0});
}

Audio *audio_open_capture(void) {
    const ALCint attributes[] = {ALC_OUTPUT_LIMITER_SOFT,
                                 ALC_TRUE,
                                 ALC_FORMAT_CHANNELS_SOFT,
                                 ALC_STEREO_SOFT,
                                 ALC_FORMAT_TYPE_SOFT,
                                 ALC_SHORT_SOFT,
                                 ALC_FREQUENCY,
                                 SOUND_HZ,
                                 0};
    return create(alcLoopbackOpenDeviceSOFT(NULL), attributes);
}

void audio_close(Audio *audio) {
    if (!mixer_select(audio))
        return;
    audio_stream_stop(audio);
    alDeleteSources(1, &audio->stream);
    alDeleteSources(SHOT_SOURCES, audio->shots);
    alDeleteBuffers(SOUND_KINDS, audio->sounds);
    alcMakeContextCurrent(NULL);
    alcDestroyContext(audio->context);
    alcCloseDevice(audio->device);
    free(audio);
}

void audio_capture(Audio *audio, int16_t *stereo, int frames) {
    if (audio)
        alcRenderSamplesSOFT(audio->device, stereo, frames);
    else
        memset(stereo, 0, 2 * (size_t)frames * sizeof *stereo);
}

void audio_set_volumes(Audio *audio, Volumes volumes) {
    if (!mixer_select(audio))
        return;
    audio->volumes = volumes;
    alListenerf(AL_GAIN, volumes.master);
    alSourcef(audio->stream, AL_GAIN, volumes.music);
}

bool mixer_select(const Audio *audio) {
    return audio && alcMakeContextCurrent(audio->context);
}

ALuint mixer_upload(Clip clip) {
    ALuint buffer = 0;
    alGenBuffers(1, &buffer);
    alBufferData(buffer, AL_FORMAT_MONO_FLOAT32, clip.samples, clip.count * (int)sizeof(float),
                 SOUND_HZ);
    free(clip.samples);
    return buffer;
}

ALuint mixer_sound(Audio *audio, Sound sound) {
    if (!audio->sounds[sound])
        audio->sounds[sound] = mixer_upload(synth_sound(sound));
    return audio->sounds[sound];
}

void mixer_place(ALuint source, const Vec3 *position, Vec3 velocity) {
    Vec3 at = position ? *position : (Vec3){0};
    alSourcei(source, AL_SOURCE_RELATIVE, !position);
    alSourcef(source, AL_REFERENCE_DISTANCE, FULL_VOLUME_M);
    alSource3f(source, AL_POSITION, at.x, at.y, at.z);
    alSource3f(source, AL_VELOCITY, velocity.x, velocity.y, velocity.z);
}

void mixer_shoot(Audio *audio, Sound sound, const Vec3 *position, float gain, float pitch) {
    ALuint source = audio->shots[audio->next_shot];
    audio->next_shot = (audio->next_shot + 1) % SHOT_SOURCES;
    alSourceStop(source);
    alSourcei(source, AL_BUFFER, (ALint)mixer_sound(audio, sound));
    mixer_place(source, position, (Vec3){0});
    alSourcef(source, AL_GAIN, gain * audio->volumes.effects);
    alSourcef(source, AL_PITCH, pitch);
    alSourcePlay(source);
}

void audio_play(Audio *audio, Sound sound) {
    if (mixer_select(audio))
        mixer_shoot(audio, sound, NULL, sound == SOUND_CLICK ? 0.12f : 0.3f, 1);
}

static void drop_played(Audio *audio) {
    ALint played = 0;
    alGetSourcei(audio->stream, AL_BUFFERS_PROCESSED, &played);
    for (; played > 0; played--) {
        ALuint buffer = 0;
        ALint bytes = 0;
        alSourceUnqueueBuffers(audio->stream, 1, &buffer);
        alGetBufferi(buffer, AL_SIZE, &bytes);
        audio->stream_frames -= bytes / (2 * (int)sizeof(int16_t));
        alDeleteBuffers(1, &buffer);
    }
}

bool audio_stream_is_hungry(Audio *audio) {
    if (!mixer_select(audio))
        return false;
    drop_played(audio);
    return audio->stream_frames < STREAM_AHEAD_S * SOUND_HZ;
}

void audio_stream_feed(Audio *audio, const int16_t *stereo, int frames) {
    if (frames == 0 || !mixer_select(audio))
        return;
    drop_played(audio);
    ALuint buffer = 0;
    ALint state = 0;
    alGenBuffers(1, &buffer);
    alBufferData(buffer, AL_FORMAT_STEREO16, stereo, 2 * frames * (int)sizeof *stereo, SOUND_HZ);
    alSourceQueueBuffers(audio->stream, 1, &buffer);
    audio->stream_frames += frames;
    alGetSourcei(audio->stream, AL_SOURCE_STATE, &state);
    if (state != AL_PLAYING)
        alSourcePlay(audio->stream);
}

void audio_stream_stop(Audio *audio) {
    if (!mixer_select(audio))
        return;
    alSourceStop(audio->stream);
    drop_played(audio);
}
