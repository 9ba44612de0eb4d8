#include "client/link/prediction_car.h"

void own_car_init(OwnCar *own, const Race *race, int car) {
    *own = (OwnCar){.race = race, .car = car, .tick = NO_TICK, .verified_tick = NO_TICK};
    own->states[0] = race->cars[car];
}

void own_car_step(const OwnCar *own, RaceCar *car, int32_t tick, uint8_t slipstream,
                  const Obstacle *rivals, int rival_count) {
    LoneStep step = {.car = own->car,
                     .tick = tick,
                     .input = own_car_input(own, tick + 1),
                     .slipstream = (uint8_t)mini(slipstream, SLIPSTREAM_MAX),
                     .rivals = rivals,
                     .rival_count = rival_count};
    race_step_alone(own->race, car, &step);
}

static bool take_exact(const OwnCar *own, const SnapshotDatagram *snapshot, RaceCar *car) {
    int32_t base_tick = snapshot->tick - snapshot->exact_age;
    if (base_tick < 0)
        return false;
    snapshot_decode_car(snapshot->exact_age ? &own->states[base_tick % SNAPSHOT_HISTORY] : NULL,
                        snapshot->exact, car);
    return snapshot_car_hash(car) == snapshot->car_hash &&
           race_car_is_valid(own->race->setup, own->car, car);
}

/* The baseline is a frame that this client holds, so the car has got at least that far. */
static void step_to(const OwnCar *own, const SnapshotDatagram *snapshot, const Frame *frame,
                    RaceCar *car) {
    *car = *own_car_state(own);
    for (int32_t tick = own->tick; tick < snapshot->tick; tick++) {
        size_t listed = (size_t)(tick - (snapshot->tick - snapshot->baseline.age));
        uint8_t slipstream = listed < snapshot->slipstreams.size
                                 ? snapshot->slipstreams.data[listed]
                                 : (uint8_t)frame->cars[own->car].values[CHANNEL_SLIPSTREAM];
        own_car_step(own, car, tick, slipstream, NULL, 0);
    }
}

bool own_car_follow(OwnCar *own, const SnapshotDatagram *snapshot, const Frame *frame) {
    RaceCar car;
    if (!snapshot->has_exact) {
        step_to(own, snapshot, frame, &car);
    } else if (!take_exact(own, snapshot, &car)) {
        own->verified_tick = NO_TICK; /* asks for a state that needs no base */
        return false;
    }
    own->tick = snapshot->tick;
    own->states[own->tick % SNAPSHOT_HISTORY] = car;
    if (snapshot_car_hash(&car) == snapshot->car_hash)
        own->verified_tick = own->tick;
    return true;
}
