/* What the files of this folder share of an Audio. */
#pragma once

#include <AL/al.h>
#include <AL/alc.h>

#include "client/audio/audio.h"
#include "common/base/vector.h"

enum { SHOT_SOURCES = 6 };

struct Audio {
    ALCdevice *device;
    ALCcontext *context;
    Volumes volumes;
    ALuint sounds[SOUND_KINDS]; /* 0 until first wanted */
    ALuint shots[SHOT_SOURCES];
    int next_shot;
    ALuint stream;
    int stream_frames; /* queued */
};

/* Directs OpenAL's calls to this Audio. False if it is NULL. */
bool mixer_select(const Audio *audio);

/* A buffer of the clip, which it frees. */
ALuint mixer_upload(Clip clip);
/* The Audio's buffer of a sound, which is made on first use. */
ALuint mixer_sound(Audio *audio, Sound sound);

/* Gives a source a place in the world, or none if `position` is NULL. */
void mixer_place(ALuint source, const Vec3 *position, Vec3 velocity);

/* Plays a sound once, likewise. */
void mixer_shoot(Audio *audio, Sound sound, const Vec3 *position, float gain, float pitch);
