/* What travels between programs: the set-up, events, a car's state, and the predicted step. */
#include "tests/support/rehearsal.h"
#include "tests/support/test.h"

TEST(an_unpacked_setup_gives_the_same_race_bit_for_bit) {
    BotRace *bots = bot_race_create(
        (BotRaceOptions){.cars = 5, .car = "mixed", .weather = WEATHER_WET, .seed = UINT64_MAX});
    Buffer packed = {0};
    race_setup_pack(&bots->setup, &packed);
    RaceSetup setup;
    Error error;
    assert_ok(race_setup_unpack(buffer_bytes(&packed), &setup, &error), error);
    assert_int_equal(race_setup_find(&setup, "Bot 4"), 3);
    assert_int_equal(setup.seed, UINT64_MAX);

    Race *copy = race_create(&setup);
    while (bot_race_step(bots)) {
        race_step(copy, bots->race->inputs);
        assert_int_equal(copy->event_count, bots->race->event_count);
        assert_memory_equal(copy->events, bots->race->events,
                            copy->event_count * sizeof(RaceEvent));
    }
    assert_true(race_is_over(copy));
    assert_memory_equal(copy->cars, bots->race->cars, sizeof copy->cars);
    race_free(copy);
    race_setup_free(&setup);
    buffer_free(&packed);
    bot_race_free(bots);
}

static void assert_refused(const RaceSetup *setup, const char *reason) {
    Buffer packed = {0};
    race_setup_pack(setup, &packed);
    RaceSetup unpacked;
    Error error;
    assert_false(race_setup_unpack(buffer_bytes(&packed), &unpacked, &error));
    assert_contains(error.text, reason);
    assert_null(unpacked.track);
    buffer_free(&packed);
}

TEST(a_setup_that_cannot_be_raced_is_refused_with_the_reason) {
    RaceSetup good, bad;
    bot_race_setup((BotRaceOptions){.cars = 2}, &good);
    bad = good, bad.car_count = 0;
    assert_refused(&bad, "from 1 to 64 cars");
    bad = good, bad.entrants[1].model = 1;
    assert_refused(&bad, "a car that the race does not have");
    bad = good, bad.entrants[1] = bad.entrants[0];
    assert_refused(&bad, "two drivers are named \"Bot 1\"");
    bad = good, bad.entrants[1].name[0] = '\0';
    assert_refused(&bad, "no name");
    bad = good, bad.laps = -1;
    assert_refused(&bad, "laps");
    bad = good, bad.weather = WEATHER_COUNT;
    assert_refused(&bad, "weather");
    race_setup_free(&good);
}

TEST(every_event_survives_packing_and_one_hit_is_one_contact) {
    Rehearsal rehearsal = rehearsal_create((BotRaceOptions){.cars = 2});
    rehearsal_put(&rehearsal, 0, (Pose){100});
    rehearsal_put(&rehearsal, 1, (Pose){94, .speed_mps = 10});
    rehearsal_step(&rehearsal, TICK_HZ / 2);
    assert_int_equal(rehearsal_count(&rehearsal, 0, RACE_EVENT_CONTACT) +
                         rehearsal_count(&rehearsal, 1, RACE_EVENT_CONTACT),
                     1);
    assert_int_equal(rehearsal.events.items[0].other, 1 - rehearsal.events.items[0].car);
    assert_near(rehearsal.events.items[0].speed_mps, 10, 1);
    rehearsal.inputs[0].buttons = BUTTON_RESET;
    rehearsal_carry(&rehearsal, 0, rehearsal.track->length_m, 0, 90);
    assert_int_equal(rehearsal_count(&rehearsal, 0, RACE_EVENT_FINISH), 1);

    for (int i = 0; i < rehearsal.events.count; i++) {
        Buffer packed = {0};
        schema_pack(&race_event_schema, &rehearsal.events.items[i], &packed);
        Bytes bytes = buffer_bytes(&packed);
        RaceEvent event;
        Error error;
        assert_ok(schema_unpack(&race_event_schema, &bytes, &event, &error), error);
        assert_memory_equal(&event, &rehearsal.events.items[i], sizeof event);
        assert_true(race_event_is_valid(&event, 2, rehearsal.track->gate_count));
        assert_false(race_event_is_valid(&event, event.car, rehearsal.track->gate_count));
        buffer_free(&packed);
    }
    rehearsal_free(&rehearsal);
}

TEST(a_car_stepped_alone_matches_the_race_unless_it_was_disturbed) {
    enum { CARS = 6 };
    BotRace *bots = bot_race_create((BotRaceOptions){.cars = CARS, .car = "mixed"});
    const Race *race = bots->race;
    int steps = 0, disturbed = 0, drafting = 0;
    while (!race_is_over(race)) {
        RaceCar before[CARS];
        CarInput inputs[CARS];
        memcpy(before, race->cars, sizeof before);
        bots_drive(bots->bots, race, inputs);
        inputs[1].buttons |= race->tick == 500 ? BUTTON_RESET : 0;
        inputs[2].presence = race->tick / 100 == 6 ? PRESENCE_AWAY : PRESENCE_DRIVING;
        bot_race_step_with(bots, inputs);
        for (int car = 0; car < CARS; car++, steps++) {
            LoneStep step = {car, race->tick - 1, inputs[car], race->slipstreams[car]};
            race_step_alone(race, &before[car], &step);
            assert_true(race_car_is_valid(race->setup, car, &race->cars[car]));
            if (!race->disturbed[car])
                assert_memory_equal(&before[car], &race->cars[car], sizeof(RaceCar));
            disturbed += race->disturbed[car];
            drafting += race->slipstreams[car] > 0;
        }
    }
    assert_in_range(disturbed, 3, steps / 100);
    assert_true(drafting > 0);
    bot_race_free(bots);
}

TEST(a_car_stepped_alone_hits_a_rival) {
    Rehearsal rehearsal = rehearsal_create((BotRaceOptions){.cars = 2});
    rehearsal_put(&rehearsal, 0, (Pose){100});
    rehearsal_put(&rehearsal, 1, (Pose){95.5f, .speed_mps = 10});
    const CarState *rival = &rehearsal.race->cars[0].state;
    Obstacle obstacle = {0, rival->position, rival->orientation};
    RaceCar car = rehearsal.race->cars[1];
    LoneStep step = {1, rehearsal.race->tick, .rivals = &obstacle, .rival_count = 1};
    assert_true(race_step_alone(rehearsal.race, &car, &step));
    rehearsal_step(&rehearsal, 1);
    assert_near(car_speed(&car.state), car_speed(&rehearsal.race->cars[1].state), 0.5);
    assert_true(car_speed(&car.state) < 8);
    rehearsal_free(&rehearsal);
}

TEST(nonsense_in_any_part_of_a_cars_progress_is_refused) {
    Rehearsal rehearsal = rehearsal_create((BotRaceOptions){0});
    for (size_t offset = 0; offset < sizeof(Progress); offset += sizeof(uint32_t)) {
        RaceCar car = rehearsal.race->cars[0];
        memset((char *)&car.progress + offset, 0xff, sizeof(uint32_t)); /* -1, or a NaN */
        assert_false(race_car_is_valid(rehearsal.race->setup, 0, &car));
    }
    rehearsal_free(&rehearsal);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_unpacked_setup_gives_the_same_race_bit_for_bit),
        cmocka_unit_test(a_setup_that_cannot_be_raced_is_refused_with_the_reason),
        cmocka_unit_test(every_event_survives_packing_and_one_hit_is_one_contact),
        cmocka_unit_test(a_car_stepped_alone_matches_the_race_unless_it_was_disturbed),
        cmocka_unit_test(a_car_stepped_alone_hits_a_rival),
        cmocka_unit_test(nonsense_in_any_part_of_a_cars_progress_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
