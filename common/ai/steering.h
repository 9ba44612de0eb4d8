/* Steering: the curve that keeps a car on its plan's path and off its rivals, and the angle of the
 * wheels that gives that curve. */
#pragma once

#include "common/ai/plan.h"

/* How the car stands against its path. */
typedef struct {
    float curvature; /* that the driver asks of the car */
    float stretch;   /* of the path; see LinePoint */
    float astray_m;  /* to the left of the path */
    float wide_m;    /* by how much it is, or is about to be, outside the path in a bend */
    bool crowded;    /* a rival makes it turn harder than it would */
} Tracking;

Tracking steering_track(const Situation *situation, const Plan *plan);

/* The steering, from -1 to 1. `trim` remembers the radians that this corner has needed beyond the
 * expected; start it at 0. */
float steering_command(const Situation *situation, float curvature, float *trim);
