/* A recorded lap to race against. It keeps what it needs, so its recording may be freed. */
#pragma once

#include "client/telemetry/trace.h"

typedef struct {
    Trace *trace;
    ARRAY(CarView) poses; /* evenly spaced in time from the lap's start */
} Ghost;

/* A car's lap by its number, or its BEST_LAP. NULL on failure. */
Ghost *ghost_read(Recording *recording, int car, int lap, Error *error);
/* The same from a file, by the driver's name. */
Ghost *ghost_load(const char *path, const char *driver, int lap, Error *error);
/* NULL is allowed. */
void ghost_free(Ghost *ghost);

static inline int32_t ghost_lap_ms(const Ghost *ghost) {
    return ghost->trace->timed.lap.time_ms;
}

/* The ghost so long into its lap. False before it starts and after it ends. */
bool ghost_pose(const Ghost *ghost, double lap_time_s, CarView *pose);

/* How much later than the ghost a car is at a distance along the lap. */
float ghost_delta_s(const Ghost *ghost, float distance_m, double lap_time_s);
