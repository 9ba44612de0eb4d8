#include "common/ai/bots.h"

#include <assert.h>

struct Bots {
    const RaceSetup *setup;
    Traffic *traffic;
    RacingLine *lines[RACE_MAX_MODELS];
    Driver *drivers[LIMIT_CARS];
};

Bots *bots_create(const RaceSetup *setup) {
    Bots *bots = memory_alloc(1, sizeof *bots);
    bots->setup = setup;
    bots->traffic = traffic_create(setup);
    return bots;
}

void bots_free(Bots *bots) {
    if (!bots)
        return;
    for (int car = 0; car < LIMIT_CARS; car++)
        driver_free(bots->drivers[car]);
    for (int model = 0; model < RACE_MAX_MODELS; model++)
        racing_line_free(bots->lines[model]);
    traffic_free(bots->traffic);
    free(bots);
}

void bots_add(Bots *bots, DriverOptions options) {
    int model = bots->setup->entrants[options.car].model;
    if (!bots->lines[model])
        bots->lines[model] = racing_line_create(bots->setup, bots->setup->models[model]);
    driver_free(bots->drivers[options.car]);
    bots->drivers[options.car] = driver_create(bots->setup, bots->lines[model], options);
}

void bots_observe(Bots *bots, const Frame *frame) {
    traffic_observe(bots->traffic, frame);
}

CarInput bots_input(Bots *bots, int index, const RaceCar *car, int32_t tick) {
    assert(bots->drivers[index]);
    return driver_input(bots->drivers[index], car, bots->traffic, tick);
}

void bots_drive(Bots *bots, const Race *race, CarInput *inputs) {
    for (int car = 0; car < race->car_count; car++)
        if (bots->drivers[car])
            inputs[car] = bots_input(bots, car, &race->cars[car], race->tick);
}
