/* Driving among other cars: following, choosing a side to pass, leaving room, and going round a car
 * that has stopped. */
#pragma once

#include "common/ai/plan.h"

/* All zero to start. */
typedef struct {
    float lane;      /* as racing_line_lane takes it */
    int side;        /* the lane that it is moving to: 1 left, -1 right, or 0 */
    float held_s;    /* until it may leave that side without cause */
    float attack_s;  /* for how long it has been out of line to pass */
    float resting_s; /* until it tries again after a pass that failed */
    float detour, detour_m;
    bool started;
} Racecraft;

/* Sets the plan's lanes and detour, and tightens its bounds. */
void racecraft_plan(Racecraft *craft, const Situation *situation, const Traffic *traffic,
                    Plan *plan);
