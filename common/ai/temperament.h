/* What makes one driver differ from another, and from one corner to the next: skill, form and
 * mistakes, all from the race's seed. */
#pragma once

#include "common/ai/driver.h"
#include "common/ai/plan.h"
#include "common/base/random.h"

typedef struct {
    Random random;
    float ability;  /* from 0 to 1 */
    float caution;  /* scales the pace */
    float form;     /* added to the pace for the coming corner */
    bool cornering; /* whether the last decision was in or just before one */
} Temperament;

Temperament temperament_create(const RaceSetup *setup, DriverOptions options);

/* Sets the plan's pace and throttle. */
void temperament_apply(Temperament *temperament, const Situation *situation, Plan *plan);
