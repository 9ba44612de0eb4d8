/* Going round cars that have stopped or spun, or stopping short of them. */
#pragma once

#include "common/ai/lookout.h"

/* All zero to start. */
typedef struct {
    float weight; /* as a plan's `detour` */
    float offset_m;
} Detour;

/* Sets the plan's detour and limits its acceleration. The plan has its lane and its flanks. */
void detour_plan(Detour *detour, const Situation *situation, const Lookout *lookout, Plan *plan);
