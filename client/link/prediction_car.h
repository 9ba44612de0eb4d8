/* The own car as the server has it. Snapshots carry only a hash of that state, so the client steps
 * the car itself, with its own inputs and the server's slipstream, and checks the result. */
#pragma once

#include "common/net/feed_datagram.h"

enum { INPUT_HISTORY = 2 * INPUTS_MAX };

typedef struct {
    const Race *race; /* for what never changes */
    int car;
    CarInput inputs[INPUT_HISTORY];   /* by tick */
    int32_t tick;                     /* of the newest snapshot, or NO_TICK */
    int32_t verified_tick;            /* the last whose state is known to be exact, or NO_TICK */
    RaceCar states[SNAPSHOT_HISTORY]; /* by tick, for those whose snapshots came */
} OwnCar;

void own_car_init(OwnCar *own, const Race *race, int car);

/* Brings the car up to a newer snapshot, whose decoded frame is `frame`. If the hash differs, the
 * state is a guess and `verified_tick` stays behind. False, with the car where it was, if the
 * snapshot cannot be followed. */
bool own_car_follow(OwnCar *own, const SnapshotDatagram *snapshot, const Frame *frame);

/* At the newest snapshot. */
static inline const RaceCar *own_car_state(const OwnCar *own) {
    return &own->states[maxi(own->tick, 0) % SNAPSHOT_HISTORY];
}

static inline CarInput own_car_input(const OwnCar *own, int32_t tick) {
    return own->inputs[tick % INPUT_HISTORY];
}

/* Steps `car` from `tick` with the input for the tick after. */
void own_car_step(const OwnCar *own, RaceCar *car, int32_t tick, uint8_t slipstream,
                  const Obstacle *rivals, int rival_count);
