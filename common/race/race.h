/* A race, and its one step: the simulation and then the rules. Server, prediction and verification
 * all run this, so it reads no clock and a step allocates nothing. */
#pragma once

#include "common/race/progress.h"
#include "common/race/standings.h"
#include "common/sim/world.h"

enum { RACE_COUNTDOWN_TICKS = 3 * TICK_HZ }; /* tick 0 is the grid; this tick, the green light */

/* Race time, which is negative during the countdown. */
static inline double race_time_s(double tick) {
    return (tick - RACE_COUNTDOWN_TICKS) / TICK_HZ;
}

/* The same for a whole tick, rounded towards zero. */
static inline int32_t race_time_ms(int32_t tick) {
    return (int32_t)((int64_t)(tick - RACE_COUNTDOWN_TICKS) * 1000 / TICK_HZ);
}

/* All of one car's state: plain data with no padding, to be hashed, compared and sent as bytes. */
typedef struct {
    CarState state;
    Progress progress;
} RaceCar;

/* Read freely; only the functions below change it. */
typedef struct {
    const RaceSetup *setup;
    int32_t tick; /* steps taken */
    int car_count;
    RaceCar cars[LIMIT_CARS];
    /* What the last step was given, and the quantised slipstream that it used. */
    CarInput inputs[LIMIT_CARS];
    uint8_t slipstreams[LIMIT_CARS];
    /* Whether the last step changed the car in a way that race_step_alone cannot foresee: contact
     * with a car, a reset, the flag, or the end of being a ghost. */
    bool disturbed[LIMIT_CARS];
    Standing standings[LIMIT_CARS]; /* by car, with live positions */
    RaceEvent *events;              /* of the last step */
    int event_count;
    struct Marshals *marshals;
} Race;

/* The cars on the grid, at tick 0. `setup` must pass race_setup_check and outlive the race. */
Race *race_create(const RaceSetup *setup);
/* NULL is allowed. */
void race_free(Race *race);

/* One tick, with an input for each car. Once the race is over cars still move, but there are no
 * more events and the standings stay as they are. */
void race_step(Race *race, const CarInput *inputs);

/* Everyone has finished or retired, or time has run out. */
bool race_is_over(const Race *race);

/* Fills `standings`, one for each car, in order of position. */
void race_standings(const Race *race, Standing *standings);

/* A rival as a prediction meets it: it carries on as it is moving. Members are CarState's. */
typedef struct {
    int car;
    Vec3 position;
    Quat orientation;
    Vec3 velocity, spin;
} Obstacle;

/* One step of one car, as a client predicts it. */
typedef struct {
    int car;
    int32_t tick; /* of the state before the step */
    CarInput input;
    uint8_t slipstream;
    const Obstacle *rivals; /* other cars that are not ghosts, at `tick`, in order of `car` */
    int rival_count;
} LoneStep;

/* Gives the same bits as race_step unless that marks the car as disturbed. `race` supplies only
 * what never changes, so it need never be stepped. Returns whether the car touched a rival. */
bool race_step_alone(const Race *race, RaceCar *car, const LoneStep *step);

/* Whether a car's state from an untrusted source is safe to step and to draw. */
bool race_car_is_valid(const RaceSetup *setup, int car, const RaceCar *state);
