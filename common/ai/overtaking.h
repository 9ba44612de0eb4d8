/* The choice of lane: the racing line, a side line to pass, defend or be lapped on, or the one
 * that leaves a car alongside its share of the road. */
#pragma once

#include "common/ai/lookout.h"

/* All zero to start. */
typedef struct {
    float lane;      /* as racing_line_lane takes it */
    int side;        /* the lane that it is moving to: 1 left, -1 right, or 0 */
    float held_s;    /* until it may leave that side without cause */
    float attack_s;  /* for how long it has been out of line to pass */
    float resting_s; /* until it tries again after a pass that failed */
    bool started;
} Overtaking;

/* Sets the plan's lanes. The plan has its pace. */
void overtaking_plan(Overtaking *overtaking, const Situation *situation, const Lookout *lookout,
                     Plan *plan);
