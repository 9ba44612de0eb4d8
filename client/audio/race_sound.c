#include "client/audio/race_sound.h"

#include "client/audio/mixer.h"

enum { VOICES = 6 }; /* cars heard at once: the nearest */

typedef enum {
    LOOP_PULLING,
    LOOP_COASTING,
    LOOP_SQUEAL,
    LOOP_KERB,
    LOOP_GRASS,
    LOOP_GRAVEL,
    LOOP_SPRAY,
    LOOP_NITRO,
    LOOP_COUNT,
} Loop;

static const Sound loop_sounds[LOOP_COUNT] = {
    [LOOP_SQUEAL] = SOUND_SQUEAL, [LOOP_KERB] = SOUND_KERB,   [LOOP_GRASS] = SOUND_GRASS,
    [LOOP_GRAVEL] = SOUND_GRAVEL, [LOOP_SPRAY] = SOUND_SPRAY, [LOOP_NITRO] = SOUND_NITRO,
};

typedef struct {
    int car; /* or -1 */
    ALuint sources[LOOP_COUNT];
    float gains[LOOP_COUNT];
} Voice;

struct RaceSound {
    Audio *audio;
    const RaceSetup *setup;
    ALuint engines[RACE_MAX_MODELS][2]; /* by LOOP_PULLING and LOOP_COASTING */
    Voice voices[VOICES];
    ALuint wind;
    double time_s;  /* of the last update */
    int next_event; /* those before it have been heard or passed over */
};

#define EVENT_LATENESS_S 0.4 /* a driver learns of events a little after they are drawn */
#define GLIDE_S 0.04f        /* over which a loop's gain follows its level */
#define INAUDIBLE_GAIN 0.002f
#define EARSHOT_M 200.0f    /* of an impact */
#define STAGGER_SAMPLES 331 /* between two cars' places in a loop */

RaceSound *race_sound_create(Audio *audio, const RaceSetup *setup) {
    if (!mixer_select(audio))
        return NULL;
    RaceSound *sound = memory_alloc(1, sizeof *sound);
    *sound = (RaceSound){audio, setup, .time_s = -INFINITY};
    for (int model = 0; model < setup->model_count; model++)
        for (int loop = LOOP_PULLING; loop <= LOOP_COASTING; loop++)
            sound->engines[model][loop] = mixer_upload(
                synth_engine(setup->models[model]->spec.engine.cylinders, loop == LOOP_PULLING));
    for (Voice *voice = sound->voices; voice < sound->voices + VOICES; voice++) {
        voice->car = -1;
        alGenSources(LOOP_COUNT, voice->sources);
    }
    alGenSources(1, &sound->wind);
    return sound;
}

void race_sound_free(RaceSound *sound) {
    if (!sound)
        return;
    mixer_select(sound->audio);
    for (int i = 0; i < VOICES; i++)
        alDeleteSources(LOOP_COUNT, sound->voices[i].sources);
    alDeleteSources(1, &sound->wind);
    alDeleteBuffers(2 * sound->setup->model_count, sound->engines[0]);
    free(sound);
}

/* Starts a source's loop, unless it is playing. Cars begin at different places in theirs. */
static void keep_looping(ALuint source, ALuint buffer, int car) {
    ALint state = 0;
    alGetSourcei(source, AL_SOURCE_STATE, &state);
    if (state == AL_PLAYING)
        return;
    alSourcei(source, AL_BUFFER, (ALint)buffer);
    alSourcei(source, AL_LOOPING, AL_TRUE);
    alSourcei(source, AL_SAMPLE_OFFSET, STAGGER_SAMPLES * car);
    alSourcePlay(source);
}

/* The nearest car without a voice takes a silent one, or that of a car much further away. */
static void assign_voices(RaceSound *sound, const Moment *moment, Vec3 ear) {
    for (int round = 0; round < VOICES; round++) {
        bool heard[LIMIT_CARS] = {0};
        Voice *furthest = sound->voices;
        float furthest_m = 0;
        for (Voice *voice = sound->voices; voice < sound->voices + VOICES; voice++) {
            float distance_m =
                voice->car < 0 ? INFINITY : vec3_distance(moment->cars[voice->car].position, ear);
            if (voice->car >= 0)
                heard[voice->car] = true;
            if (distance_m > furthest_m) {
                furthest = voice;
                furthest_m = distance_m;
            }
        }
        int nearest = -1;
        float nearest_m = 0.8f * furthest_m;
        for (int car = 0; car < moment->car_count; car++) {
            float distance_m = vec3_distance(moment->cars[car].position, ear);
            if (!heard[car] && distance_m < nearest_m) {
                nearest = car;
                nearest_m = distance_m;
            }
        }
        if (nearest < 0)
            return;
        alSourceStopv(LOOP_COUNT, furthest->sources);
        furthest->car = nearest;
        for (int loop = 0; loop < LOOP_COUNT; loop++)
            furthest->gains[loop] = 0;
    }
}

typedef struct {
    float gain, pitch;
} Level;

static void tyre_levels(const CarView *car, const TyreSpec *tyres, bool wet, Level *levels) {
    static const Loop surface_loops[SURFACE_COUNT] = {[SURFACE_ASPHALT] = LOOP_SPRAY,
                                                      [SURFACE_KERB] = LOOP_KERB,
                                                      [SURFACE_GRASS] = LOOP_GRASS,
                                                      [SURFACE_GRAVEL] = LOOP_GRAVEL};
    float speed = vec3_length(car->velocity), pace = smoothstepf(0, 30, speed), sliding = 0;
    for (const WheelView *wheel = car->wheels; wheel < car->wheels + WHEELS; wheel++) {
        if (wheel->surface < 0 || wheel->surface >= SURFACE_COUNT)
            continue;
        Loop loop = surface_loops[wheel->surface];
        levels[loop].gain += pace * (loop != LOOP_SPRAY ? 0.11f : wet ? 0.035f : 0);
        /* 1 is the peak of the tyre's grip, about where it starts to sing. */
        float slip = hypotf(wheel->slip_ratio / (2 * tyres->peak_slip),
                            wheel->slip_angle / (tyres->peak_angle_deg * DEGREE));
        if (wheel->surface <= SURFACE_KERB)
            sliding += smoothstepf(0.8f, 2, slip) / WHEELS;
    }
    levels[LOOP_SQUEAL] = (Level){(wet ? 0.1f : 0.34f) * sqrtf(sliding) * smoothstepf(1, 8, speed),
                                  1.08f - 0.2f * sliding};
    levels[LOOP_KERB].pitch = clampf(speed / 30, 0.4f, 2);
}

static void car_levels(const RaceSound *sound, const CarView *car, const CarSpec *spec,
                       Level *levels) {
    const Volumes *volumes = &sound->audio->volumes;
    for (int loop = 0; loop < LOOP_COUNT; loop++)
        levels[loop] = (Level){0, 1};
    tyre_levels(car, &spec->tyres, sound->setup->weather == WEATHER_WET, levels);
    levels[LOOP_NITRO].gain = car->boosting ? 0.35f : 0;
    for (int loop = 0; loop < LOOP_COUNT; loop++)
        levels[loop].gain *= volumes->effects;
    float loudness =
        volumes->engines * lerpf(0.5f, 1, clampf(car->rpm / spec->engine.limit_rpm, 0, 1));
    float pitch = maxf(car->rpm, 300) / SYNTH_ENGINE_RPM;
    levels[LOOP_PULLING] = (Level){0.36f * loudness * car->throttle, pitch};
    levels[LOOP_COASTING] = (Level){0.18f * loudness * (1 - car->throttle), pitch};
}

static void update_voice(RaceSound *sound, Voice *voice, const CarView *car,
                         const Listener *listener, float step_s) {
    Level levels[LOOP_COUNT];
    int model = sound->setup->entrants[voice->car].model;
    car_levels(sound, car, &sound->setup->models[model]->spec, levels);
    /* The car that one rides in surrounds one, and is not drowned by the pack. */
    bool surrounds = listener->rides && voice->car == listener->car;
    float share = surrounds ? 1 : listener->rides ? 0.5f : 0.8f;
    for (int loop = 0; loop < LOOP_COUNT; loop++) {
        ALuint source = voice->sources[loop];
        float *gain = &voice->gains[loop];
        *gain = lerpf(*gain, share * levels[loop].gain, step_s / (step_s + GLIDE_S));
        /* An engine's two loops never stop, so that they stay in step. */
        if (loop > LOOP_COASTING && *gain < INAUDIBLE_GAIN) {
            alSourceStop(source);
            continue;
        }
        mixer_place(source, surrounds ? NULL : &car->position,
                    surrounds ? (Vec3){0} : car->velocity);
        alSourcef(source, AL_GAIN, *gain);
        alSourcef(source, AL_PITCH, levels[loop].pitch * listener->rate);
        keep_looping(source,
                     loop > LOOP_COASTING ? mixer_sound(sound->audio, loop_sounds[loop])
                                          : sound->engines[model][loop],
                     voice->car);
    }
}

static void update_listener(RaceSound *sound, const Moment *moment, const Listener *listener) {
    Vec3 velocity =
        listener->rides && listener->car >= 0 ? moment->cars[listener->car].velocity : (Vec3){0};
    Vec3 at = listener->position, forward = listener->forward, up = listener->up;
    alListener3f(AL_POSITION, at.x, at.y, at.z);
    alListener3f(AL_VELOCITY, velocity.x, velocity.y, velocity.z);
    alListenerfv(AL_ORIENTATION,
                 (const float[]){forward.x, forward.y, forward.z, up.x, up.y, up.z});
    float rush = minf(vec3_length(velocity) / 70, 1.2f);
    mixer_place(sound->wind, NULL, (Vec3){0});
    alSourcef(sound->wind, AL_GAIN, 0.3f * rush * rush * sound->audio->volumes.effects);
    alSourcef(sound->wind, AL_PITCH, (0.7f + 0.6f * rush) * listener->rate);
    keep_looping(sound->wind, mixer_sound(sound->audio, SOUND_WIND), 0);
}

static void play_event(RaceSound *sound, const RaceEvent *event, const Listener *listener) {
    if (event->kind == RACE_EVENT_LAP && listener->rides && event->car == listener->car)
        audio_play(sound->audio, SOUND_LAP);
    if (event->kind != RACE_EVENT_CONTACT ||
        vec3_distance(event->position, listener->position) > EARSHOT_M)
        return;
    float force = clampf(event->speed_mps / 15, 0, 1);
    mixer_shoot(sound->audio, SOUND_IMPACT, &event->position, lerpf(0.15f, 0.75f, force),
                lerpf(1.3f, 0.8f, force) * listener->rate);
}

static void play_events(RaceSound *sound, double time_s, const RaceEvent *events, int count,
                        const Listener *listener) {
    for (; sound->next_event < count && events[sound->next_event].time_ms <= 1000 * time_s;
         sound->next_event++)
        if (events[sound->next_event].time_ms > 1000 * (time_s - EVENT_LATENESS_S))
            play_event(sound, &events[sound->next_event], listener);
    /* The beeps fall at 3, 2 and 1 seconds to go, and at the green light. */
    double second = floor(time_s);
    if (second >= race_time_s(0) && second <= 0 && second > sound->time_s &&
        time_s - second < EVENT_LATENESS_S)
        audio_play(sound->audio, second < 0 ? SOUND_COUNT_DOWN : SOUND_GO);
}

void race_sound_update(RaceSound *sound, const Moment *moment, const RaceEvent *events,
                       int event_count, const Listener *listener) {
    if (!sound || !mixer_select(sound->audio))
        return;
    double step_s = moment->time_s - sound->time_s;
    if (step_s < -EVENT_LATENESS_S)
        sound->next_event = 0;
    /* Changes take effect together, which starts an engine's loops on the same sample. */
    alcSuspendContext(sound->audio->context);
    if (listener->rate >= 0.1f && listener->rate <= 2) {
        update_listener(sound, moment, listener);
        assign_voices(sound, moment, listener->position);
        for (Voice *voice = sound->voices; voice < sound->voices + VOICES && voice->car >= 0;
             voice++)
            update_voice(sound, voice, &moment->cars[voice->car], listener,
                         (float)fmin(fabs(step_s), 1));
        play_events(sound, moment->time_s, events, event_count, listener);
    } else {
        for (int i = 0; i < VOICES; i++)
            alSourceStopv(LOOP_COUNT, sound->voices[i].sources);
        alSourceStop(sound->wind);
    }
    alcProcessContext(sound->audio->context);
    sound->time_s = moment->time_s;
}
