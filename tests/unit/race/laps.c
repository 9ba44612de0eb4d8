#include "common/base/random.h"
#include "tests/support/stage.h"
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
    Stage stage = stage_create((BotRaceOptions){.cars = LIMIT_CARS});
    for (int car = 0; car < LIMIT_CARS; car++) {
        float half_length_m = race_setup_model(stage.race->setup, car)->box_half.x;
        assert_true(stage.race->standings[car].distance_m < -half_length_m);
        assert_int_equal(stage.race->standings[car].position, car + 1);
    }
    assert_int_equal(stage.events.count, 0);
    stage_free(&stage);
}

TEST(nobody_loses_or_gains_lap_one) {
    for (int car = 0; car < LIMIT_CARS; car += LIMIT_CARS - 1) {
        Stage stage =
            stage_create((BotRaceOptions){.cars = LIMIT_CARS, .session = SESSION_QUALIFYING});
        float lap_m = stage.track->length_m - stage.race->cars[car].progress.lap_distance_m;
        stage_carry(&stage, car, lap_m - 5, 0, 90);
        assert_int_equal(stage_count(&stage, car, RACE_EVENT_LAP), 0);
        stage_carry(&stage, car, 10, 0, 90);
        assert_int_equal(stage_count(&stage, car, RACE_EVENT_LAP), 1);
        assert_near(stage_last(&stage, car, RACE_EVENT_LAP).lap.time_ms, lap_m / 90 * 1000, 25);
        stage_free(&stage);
    }
}

TEST(a_lap_is_timed_inside_the_tick_and_is_the_sum_of_its_sectors) {
    const float speed = 47;
    Stage stage = stage_create((BotRaceOptions){.laps = 3});
    float length_m = stage.track->length_m;
    for (int tick = 0; stage.race->standings[0].laps < 2; tick++) {
        stage_move(&stage, 0, (Pose){-5 + speed * (float)tick / TICK_HZ, .speed_mps = speed});
        stage_step(&stage, 1);
    }
    RaceEvent event = stage_last(&stage, 0, RACE_EVENT_LAP);
    assert_int_equal(event.lap.number, 2);
    assert_int_equal(event.lap.fault, LAP_VALID);
    assert_near(event.lap.time_ms, length_m / speed * 1000, 1.1);
    assert_near(event.time_ms, (5 + 2 * length_m) / speed * 1000, 1.1);
    const int32_t *sectors = event.lap.sectors_ms;
    assert_int_equal(sectors[0] + sectors[1] + sectors[2], event.lap.time_ms);
    float first_m = stage.track->gates[stage.track->sector_gates[1]].distance_m;
    assert_near(sectors[0], first_m / speed * 1000, 1.1);
    assert_int_equal(stage_last(&stage, 0, RACE_EVENT_SECTOR).duration_ms, sectors[2]);
    assert_int_equal(stage_count(&stage, 0, RACE_EVENT_SECTOR), 2 * LAP_SECTORS);
    assert_int_equal(stage_count(&stage, 0, RACE_EVENT_SPLIT), 2 * stage.track->gate_count);
    assert_int_equal(stage.race->standings[0].best_lap_ms, event.lap.time_ms);
    stage_free(&stage);
}

TEST(shuttling_across_the_line_earns_nothing) {
    Stage stage = stage_create((BotRaceOptions){.laps = 5});
    stage_carry(&stage, 0, stage.track->length_m + 30, 0, 90);
    for (int trip = 0; trip < 10; trip++)
        stage_carry(&stage, 0, trip % 2 ? 60 : -60, 0, 90);
    assert_int_equal(stage.race->standings[0].laps, 1);
    assert_int_equal(stage_count(&stage, 0, RACE_EVENT_SPLIT), stage.track->gate_count);
    stage_free(&stage);
}

TEST(laps_driven_backwards_earn_nothing) {
    Stage stage = stage_create((BotRaceOptions){.laps = 5});
    stage_carry(&stage, 0, -3 * stage.track->length_m, 0, 90);
    stage_carry(&stage, 0, stage.track->length_m - 20, 0, 90);
    assert_int_equal(stage.race->standings[0].laps, 0);
    stage_free(&stage);
}

TEST(however_a_car_wanders_it_has_no_more_laps_than_it_drove_forwards) {
    Stage stage = stage_create((BotRaceOptions){.laps = -1});
    Random random = {7};
    float reached_m = stage.race->cars[0].progress.lap_distance_m, furthest_m = 0;
    for (int trip = 0; trip < 40; trip++) {
        float distance_m = random_between(&random, -300, 500);
        stage_carry(&stage, 0, distance_m, random_between(&random, -4, 4), 120);
        reached_m += distance_m;
        furthest_m = maxf(furthest_m, reached_m);
        assert_near(stage.race->standings[0].laps + 0.5, furthest_m / stage.track->length_m, 0.51);
        assert_true(race_car_is_valid(stage.race->setup, 0, &stage.race->cars[0]));
    }
    assert_true(stage.race->standings[0].laps >= 2);
    stage_free(&stage);
}

TEST(the_wrong_way_is_announced_at_once_and_once) {
    Stage stage = stage_create((BotRaceOptions){0});
    stage_carry(&stage, 0, 50, 0, 30);
    assert_int_equal(stage_count(&stage, 0, RACE_EVENT_WRONG_WAY), 0);
    stage_carry(&stage, 0, -3 * TICK_S, 0, 3);
    assert_int_equal(stage_count(&stage, 0, RACE_EVENT_WRONG_WAY), 1);
    stage_carry(&stage, 0, -20, 0, 10);
    assert_int_equal(stage_count(&stage, 0, RACE_EVENT_WRONG_WAY), 1);
    assert_true(stage.race->cars[0].progress.status & STATUS_WRONG_WAY);
    stage_carry(&stage, 0, 1, 0, 10);
    assert_false(stage.race->cars[0].progress.status & STATUS_WRONG_WAY);
    stage_free(&stage);
}

TEST(backing_out_of_trouble_is_not_the_wrong_way) {
    Stage stage = stage_create((BotRaceOptions){0});
    stage.inputs[0].brake = PEDAL_MAX / 2;
    while (car_speed(&stage.race->cars[0].state) > -3 && stage.race->tick < 1000)
        stage_step(&stage, 1);
    assert_true(stage.race->tick < 1000);
    assert_int_equal(stage_count(&stage, 0, RACE_EVENT_WRONG_WAY), 0);
    stage_free(&stage);
}

/* Takes the car past gate 2, outside the barrier. */
static void miss_a_gate(Stage *stage) {
    const Gate *gate = &stage->track->gates[2];
    float outside_m = -gate->reach_m[SIDE_RIGHT] - 6;
    stage_put(stage, 0, (Pose){gate->distance_m - 5, outside_m});
    stage_carry(stage, 0, 4, outside_m, 30);
    assert_int_equal(stage_count(stage, 0, RACE_EVENT_MISSED_CHECKPOINT), 0);
    stage_carry(stage, 0, 2, outside_m, 30);
    assert_int_equal(stage_last(stage, 0, RACE_EVENT_MISSED_CHECKPOINT).index, 2);
}

TEST(nothing_counts_after_a_missed_checkpoint) {
    Stage stage = stage_create((BotRaceOptions){0});
    miss_a_gate(&stage);
    stage_carry(&stage, 0, stage.track->length_m - 50, 0, 90);
    assert_int_equal(stage_count(&stage, 0, RACE_EVENT_SPLIT), 0);
    assert_true(stage.race->cars[0].progress.status & STATUS_MISSED_CHECKPOINT);
    assert_near(stage.race->standings[0].distance_m, stage.track->gates[2].distance_m, 0.01);
    stage_carry(&stage, 0, stage.track->length_m, 0, 90);
    assert_int_not_equal(stage_last(&stage, 0, RACE_EVENT_LAP).lap.fault, LAP_VALID);
    stage_free(&stage);
}

TEST(going_back_or_a_reset_mends_a_missed_checkpoint) {
    for (int reset = 0; reset < 2; reset++) {
        Stage stage = stage_create((BotRaceOptions){0});
        miss_a_gate(&stage);
        stage_carry(&stage, 0, 40, 0, 40);
        stage.inputs[0].buttons = reset ? BUTTON_RESET : 0;
        stage_carry(&stage, 0, reset ? -1 : -45, 0, 60);
        assert_false(stage.race->cars[0].progress.status & STATUS_MISSED_CHECKPOINT);
        stage_carry(&stage, 0, 20, 0, 40);
        assert_int_equal(stage_last(&stage, 0, RACE_EVENT_SPLIT).index, 2);
        stage_free(&stage);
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
