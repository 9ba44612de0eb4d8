/* Par: a car driven at its limit along the centre line. Any good driver beats it, which makes it
 * a safe yardstick both for a cut and for a driver who has been forced off the racing line. */
#pragma once

#include "common/race/pace.h"

#define PAR_GRIP ((GripShare){.cornering = 1, .braking = 1})

typedef struct {
    const Track *track;
    Envelope envelope;
    PacePoint *points; /* one for each road sample */
} Par;

/* The set-up's track must outlive it. */
void par_init(Par *par, const RaceSetup *setup, const CarModel *model);
/* All zero is allowed. */
void par_free(Par *par);

/* The point at or before any distance along the track. */
const PacePoint *par_point(const Par *par, float distance_m);
