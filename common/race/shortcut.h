/* What a cut gained, measured against par, so that a penalty errs on the side of too much. */
#pragma once

#include "common/race/par.h"
#include "common/race/progress.h"

/* The time gained by an excursion that ends at lap distance `to_m` and at `speed_mps`. It is 0
 * for a car that only ran wide, or that lost more than it saved. */
int32_t shortcut_gain_ms(const Par *par, const Excursion *excursion, float to_m, float speed_mps);
