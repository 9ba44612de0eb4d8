/* Getting going again: stopping a spin, turning round, backing away from whatever is in the way,
 * and asking for a reset when all that fails. */
#pragma once

#include "common/ai/plan.h"

/* All zero to start. */
typedef struct {
    float blocked_s;   /* for how long it has tried to move and could not */
    float reversing_s; /* how much longer it may back up; 0 when going forwards */
    float backed_s;    /* for how long it has been backing up */
    float lost_s;      /* since it last made progress */
    float furthest_m;  /* the lap distance at that time */
} Recovery;

/* Replaces the command if the car is in trouble. */
void recovery_apply(Recovery *recovery, const Situation *situation, const Plan *plan,
                    Command *command);
