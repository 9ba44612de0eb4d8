/* Gaps between cars, from the times at which they passed the same checkpoints. Fed with events,
 * live or from a recording, it answers for any time so far. */
#pragma once

#include "common/race/event.h"
#include "common/race/setup.h"

/* Start from {.gate_count = the track's}. */
typedef struct {
    int gate_count;
    ARRAY(struct GatePass) passes[LIMIT_CARS];
} Gaps;

typedef struct {
    int32_t time_ms; /* 0 until both cars have passed a checkpoint */
    int laps;        /* whole laps between them */
} Gap;

/* Takes events in their order, and ignores all but splits. Some may be missing. */
void gaps_add(Gaps *gaps, const RaceEvent *event);

/* How far `car` was behind `other` at race time `time_ms`; negative if it was ahead. */
Gap gaps_between(const Gaps *gaps, int car, int other, int32_t time_ms);

void gaps_free(Gaps *gaps);
