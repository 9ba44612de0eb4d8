/* What a cut gained. The yardstick is the same car driven at its limit along the centre line, which
 * a good driver beats, so a penalty errs on the side of too much. */
#pragma once

#include "common/race/pace.h"
#include "common/race/progress.h"

typedef struct {
    const Track *track;
    Envelope envelope;
    PacePoint *points; /* one for each road sample */
} Par;

void par_init(Par *par, const RaceSetup *setup, const CarModel *model);
void par_free(Par *par);

/* The point at or before any distance along the track. */
const PacePoint *par_point(const Par *par, float distance_m);

/* The time gained by an excursion that ends at lap distance `to_m` and at `speed_mps`. It is 0
 * for a car that only ran wide, or that lost more than it saved. */
int32_t shortcut_gain_ms(const Par *par, const Excursion *excursion, float to_m, float speed_mps);
