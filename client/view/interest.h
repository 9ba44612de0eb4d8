/* How much each car is worth watching at a moment, for the director. */
#pragma once

#include "client/telemetry/highlights.h"

typedef struct {
    float score;   /* about 1 for a lone leader, 4 for a close fight, 10 for an accident */
    bool parked;   /* standing still once the race is under way, or out of it */
    bool chasing;  /* close behind another car */
    bool eventful; /* starting, passing, crashing or about to win: best seen from outside */
} Interest;

/* Fills one for each car. */
void interest_rate(const RaceSetup *setup, const Moment *moment, const Highlights *highlights,
                   Interest *interests);
