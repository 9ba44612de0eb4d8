/* Whatever set-up unpacks can be raced, and whatever car state passes the check can be stepped and
 * driven. An input the size of a RaceCar is taken as one. */
#include "tests/support/bot_race.h"
#include "tests/support/fuzz.h"
#include "tests/support/test.h"
#include "tests/support/tracks.h"

static BotRace *sample_race(void) {
    static BotRace *bots;
    if (!bots) {
        Path track = test_track_least_file("Least");
        bots = bot_race_create((BotRaceOptions){.cars = 2, .track = track.text});
        while (bots->race->tick < 2 * RACE_COUNTDOWN_TICKS)
            bot_race_step(bots);
    }
    return bots;
}

static void step_car(RaceCar car) {
    const BotRace *bots = sample_race();
    if (!race_car_is_valid(&bots->setup, 1, &car))
        return;
    bots_add(bots->bots, (DriverOptions){1, SKILL_DEFAULT});
    for (int32_t tick = bots->race->tick; tick < bots->race->tick + 6; tick++) {
        LoneStep step = {1, tick, bots_input(bots->bots, 1, &car, tick)};
        step.input.buttons |= tick % 6 == 4 ? BUTTON_RESET : 0;
        race_step_alone(bots->race, &car, &step);
    }
}

static void race_setup(Bytes packed) {
    RaceSetup setup;
    Error error;
    if (!race_setup_unpack(packed, &setup, &error))
        return;
    Race *race = race_create(&setup);
    Bots *bots = bots_create(&setup);
    bots_add(bots, (DriverOptions){0, SKILL_DEFAULT});
    CarInput inputs[LIMIT_CARS] = {0};
    for (race->tick = RACE_COUNTDOWN_TICKS; race->tick < RACE_COUNTDOWN_TICKS + 6;) {
        bots_drive(bots, race, inputs);
        race_step(race, inputs);
    }
    bots_free(bots);
    race_free(race);
    race_setup_free(&setup);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    RaceCar car;
    if (size == sizeof car)
        step_car(*(RaceCar *)memcpy(&car, data, size));
    else
        race_setup((Bytes){data, size});
    return 0;
}

bool fuzz_sample(int index, Buffer *sample) {
    if (index == 0)
        race_setup_pack(&sample_race()->setup, sample);
    else
        buffer_append(sample, &sample_race()->race->cars[1], sizeof(RaceCar));
    return index < 4;
}
