/* Makes the game's sounds as mono samples. */
#pragma once

#include <stdbool.h>

enum {
    SOUND_HZ = 48000,
    SYNTH_ENGINE_RPM = 3600, /* at which an engine's loop plays unchanged */
};

/* No sample is beyond 1 either way. Release with free(samples). */
typedef struct {
    float *samples;
    int count;
} Clip;

typedef enum {
    /* Loops */
    SOUND_SQUEAL,
    SOUND_KERB, /* at 30 m/s */
    SOUND_GRASS,
    SOUND_GRAVEL,
    SOUND_SPRAY,
    SOUND_WIND,
    SOUND_NITRO,
    /* Played once */
    SOUND_IMPACT,
    SOUND_COUNT_DOWN,
    SOUND_GO,
    SOUND_LAP,
    SOUND_CLICK,
    SOUND_KINDS,
} Sound;

/* The same every time. A loop's end leads into its start. */
Clip synth_sound(Sound sound);

/* A four-stroke engine, pulling or coasting. Both loops of one engine have the same length and
 * phases, so they can be played together and blended. */
Clip synth_engine(int cylinders, bool pulling);
