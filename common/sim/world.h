/* One tick for a field of cars: each car's own motion, then its contacts with the others, the
 * barriers, the scenery and the ground. It reads nothing but its arguments and allocates nothing.
 * A car that touches no other car gets the same bits alone as in any field. */
#pragma once

#include "common/base/limits.h"
#include "common/sim/car.h"

enum {
    SIMULATION_VERSION = 1, /* raised whenever the same inputs would give another race */
    SLIPSTREAM_MAX = 7,
};

typedef struct {
    const Track *track; /* NULL is level asphalt without end */
    bool wet;
} World;

typedef enum { IMPACT_NONE, IMPACT_CAR, IMPACT_BARRIER, IMPACT_SCENERY, IMPACT_GROUND } ImpactKind;

typedef struct {
    ImpactKind kind;
    int other;       /* for IMPACT_CAR, the other's index */
    float speed_mps; /* at which they closed; near 0 while they only rub */
    Vec3 point;
} Impact;

typedef struct {
    const CarModel *model;
    CarState *state;
    CarInput input;     /* a driver who is not PRESENCE_DRIVING brakes to a stop */
    uint8_t slipstream; /* 0 to SLIPSTREAM_MAX */
    bool held;          /* on the grid: brakes on and clutch out, so the throttle only revs */
    bool ghost;         /* passes through other cars, and gives and gets no slipstream */
    /* A rival in a prediction. Of its state only position, orientation, velocity and spin are used;
     * it carries on at that velocity and spin, and takes its share of any hit from a real car. */
    bool obstacle;

    /* Set by world_step. */
    Impact impact;    /* the hardest of the tick */
    uint64_t touched; /* a bit for each car that it touched, by index */
} WorldCar;

/* Sets each car's `slipstream` from where the cars are now. */
void world_find_slipstreams(WorldCar *cars, int count);

/* Advances up to LIMIT_CARS cars by one tick. */
void world_step(const World *world, WorldCar *cars, int count);

/* Whether two cars' boxes come within `margin_m` of each other: a ghost waits until none does. */
bool world_cars_overlap(const WorldCar *a, const WorldCar *b, float margin_m);
