/* Sound output: to the speakers, or into memory for a video. Every function here and in
 * race_sound.h does nothing with a NULL Audio, so the game runs silently without one. */
#pragma once

#include <stdint.h>

#include "client/audio/synth.h"

typedef struct Audio Audio;

/* Each from 0 to 1. */
typedef struct {
    float master, engines, effects, music;
} Volumes;

/* NULL if there is no audio device. */
Audio *audio_open(void);
/* One that makes sound only as audio_capture asks for it. */
Audio *audio_open_capture(void);
/* Free its RaceSounds first. */
void audio_close(Audio *audio);

/* Mixes the next `frames` pairs of left and right samples, at SOUND_HZ. A NULL Audio is silent. */
void audio_capture(Audio *audio, int16_t *stereo, int frames);

/* They start at 1. */
void audio_set_volumes(Audio *audio, Volumes volumes);

/* Plays a sound once, from no direction. */
void audio_play(Audio *audio, Sound sound);

/* The stream plays stereo at SOUND_HZ, for music and videos. Keep it fed while it is hungry. */
bool audio_stream_is_hungry(Audio *audio);
void audio_stream_feed(Audio *audio, const int16_t *stereo, int frames);
/* Drops what has not played yet. */
void audio_stream_stop(Audio *audio);
