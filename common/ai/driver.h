/* A computer driver. It only produces inputs, for the same physics and rules as a person's. */
#pragma once

#include "common/ai/racing_line.h"
#include "common/ai/traffic.h"
#include "common/race/race.h"

enum { SKILL_MAX = 100, SKILL_DEFAULT = 80 };

typedef struct {
    int car;
    int skill; /* 0 to SKILL_MAX; the set-up's seed varies each driver about it */
    bool keys; /* pedals and steering are fully on or off, as on a keyboard */
} DriverOptions;

typedef struct Driver Driver;

/* `line` is for this driver's car. It and `setup` must outlive the driver. */
Driver *driver_create(const RaceSetup *setup, const RacingLine *line, DriverOptions options);
/* NULL is allowed. */
void driver_free(Driver *driver);

/* The input for the step from `tick`, where `car` is the driver's own at that tick. The traffic
 * may be some ticks older, as a client's is. A driver can take over a car anywhere. */
CarInput driver_input(Driver *driver, const RaceCar *car, const Traffic *traffic, int32_t tick);
