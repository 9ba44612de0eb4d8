/* A magazine's road test, driven in the real simulation on a level, dry and endless road. */
#pragma once

#include "common/sim/car.h"

/* A figure is 0 if the car cannot reach the speed or distance that it needs. */
typedef struct {
    float zero_to_60mph_s, quarter_mile_s; /* timed from a one-foot rollout */
    float top_speed_kmh;
    float braking_60mph_m;
    float skidpad_g; /* on a circle 300 feet across */
} RoadTest;

/* Takes some tens of milliseconds. */
RoadTest road_test_run(const CarModel *model);
