/* Seeded random numbers (SplitMix64) and smooth noise, the same on every machine. Draw one number
 * to a statement: compilers evaluate a call's arguments in different orders. */
#pragma once

#include "common/base/scalar.h"

typedef struct {
    uint64_t state; /* any value is a good seed */
} Random;

static inline uint64_t random_next(Random *random) {
    uint64_t z = random->state += UINT64_C(0x9e3779b97f4a7c15);
    z = (z ^ (z >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    z = (z ^ (z >> 27)) * UINT64_C(0x94d049bb133111eb);
    return z ^ (z >> 31);
}

/* From 0 to count - 1. */
static inline int random_below(Random *random, int count) {
    return (int)(((random_next(random) >> 32) * (uint64_t)count) >> 32);
}

static inline float random_between(Random *random, float low, float high) {
    return lerpf(low, high, (float)(random_next(random) >> 40) * 0x1p-24f);
}

/* Smooth noise from -1 to 1 with features one unit across. It repeats every `period` units, or
 * never if that is 0. Each further octave is twice as fine and half as strong. */
float noise_at(uint64_t seed, float x, float y, int period, int octaves);
