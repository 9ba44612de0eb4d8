/* What the parts of a computer driver hand one another at each decision. */
#pragma once

#include "common/ai/racing_line.h"
#include "common/ai/traffic.h"

/* The driver's own car, as it is now. */
typedef struct {
    const RacingLine *line;
    const CarModel *model;
    const RaceCar *car;
    int index;
    int32_t tick;
    bool wet;
    RoadCar on_road;
    float speed_mps; /* along the car */
    Ability ability; /* here, at that speed */
    float lean;      /* m/s^2 to the left that the tyres must give to hold it on the banking */
} Situation;

/* What the full brake pedal would give if the tyres could take it, in m/s^2. */
static inline float brake_deceleration(const CarSpec *spec) {
    return spec->brakes.torque_nm / (spec->wheel_radius_m * spec->mass_kg);
}

#define UNBOUNDED 1e6f

/* A car alongside, as a limit on the driver's own path. */
typedef struct {
    bool present;
    float left_mps;  /* the velocity to the left that just keeps clear of it */
    float curvature; /* of its path */
} Flank;

/* What the driver means to do until the next decision. */
typedef struct {
    float lane;        /* as racing_line_lane takes it */
    float wanted_lane; /* the one that it is moving to */
    float detour;      /* from 0 to 1: how far it leaves its lane to run at `detour_m` instead */
    float detour_m;    /* an offset */
    Flank flanks[SIDE_COUNT];
    float pace;              /* the part of the line's speed limit that it dares */
    float most_throttle;     /* from 0 to 1 */
    float most_acceleration; /* m/s^2; the cars ahead may make it negative */
    bool attacking;
    bool blocked_behind; /* there is no room to back up */
} Plan;

static inline void plan_limit(Plan *plan, float most_acceleration) {
    plan->most_acceleration = minf(plan->most_acceleration, most_acceleration);
}

/* From 0 to 1 for the pedals, and from -1 to 1 for the steering. */
typedef struct {
    float steer, throttle, brake;
    uint8_t buttons;
} Command;
