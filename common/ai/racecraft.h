/* Driving among other cars: following, choosing a side to pass, and leaving room. */
#pragma once

#include "common/ai/detour.h"

/* All zero to start. */
typedef struct {
    float lane;      /* as racing_line_lane takes it */
    int side;        /* the lane that it is moving to: 1 left, -1 right, or 0 */
    float held_s;    /* until it may leave that side without cause */
    float attack_s;  /* for how long it has been out of line to pass */
    float resting_s; /* until it tries again after a pass that failed */
    Detour detour;
    bool started;
} Racecraft;

/* Sets the plan's lanes and detour, and tightens its bounds. */
void racecraft_plan(Racecraft *craft, const Situation *situation, const Traffic *traffic,
                    Plan *plan);
