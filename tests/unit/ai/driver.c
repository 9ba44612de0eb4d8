#include "common/base/random.h"
#include "tests/support/real_circuits.h"
#include "tests/support/rehearsal.h"
#include "tests/support/test.h"

static const char *const cars[] = {"gt", "coupe", "hatch"};

static Standing drive_alone(BotRaceOptions options) {
    BotRace *bots = bot_race_create(options);
    while (bot_race_step(bots)) {
        CarInput input = bots->race->inputs[0];
        if (options.keys)
            assert_true(input.steer % STEER_MAX == 0 && input.throttle % PEDAL_MAX == 0 &&
                        input.brake % PEDAL_MAX == 0);
    }
    Standing standing = bots->race->standings[0];
    bot_race_free(bots);
    return standing;
}

TEST(skill_runs_from_slow_to_fast) {
    int32_t laps_ms[4];
    for (int i = 0; i < 4; i++) {
        laps_ms[i] =
            drive_alone((BotRaceOptions){.laps = 3, .skill = i ? i * 100 / 3 : -1}).best_lap_ms;
        assert_true(i == 0 || laps_ms[i] < 0.97 * laps_ms[i - 1]);
    }
    assert_near((double)laps_ms[0] / laps_ms[3], 1.45, 0.2);
}

TEST(the_seed_alone_decides_how_a_driver_varies) {
    BotRaceOptions options = {.laps = 2, .skill = 50, .seed = 1};
    int32_t time_ms = drive_alone(options).time_ms;
    assert_int_equal(drive_alone(options).time_ms, time_ms);
    options.seed++;
    assert_int_not_equal(drive_alone(options).time_ms, time_ms);
}

TEST(a_weak_driver_makes_mistakes_and_a_strong_one_few) {
    double spreads[2];
    for (int strong = 0; strong < 2; strong++) {
        Rehearsal rehearsal =
            rehearsal_create((BotRaceOptions){.laps = 12, .skill = strong ? SKILL_MAX : 20});
        rehearsal.driven[0] = true;
        while (!race_is_over(rehearsal.race))
            rehearsal_step(&rehearsal, 1);
        double mean_ms = (rehearsal.race->standings[0].time_ms - 2500) / 12.0;
        spreads[strong] = mean_ms / rehearsal.race->standings[0].best_lap_ms - 1;
        rehearsal_free(&rehearsal);
    }
    assert_true(spreads[0] > 0.015 && spreads[0] > 2 * spreads[1]);
}

TEST(keys_are_nearly_as_quick_as_pedals) {
    for (int car = 0; car < COUNT_OF(cars); car++) {
        BotRaceOptions options = {rehearsal_track(6), cars[car], .laps = 2, .weather = car % 2};
        double pedals_ms = drive_alone(options).best_lap_ms;
        options.keys = 1;
        assert_near(drive_alone(options).best_lap_ms / pedals_ms, 1.03, 0.04);
    }
}

static int contacts_in(const Rehearsal *rehearsal) {
    int count = 0;
    for (int car = 0; car < rehearsal->race->car_count; car++)
        count += rehearsal_count(rehearsal, car, RACE_EVENT_CONTACT);
    return count;
}

TEST(a_faster_driver_overtakes_without_contact) {
    for (int car = 0; car < COUNT_OF(cars); car++) {
        Rehearsal rehearsal = rehearsal_create(
            (BotRaceOptions){rehearsal_track(6), cars[car], .cars = 2, .skill = 55});
        rehearsal_put(&rehearsal, 0, (Pose){40});
        bots_add(rehearsal.bots->bots, (DriverOptions){1, SKILL_MAX});
        rehearsal.driven[0] = rehearsal.driven[1] = true;
        while (!race_is_over(rehearsal.race))
            rehearsal_step(&rehearsal, 1);
        assert_int_equal(rehearsal.race->standings[1].position, 1);
        assert_int_equal(contacts_in(&rehearsal), 0);
        rehearsal_free(&rehearsal);
    }
}

/* Down the back straight towards a left turn, a chaser closes in the bot's tracks at 2 m/s from
 * `gap_m` behind. Gives the bot as it nears the turn. */
static RaceCar be_chased(float gap_m, int laps_ahead) {
    Rehearsal rehearsal =
        rehearsal_create((BotRaceOptions){rehearsal_track(6), .cars = 2, .laps = 9});
    rehearsal_put(&rehearsal, 0, (Pose){1000, -3, 0, 45});
    rehearsal_put(&rehearsal, 1, (Pose){1000 - gap_m, -3, 0, 45});
    rehearsal.race->cars[1].progress.laps = laps_ahead;
    rehearsal.driven[0] = true;
    const RaceCar *bot = &rehearsal.race->cars[0];
    while (bot->progress.place.distance_m < (laps_ahead ? 1300.f : 1580.f)) {
        TrackPlace place = bot->progress.place;
        gap_m = maxf(gap_m - 2 * TICK_S, 8);
        rehearsal_move(&rehearsal, 1,
                       (Pose){place.distance_m - gap_m, place.offset_m, 0, car_speed(&bot->state)});
        rehearsal_step(&rehearsal, 1);
    }
    RaceCar result = *bot;
    rehearsal_free(&rehearsal);
    return result;
}

TEST(a_driver_who_is_being_caught_takes_the_inside_of_the_next_corner) {
    float alone_m = be_chased(200, 0).progress.place.offset_m;
    assert_true(be_chased(34, 0).progress.place.offset_m > alone_m + 2);
}

TEST(a_driver_who_is_being_lapped_leaves_the_racing_line) {
    float alone_m = be_chased(200, 1).progress.place.offset_m;
    assert_true(fabsf(be_chased(20, 1).progress.place.offset_m - alone_m) > 2);
}

/* Two equal drivers, of whom the one behind would never get by on merit. */
TEST(a_lapped_driver_lets_the_leader_by_without_contact) {
    for (int lapped = 0; lapped < 2; lapped++) {
        Rehearsal rehearsal = rehearsal_create(
            (BotRaceOptions){rehearsal_track(6), .cars = 2, .laps = 9, .skill = SKILL_MAX});
        rehearsal_put(&rehearsal, 0, (Pose){315, 0, 0, 15});
        rehearsal_put(&rehearsal, 1, (Pose){300, 0, 0, 15});
        rehearsal.race->cars[1].progress.laps = lapped;
        rehearsal.driven[0] = rehearsal.driven[1] = true;
        rehearsal_step(&rehearsal, 15 * TICK_HZ);
        const RaceCar *pair = rehearsal.race->cars;
        assert_int_equal(pair[1].progress.lap_distance_m > pair[0].progress.lap_distance_m, lapped);
        assert_int_equal(contacts_in(&rehearsal), 0);
        rehearsal_free(&rehearsal);
    }
}

/* The other car keeps level with the bot and a little left of the middle, whatever happens. */
TEST(a_driver_leaves_room_for_a_car_alongside) {
    Rehearsal rehearsal = rehearsal_create((BotRaceOptions){rehearsal_track(6), .cars = 2});
    rehearsal_put(&rehearsal, 0, (Pose){0, -2, 0, 20});
    rehearsal_put(&rehearsal, 1, (Pose){0, 1.5f, 0, 20});
    rehearsal.driven[0] = true;
    const RaceCar *bot = &rehearsal.race->cars[0];
    while (!race_is_over(rehearsal.race) && bot->progress.laps == 0) {
        rehearsal_move(&rehearsal, 1,
                       (Pose){bot->progress.place.distance_m, 1.5f, 0, car_speed(&bot->state)});
        rehearsal_step(&rehearsal, 1);
    }
    assert_int_equal(contacts_in(&rehearsal), 0);
    assert_int_equal(rehearsal_count(&rehearsal, 0, RACE_EVENT_VOID), 0);
    rehearsal_free(&rehearsal);
}

TEST(a_driver_does_not_ram_one_who_brakes_without_warning) {
    Rehearsal rehearsal =
        rehearsal_create((BotRaceOptions){rehearsal_track(6), .cars = 2, .laps = 3});
    rehearsal.driven[1] = true;
    while (!race_is_over(rehearsal.race)) {
        int tick = rehearsal.race->tick;
        rehearsal.inputs[0] = bots_input(rehearsal.bots->bots, 0, &rehearsal.race->cars[0], tick);
        if (tick % 600 >= 520 && car_speed(&rehearsal.race->cars[0].state) > 5) {
            rehearsal.inputs[0].throttle = 0;
            rehearsal.inputs[0].brake = PEDAL_MAX;
        }
        /* The follower starts each trial on the other's tail. */
        const RaceCar *leader = &rehearsal.race->cars[0];
        if (tick % 600 == 400) {
            rehearsal.race->cars[1] = rehearsal.race->cars[0];
            rehearsal.race->cars[1].state.position =
                vec3_add_scaled(leader->state.position, car_forward(&leader->state), -14);
        }
        rehearsal_step(&rehearsal, 1);
    }
    assert_int_equal(contacts_in(&rehearsal), 0);
    rehearsal_free(&rehearsal);
}

TEST(drivers_go_round_cars_stopped_on_the_line) {
    enum { STOPPED = 8, MOVING = 3 };
    for (int car = 0; car < COUNT_OF(cars); car++) {
        Rehearsal rehearsal = rehearsal_create(
            (BotRaceOptions){rehearsal_track(6), cars[car], STOPPED + MOVING, .keys = 4,
                             .time_limit_ms = 200000, .weather = car % 2});
        RacingLine *line =
            racing_line_create(rehearsal.race->setup, rehearsal.race->setup->models[0]);
        for (int i = 0; i < STOPPED; i++) {
            float distance_m =
                rehearsal.track->length_m * ((float)i + 0.7f + 0.3f * (float)car) / (STOPPED + 1);
            rehearsal_put(&rehearsal, MOVING + i,
                          (Pose){distance_m, racing_line_at(line, distance_m).offset_m, (float)i});
        }
        for (int i = 0; i < MOVING; i++)
            rehearsal.driven[i] = true;
        while (!race_is_over(rehearsal.race))
            rehearsal_step(&rehearsal, 1);
        for (int i = 0; i < MOVING; i++)
            assert_true(rehearsal.race->standings[i].finished &&
                        !rehearsal.race->standings[i].resets);
        for (const RaceEvent *event = rehearsal.events.items;
             event < rehearsal.events.items + rehearsal.events.count; event++)
            if (event->kind == RACE_EVENT_CONTACT)
                assert_true(event->car < MOVING && event->other < MOVING && event->speed_mps < 3);
        racing_line_free(line);
        rehearsal_free(&rehearsal);
    }
}

TEST(the_field_gets_round_a_car_that_stalls_on_pole) {
    Rehearsal rehearsal = rehearsal_create((BotRaceOptions){rehearsal_track(6), .cars = 12});
    for (int car = 1; car < 12; car++)
        rehearsal.driven[car] = true;
    rehearsal_step(&rehearsal, 20 * TICK_HZ);
    for (int car = 1; car < 12; car++)
        assert_true(rehearsal.race->standings[car].distance_m > 100 &&
                    !rehearsal.race->standings[car].resets);
    assert_int_equal(contacts_in(&rehearsal), 0);
    rehearsal_free(&rehearsal);
}

TEST(a_driver_recovers_from_a_spin_anywhere_without_a_reset) {
    for (int trial = 0; trial < 24; trial++) {
        Rehearsal rehearsal = rehearsal_create(
            (BotRaceOptions){.car = cars[trial % 3], .laps = 2, .weather = trial % 2});
        float distance_m = rehearsal.track->length_m * (float)trial / 24;
        rehearsal_put(&rehearsal, 0, (Pose){distance_m, (float)(trial % 5 - 2), 0, 22});
        CarState *car = &rehearsal.race->cars[0].state;
        car->orientation =
            quat_mul(quat_from_axis((Vec3){0, 0, 1}, 1 + 0.18f * (float)trial), car->orientation);
        car->spin.z = trial % 4 < 2 ? 2 : -2;
        rehearsal.driven[0] = true;
        rehearsal_step(&rehearsal, 30 * TICK_HZ);
        assert_int_equal(rehearsal.race->standings[0].resets, 0);
        assert_true(rehearsal.race->standings[0].distance_m > distance_m + 150);
        rehearsal_free(&rehearsal);
    }
}

TEST(a_driver_on_its_roof_asks_for_a_reset) {
    Rehearsal rehearsal = rehearsal_create((BotRaceOptions){0});
    CarState *car = &rehearsal.race->cars[0].state;
    car->orientation = quat_mul(car->orientation, quat_from_axis((Vec3){1, 0, 0}, PI));
    car->position.z += 1.6f;
    car->flags = car->still_ticks = 0;
    rehearsal.driven[0] = true;
    rehearsal_step(&rehearsal, 45 * TICK_HZ);
    assert_int_equal(rehearsal.race->standings[0].resets, 1);
    assert_true(rehearsal.race->standings[0].finished);
    rehearsal_free(&rehearsal);
}

TEST(drivers_race_cleanly_on_frames_that_are_late_and_often_lost) {
    enum { LATE_TICKS = 9 };
    BotRace *bots =
        bot_race_create((BotRaceOptions){rehearsal_track(6), "mixed", .cars = 8, .keys = 4});
    Race *race = bots->race;
    Frame *frames = memory_alloc(LATE_TICKS, sizeof *frames);
    Random loss = {1};
    int contacts = 0;
    while (!race_is_over(race)) {
        CarInput inputs[LIMIT_CARS];
        bots_drive(bots->bots, race, inputs);
        race_step(race, inputs);
        Frame *oldest = &frames[race->tick % LATE_TICKS];
        if (random_below(&loss, 5))
            bots_observe(bots->bots, oldest);
        frame_capture(race, &bots->frame);
        frame_copy(oldest, &bots->frame);
        for (int i = 0; i < race->event_count; i++)
            contacts += race->events[i].kind == RACE_EVENT_CONTACT;
    }
    assert_in_range(contacts, 0, 2);
    for (int car = 0; car < race->car_count; car++)
        assert_true(race->standings[car].finished && !race->standings[car].resets);
    free(frames);
    bot_race_free(bots);
}

static void assert_clean(Trial trial, int field) {
    assert_int_equal(trial.finished, field);
    assert_in_range(trial.resets, 0, 1);
    assert_int_equal(trial.without_lap, 0);
    assert_true(trial.slowest < 1.1);
}

TEST(twenty_bots_race_a_real_circuit_mirrored_and_wet) {
    Path file;
    double polyline_m;
    if (!real_circuit_copy("Norisring", MIRRORED, &file, &polyline_m))
        skip();
    Trial trial =
        trial_run((BotRaceOptions){file.text, .cars = 20, .laps = 3, .weather = WEATHER_WET});
    assert_clean(trial, 20);
    assert_near(trial.length_m / polyline_m, 1, 0.005);
}

TEST(bots_race_cleanly_on_the_shipped_tracks) {
    static const char *const tracks[] = {"lakeside", "alpine", "harbour"};
    for (int i = 0; i < COUNT_OF(tracks); i++) {
        Trial trial = trial_run((BotRaceOptions){tracks[i], "mixed", .cars = 9, .laps = 3});
        assert_int_equal(trial.resets + trial.without_lap, 0);
        assert_in_range(trial.contacts, 0, 3);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(skill_runs_from_slow_to_fast),
        cmocka_unit_test(the_seed_alone_decides_how_a_driver_varies),
        cmocka_unit_test(a_weak_driver_makes_mistakes_and_a_strong_one_few),
        cmocka_unit_test(keys_are_nearly_as_quick_as_pedals),
        cmocka_unit_test(a_faster_driver_overtakes_without_contact),
        cmocka_unit_test(a_driver_who_is_being_caught_takes_the_inside_of_the_next_corner),
        cmocka_unit_test(a_driver_who_is_being_lapped_leaves_the_racing_line),
        cmocka_unit_test(a_lapped_driver_lets_the_leader_by_without_contact),
        cmocka_unit_test(a_driver_leaves_room_for_a_car_alongside),
        cmocka_unit_test(a_driver_does_not_ram_one_who_brakes_without_warning),
        cmocka_unit_test(drivers_go_round_cars_stopped_on_the_line),
        cmocka_unit_test(the_field_gets_round_a_car_that_stalls_on_pole),
        cmocka_unit_test(a_driver_recovers_from_a_spin_anywhere_without_a_reset),
        cmocka_unit_test(a_driver_on_its_roof_asks_for_a_reset),
        cmocka_unit_test(drivers_race_cleanly_on_frames_that_are_late_and_often_lost),
        cmocka_unit_test(twenty_bots_race_a_real_circuit_mirrored_and_wet),
        cmocka_unit_test(bots_race_cleanly_on_the_shipped_tracks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
