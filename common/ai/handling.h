/* Car control: the steering and the pedals that carry out a plan. */
#pragma once

#include "common/ai/plan.h"

/* All zero to start. */
typedef struct {
    float trim; /* radians of steering that this corner has needed beyond the expected */
} Handling;

Command handling_command(Handling *handling, const Situation *situation, const Plan *plan);
