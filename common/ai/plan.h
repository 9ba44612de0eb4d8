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
    Ability ability; /* at that speed */
} Situation;

#define UNBOUNDED 1e6f

/* What the driver means to do until the next decision. */
typedef struct {
    float lane;        /* as racing_line_lane takes it */
    float wanted_lane; /* the one that it is moving to */
    float detour;      /* from 0 to 1: how far it leaves its lane to run at `detour_m` instead */
    float detour_m;    /* an offset */
    /* Bounds on its velocity to the left, which keep it off the cars on each side. */
    float least_left_mps, most_left_mps;
    float pace;              /* the part of the line's speed limit that it dares */
    float most_throttle;     /* from 0 to 1 */
    float most_acceleration; /* m/s^2; the cars ahead may make it negative */
    bool attacking;
} Plan;

/* From 0 to 1 for the pedals, and from -1 to 1 for the steering. */
typedef struct {
    float steer, throttle, brake;
    uint8_t buttons;
} Command;
