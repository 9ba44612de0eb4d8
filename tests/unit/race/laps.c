#include "common/base/random.h"
#include "tests/support/rehearsal.h"
#include "tests/support/test.h"

TEST(no_car_moves_before_the_green_light_but_its_engine_revs) {
    BotRace *bots = bot_race_create((BotRaceOptions){0});
    CarState start = bots->race->cars[0].state;
    CarInput flat_out = {.throttle = PEDAL_MAX, .buttons = BUTTON_RESET, .assists = ASSIST_ALL};
    while (bots->race->tick < RACE_COUNTDOWN_TICKS)
        bot_race_step_with(bots, &flat_out);
    const CarState *now = &bots->race->cars[0].state;
    assert_true(vec3_distance(now->position, start.position) < 0.02f);
    assert_true(now->rpm > 2 * start.rpm);
    for (int tick = 0; tick < TICK_HZ; tick++)
        bot_race_step_with(bots, &flat_out);
    assert_true(vec3_distance(now->position, start.position) > 1);
    bot_race_free(bots);
}

TEST(the_whole_grid_stands_behind_the_line_in_order) {
    Rehearsal rehearsal = rehearsal_create((BotRaceOptions){.cars = LIMIT_CARS});
    for (int car = 0; car < LIMIT_CARS; car++) {
        float half_length_m = race_setup_model(rehearsal.race->setup, car)->box_half.x;
        assert_true(rehearsal.race->standings[car].distance_m < -half_length_m);
        assert_int_equal(rehearsal.race->standings[car].position, car + 1);
    }
    assert_int_equal(rehearsal.events.count, 0);
    rehearsal_free(&rehearsal);
}

TEST(nobody_loses_or_gains_lap_one) {
    for (int car = 0; car < LIMIT_CARS; car += LIMIT_CARS - 1) {
        Rehearsal rehearsal =
            rehearsal_create((BotRaceOptions){.cars = LIMIT_CARS, .session = SESSION_QUALIFYING});
        float lap_m = rehearsal.track->length_m - rehearsal.race->cars[car].progress.lap_distance_m;
        rehearsal_carry(&rehearsal, car, lap_m - 5, 0, 90);
        assert_int_equal(rehearsal_count(&rehearsal, car, RACE_EVENT_LAP), 0);
        rehearsal_carry(&rehearsal, car, 10, 0, 90);
        assert_int_equal(rehearsal_count(&rehearsal, car, RACE_EVENT_LAP), 1);
        assert_near(rehearsal_last(&rehearsal, car, RACE_EVENT_LAP).lap.time_ms, lap_m / 90 * 1000,
                    25);
        rehearsal_free(&rehearsal);
    }
}

TEST(a_lap_is_timed_inside_the_tick_and_is_the_sum_of_its_sectors) {
    const float speed = 47;
    Rehearsal rehearsal = rehearsal_create((BotRaceOptions){.laps = 3});
    float length_m = rehearsal.track->length_m;
    for (int tick = 0; rehearsal.race->standings[0].laps < 2; tick++) {
        rehearsal_move(&rehearsal, 0,
                       (Pose){-5 + speed * (float)tick / TICK_HZ, .speed_mps = speed});
        rehearsal_step(&rehearsal, 1);
    }
    RaceEvent event = rehearsal_last(&rehearsal, 0, RACE_EVENT_LAP);
    assert_int_equal(event.lap.number, 2);
    assert_int_equal(event.lap.fault, LAP_VALID);
    assert_near(event.lap.time_ms, length_m / speed * 1000, 1.1);
    assert_near(event.time_ms, (5 + 2 * length_m) / speed * 1000, 1.1);
    const int32_t *sectors = event.lap.sectors_ms;
    assert_int_equal(sectors[0] + sectors[1] + sectors[2], event.lap.time_ms);
    float first_m = rehearsal.track->gates[rehearsal.track->sector_gates[1]].distance_m;
    assert_near(sectors[0], first_m / speed * 1000, 1.1);
    assert_int_equal(rehearsal_last(&rehearsal, 0, RACE_EVENT_SECTOR).duration_ms, sectors[2]);
    assert_int_equal(rehearsal_count(&rehearsal, 0, RACE_EVENT_SECTOR), 2 * LAP_SECTORS);
    assert_int_equal(rehearsal_count(&rehearsal, 0, RACE_EVENT_SPLIT),
                     2 * rehearsal.track->gate_count);
    assert_int_equal(rehearsal.race->standings[0].best_lap_ms, event.lap.time_ms);
    rehearsal_free(&rehearsal);
}

TEST(shuttling_across_the_line_earns_nothing) {
    Rehearsal rehearsal = rehearsal_create((BotRaceOptions){.laps = 5});
    rehearsal_carry(&rehearsal, 0, rehearsal.track->length_m + 30, 0, 90);
    for (int trip = 0; trip < 10; trip++)
        rehearsal_carry(&rehearsal, 0, trip % 2 ? 60 : -60, 0, 90);
    assert_int_equal(rehearsal.race->standings[0].laps, 1);
    assert_int_equal(rehearsal_count(&rehearsal, 0, RACE_EVENT_SPLIT), rehearsal.track->gate_count);
    rehearsal_free(&rehearsal);
}

TEST(laps_driven_backwards_earn_nothing) {
    Rehearsal rehearsal = rehearsal_create((BotRaceOptions){.laps = 5});
    rehearsal_carry(&rehearsal, 0, -3 * rehearsal.track->length_m, 0, 90);
    rehearsal_carry(&rehearsal, 0, rehearsal.track->length_m - 20, 0, 90);
    assert_int_equal(rehearsal.race->standings[0].laps, 0);
    rehearsal_free(&rehearsal);
}

TEST(however_a_car_wanders_it_has_no_more_laps_than_it_drove_forwards) {
    Rehearsal rehearsal = rehearsal_create((BotRaceOptions){.laps = -1});
    Random random = {7};
    float reached_m = rehearsal.race->cars[0].progress.lap_distance_m, furthest_m = 0;
    for (int trip = 0; trip < 40; trip++) {
        float distance_m = random_between(&random, -300, 500);
        rehearsal_carry(&rehearsal, 0, distance_m, random_between(&random, -4, 4), 120);
        reached_m += distance_m;
        furthest_m = maxf(furthest_m, reached_m);
        assert_near(rehearsal.race->standings[0].laps + 0.5, furthest_m / rehearsal.track->length_m,
                    0.51);
        assert_true(race_car_is_valid(rehearsal.race->setup, 0, &rehearsal.race->cars[0]));
    }
    assert_true(rehearsal.race->standings[0].laps >= 2);
    rehearsal_free(&rehearsal);
}

TEST(the_wrong_way_is_announced_at_once_and_once) {
    Rehearsal rehearsal = rehearsal_create((BotRaceOptions){0});
    rehearsal_carry(&rehearsal, 0, 50, 0, 30);
    assert_int_equal(rehearsal_count(&rehearsal, 0, RACE_EVENT_WRONG_WAY), 0);
    rehearsal_carry(&rehearsal, 0, -3 * TICK_S, 0, 3);
    assert_int_equal(rehearsal_count(&rehearsal, 0, RACE_EVENT_WRONG_WAY), 1);
    rehearsal_carry(&rehearsal, 0, -20, 0, 10);
    assert_int_equal(rehearsal_count(&rehearsal, 0, RACE_EVENT_WRONG_WAY), 1);
    assert_true(rehearsal.race->cars[0].progress.status & STATUS_WRONG_WAY);
    rehearsal_carry(&rehearsal, 0, 1, 0, 10);
    assert_false(rehearsal.race->cars[0].progress.status & STATUS_WRONG_WAY);
    rehearsal_free(&rehearsal);
}

TEST(backing_out_of_trouble_is_not_the_wrong_way) {
    Rehearsal rehearsal = rehearsal_create((BotRaceOptions){0});
    rehearsal.inputs[0].brake = PEDAL_MAX / 2;
    while (car_speed(&rehearsal.race->cars[0].state) > -3 && rehearsal.race->tick < 1000)
        rehearsal_step(&rehearsal, 1);
    assert_true(rehearsal.race->tick < 1000);
    assert_int_equal(rehearsal_count(&rehearsal, 0, RACE_EVENT_WRONG_WAY), 0);
    rehearsal_free(&rehearsal);
}

/* Takes the car past gate 2, outside the barrier. */
static void miss_a_gate(Rehearsal *rehearsal) {
    const Gate *gate = &rehearsal->track->gates[2];
    float outside_m = -gate->reach_m[SIDE_RIGHT] - 6;
    rehearsal_put(rehearsal, 0, (Pose){gate->distance_m - 5, outside_m});
    rehearsal_carry(rehearsal, 0, 4, outside_m, 30);
    assert_int_equal(rehearsal_count(rehearsal, 0, RACE_EVENT_MISSED_CHECKPOINT), 0);
    rehearsal_carry(rehearsal, 0, 2, outside_m, 30);
    assert_int_equal(rehearsal_last(rehearsal, 0, RACE_EVENT_MISSED_CHECKPOINT).index, 2);
}

TEST(nothing_counts_after_a_missed_checkpoint) {
    Rehearsal rehearsal = rehearsal_create((BotRaceOptions){0});
    miss_a_gate(&rehearsal);
    rehearsal_carry(&rehearsal, 0, rehearsal.track->length_m - 50, 0, 90);
    assert_int_equal(rehearsal_count(&rehearsal, 0, RACE_EVENT_SPLIT), 0);
    assert_true(rehearsal.race->cars[0].progress.status & STATUS_MISSED_CHECKPOINT);
    assert_near(rehearsal.race->standings[0].distance_m, rehearsal.track->gates[2].distance_m,
                0.01);
    rehearsal_carry(&rehearsal, 0, rehearsal.track->length_m, 0, 90);
    assert_int_not_equal(rehearsal_last(&rehearsal, 0, RACE_EVENT_LAP).lap.fault, LAP_VALID);
    rehearsal_free(&rehearsal);
}

TEST(going_back_or_a_reset_mends_a_missed_checkpoint) {
    for (int reset = 0; reset < 2; reset++) {
        Rehearsal rehearsal = rehearsal_create((BotRaceOptions){0});
        miss_a_gate(&rehearsal);
        rehearsal_carry(&rehearsal, 0, 40, 0, 40);
        rehearsal.inputs[0].buttons = reset ? BUTTON_RESET : 0;
        rehearsal_carry(&rehearsal, 0, reset ? -1 : -45, 0, 60);
        assert_false(rehearsal.race->cars[0].progress.status & STATUS_MISSED_CHECKPOINT);
        rehearsal_carry(&rehearsal, 0, 20, 0, 40);
        assert_int_equal(rehearsal_last(&rehearsal, 0, RACE_EVENT_SPLIT).index, 2);
        rehearsal_free(&rehearsal);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_car_moves_before_the_green_light_but_its_engine_revs),
        cmocka_unit_test(the_whole_grid_stands_behind_the_line_in_order),
        cmocka_unit_test(nobody_loses_or_gains_lap_one),
        cmocka_unit_test(a_lap_is_timed_inside_the_tick_and_is_the_sum_of_its_sectors),
        cmocka_unit_test(shuttling_across_the_line_earns_nothing),
        cmocka_unit_test(laps_driven_backwards_earn_nothing),
        cmocka_unit_test(however_a_car_wanders_it_has_no_more_laps_than_it_drove_forwards),
        cmocka_unit_test(the_wrong_way_is_announced_at_once_and_once),
        cmocka_unit_test(backing_out_of_trouble_is_not_the_wrong_way),
        cmocka_unit_test(nothing_counts_after_a_missed_checkpoint),
        cmocka_unit_test(going_back_or_a_reset_mends_a_missed_checkpoint),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
