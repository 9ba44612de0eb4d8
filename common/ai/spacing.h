/* Keeping clear of the cars that are racing: room at the sides, and a safe gap ahead. */
#pragma once

#include "common/ai/lookout.h"

/* Sets the plan's flanks, and whether it is blocked behind. */
void spacing_leave_room(const Lookout *lookout, Plan *plan);

/* Limits its pace and acceleration. The plan has its lanes and its detour. */
void spacing_follow(const Situation *situation, const Lookout *lookout, Plan *plan);
