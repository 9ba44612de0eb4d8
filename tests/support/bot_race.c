#include "tests/support/bot_race.h"

#include <stdio.h>
#include <string.h>

#include "common/base/random.h"
#include "tests/support/tracks.h"

static void fail_with(const Error *error) {
    fprintf(stderr, "Cannot set up the race: %s\n", error->text);
    exit(EXIT_FAILURE);
}

void bot_race_setup(BotRaceOptions options, RaceSetup *setup) {
    static const char *const all_cars[] = {"gt", "coupe", "hatch"};
    *setup = (RaceSetup){.car_count = options.cars ? options.cars : 1,
                         .session = options.session,
                         .laps = options.laps ? maxi(options.laps, 0) : 1,
                         .time_limit_ms = options.time_limit_ms,
                         .seed = options.seed,
                         .weather = options.weather};
    Error error;
    setup->track = options.track ? track_load(options.track, &error) : test_track_short();
    if (!setup->track)
        fail_with(&error);
    bool mixed = options.car && strcmp(options.car, "mixed") == 0;
    setup->model_count = mixed ? COUNT_OF(all_cars) : 1;
    for (int i = 0; i < setup->model_count; i++) {
        setup->models[i] =
            car_model_load(options.car && !mixed ? options.car : all_cars[i], &error);
        if (!setup->models[i])
            fail_with(&error);
    }
    Random colours = {0};
    for (int car = 0; car < setup->car_count; car++) {
        Entrant *entrant = &setup->entrants[car];
        *entrant = (Entrant){.model = car % setup->model_count,
                             .colour = random_below(&colours, 1 << 24),
                             .number = car + 1,
                             .is_bot = true};
        snprintf(entrant->name, sizeof entrant->name, "Bot %d", car + 1);
    }
}

BotRace *bot_race_create(BotRaceOptions options) {
    BotRace *bot_race = memory_alloc(1, sizeof *bot_race);
    bot_race_setup(options, &bot_race->setup);
    bot_race->race = race_create(&bot_race->setup);
    bot_race->bots = bots_create(&bot_race->setup);
    int cars = bot_race->setup.car_count;
    int skill = options.skill ? maxi(options.skill, 0) : SKILL_DEFAULT;
    for (int car = 0; car < cars; car++) {
        bool keys = (car + 1) * options.keys / cars > car * options.keys / cars;
        bots_add(bot_race->bots, (DriverOptions){car, skill, keys});
    }
    frame_capture(bot_race->race, &bot_race->frame);
    bots_observe(bot_race->bots, &bot_race->frame);
    return bot_race;
}

void bot_race_free(BotRace *bot_race) {
    bots_free(bot_race->bots);
    race_free(bot_race->race);
    race_setup_free(&bot_race->setup);
    free(bot_race);
}

void bot_race_step_with(BotRace *bot_race, const CarInput *inputs) {
    race_step(bot_race->race, inputs);
    frame_capture(bot_race->race, &bot_race->frame);
    bots_observe(bot_race->bots, &bot_race->frame);
}

bool bot_race_step(BotRace *bot_race) {
    if (race_is_over(bot_race->race))
        return false;
    CarInput inputs[LIMIT_CARS];
    bots_drive(bot_race->bots, bot_race->race, inputs);
    bot_race_step_with(bot_race, inputs);
    return true;
}
