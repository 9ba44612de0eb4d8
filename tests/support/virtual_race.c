#include "tests/support/virtual_race.h"

#include <string.h>

enum { NOBODY = -1 };

static uint64_t frame_hash(const Frame *frame) {
    return hash_bytes(HASH_START, frame->cars, (size_t)frame->car_count * sizeof(CarFrame));
}

static void publish(VirtualRace *race) {
    const BotRace *server = race->server;
    feed_publish(race->feed, &server->frame);
    *ARRAY_PUSH(race->frame_hashes) = frame_hash(&server->frame);
    tracking_add_frame(&race->tracking, &server->frame);
    tracking_add_events(&race->tracking, server->race->events, server->race->event_count);
}

VirtualRace *virtual_race_create(BotRaceOptions options) {
    VirtualRace *race = memory_alloc(1, sizeof *race);
    race->server = bot_race_create(options);
    race->feed = feed_create(race->server->race, VIRTUAL_SERIAL);
    race->tracking = (Tracking){race->server->setup.car_count, NOBODY};
    race->seed = options.seed;
    publish(race);
    return race;
}

static void free_driver(VirtualDriver *driver) {
    if (!driver)
        return;
    prediction_free(driver->prediction);
    bots_free(driver->autopilot);
    link_simulator_free(&driver->up);
    link_simulator_free(&driver->down);
    free(driver);
}

void virtual_race_free(VirtualRace *race) {
    for (int car = 0; car < LIMIT_CARS; car++)
        free_driver(race->drivers[car]);
    feed_free(race->feed);
    bot_race_free(race->server);
    tracking_free(&race->tracking);
    free(race->frame_hashes.items);
    free(race);
}

static CarInput give_input(void *context, const RaceCar *car, int32_t tick) {
    VirtualDriver *driver = context;
    driver->input_tick = tick + 1;
    return driver->manual ? *driver->manual : bots_input(driver->autopilot, driver->car, car, tick);
}

static void take_frame(void *context, const Frame *frame) {
    VirtualDriver *driver = context;
    driver->frames_altered += frame_hash(frame) != driver->race->frame_hashes.items[frame->tick];
    if (!driver->reckless)
        bots_observe(driver->autopilot, frame);
}

VirtualDriver *virtual_race_join(VirtualRace *race, int car, LinkConditions link, bool keys) {
    const RaceSetup *setup = &race->server->setup;
    if (race->tracking.own == NOBODY)
        race->tracking.own = car;
    free_driver(race->drivers[car]);
    VirtualDriver *driver = race->drivers[car] = memory_alloc(1, sizeof *driver);
    Random random = {race->seed * LIMIT_CARS + (uint64_t)car};
    *driver = (VirtualDriver){.car = car, .frame_s = 1.0 / 60, .clock_rate = 1, .race = race};
    driver->up = (LinkSimulator){link, {random_next(&random)}};
    driver->down = (LinkSimulator){link, {random_next(&random)}};
    driver->poll_s = race->now_s + random_between(&random, 0, TICK_S);
    driver->autopilot = bots_create(setup);
    bots_add(driver->autopilot, (DriverOptions){.car = car, .skill = SKILL_DEFAULT, .keys = keys});
    driver->prediction = prediction_create(&(PredictionOptions){.setup = setup,
                                                                .car = car,
                                                                .serial = VIRTUAL_SERIAL,
                                                                .unseen = car != race->tracking.own,
                                                                .input = give_input,
                                                                .frame = take_frame,
                                                                .context = driver});
    feed_attach(race->feed, car);
    return driver;
}

static void step_server(VirtualRace *race) {
    BotRace *server = race->server;
    CarInput inputs[LIMIT_CARS] = {0};
    bots_drive(server->bots, server->race, inputs);
    for (int car = 0; car < server->setup.car_count; car++) {
        if (!race->drivers[car])
            continue;
        Bytes datagram;
        while (link_simulator_receive(&race->drivers[car]->up, race->now_s, &datagram))
            feed_receive(race->feed, car, datagram);
        inputs[car] = feed_input(race->feed, car);
    }
    bot_race_step_with(server, inputs);
    publish(race);
    for (int car = 0; car < server->setup.car_count; car++) {
        VirtualDriver *driver = race->drivers[car];
        if (!driver)
            continue;
        Bytes snapshot = feed_snapshot(race->feed, car);
        driver->snapshot_bytes += snapshot.size;
        link_simulator_send(&driver->down, snapshot, race->now_s);
    }
    race->step_s += 1.0 / TICK_HZ;
}

static void poll_driver(VirtualRace *race, VirtualDriver *driver) {
    Prediction *prediction = driver->prediction;
    double own_time_s = race->now_s * driver->clock_rate;
    Bytes datagram;
    while (link_simulator_receive(&driver->down, race->now_s, &datagram))
        prediction_receive(prediction, datagram, own_time_s);
    prediction_update(prediction, own_time_s);
    datagram = prediction_datagram(prediction);
    if (datagram.size)
        link_simulator_send(&driver->up, datagram, race->now_s);
    driver->poll_s += driver->frame_s;
    if (!prediction_is_running(prediction))
        return;
    const Moment *moment = prediction_moment(prediction);
    for (int car = 0; car < moment->car_count; car++)
        tracking_add_drawn(&race->tracking, race_tick(moment->time_s), car,
                           moment->cars[car].position);
    if (driver->watch)
        driver->watch(driver, driver->context);
}

void virtual_race_run(VirtualRace *race, double seconds) {
    double end_s = race->now_s + seconds;
    for (;;) {
        VirtualDriver *next = NULL;
        race->now_s = race->step_s;
        for (int car = 0; car < race->server->setup.car_count; car++) {
            if (race->drivers[car] && race->drivers[car]->poll_s < race->now_s) {
                next = race->drivers[car];
                race->now_s = next->poll_s;
            }
        }
        if (race->now_s >= end_s)
            break;
        if (next)
            poll_driver(race, next);
        else
            step_server(race);
    }
    race->now_s = end_s;
}
