/* How long ticks take, and how many were late, in constant memory. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { PACE_BINS = 1024 };

/* All zero has seen none. */
typedef struct {
    int ticks, late_ticks;
    int bins[PACE_BINS];
} Pace;

/* Counts one tick. */
void pace_note(Pace *pace, double took_s, bool late);

/* The time within which `fraction` of the ticks were done, to about 2%. */
int pace_percentile_us(const Pace *pace, double fraction);
