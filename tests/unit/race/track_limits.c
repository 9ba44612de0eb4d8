#include "tests/support/rehearsal.h"
#include "tests/support/test.h"

static const char *chicane_track(void) {
    return rehearsal_track(4);
}

TEST(a_lap_is_void_only_when_all_four_wheels_are_off) {
    Rehearsal rehearsal = rehearsal_create((BotRaceOptions){.track = chicane_track(), .laps = 2});
    float half_track_m = race_setup_model(rehearsal.race->setup, 0)->spec.track_m / 2;
    rehearsal_carry(&rehearsal, 0, 400, 0, 90);
    float edge_m = track_section(rehearsal.track, 420).sides[SIDE_LEFT].kerb_m;
    rehearsal_carry(&rehearsal, 0, 20, edge_m + half_track_m - 0.1f, 30);
    assert_int_equal(rehearsal_count(&rehearsal, 0, RACE_EVENT_VOID), 0);
    rehearsal_carry(&rehearsal, 0, 20, edge_m + half_track_m + 0.1f, 30);
    assert_int_equal(rehearsal_last(&rehearsal, 0, RACE_EVENT_VOID).fault, LAP_OFF_TRACK);

    rehearsal_carry(&rehearsal, 0, rehearsal.track->length_m, 0, 90);
    Lap void_lap = rehearsal_last(&rehearsal, 0, RACE_EVENT_LAP).lap;
    assert_string_equal(lap_fault_reason(void_lap.fault), "off track");
    assert_int_equal(rehearsal.race->standings[0].laps, 1);
    assert_int_equal(rehearsal.race->standings[0].best_lap_ms, 0);
    assert_int_equal(rehearsal.race->standings[0].penalty_ms, 0);

    rehearsal_carry(&rehearsal, 0, rehearsal.track->length_m, 0, 60);
    Lap next = rehearsal_last(&rehearsal, 0, RACE_EVENT_LAP).lap;
    assert_null(lap_fault_reason(next.fault));
    assert_true(next.time_ms > void_lap.time_ms);
    assert_int_equal(rehearsal.race->standings[0].best_lap_ms, next.time_ms);
    rehearsal_free(&rehearsal);
}

TEST(running_wide_is_void_but_costs_no_time) {
    Rehearsal rehearsal = rehearsal_create((BotRaceOptions){.track = chicane_track()});
    float outside_m = -track_section(rehearsal.track, 700).sides[SIDE_RIGHT].kerb_m - 2;
    rehearsal_put(&rehearsal, 0, (Pose){670});
    rehearsal_carry(&rehearsal, 0, 80, outside_m, 40);
    rehearsal_carry(&rehearsal, 0, 100, 0, 40);
    assert_int_equal(rehearsal_count(&rehearsal, 0, RACE_EVENT_VOID), 1);
    assert_int_equal(rehearsal_count(&rehearsal, 0, RACE_EVENT_PENALTY), 0);
    rehearsal_free(&rehearsal);
}

/* Race time, penalties included, for a bot to get well past the chicane. If `cutting`, it is
 * carried straight across at the speed that it had before it would have braked. */
static int32_t time_through_chicane_ms(const char *car, int skill, bool cutting) {
    Rehearsal rehearsal =
        rehearsal_create((BotRaceOptions){.track = chicane_track(), .car = car, .skill = skill});
    rehearsal_put(&rehearsal, 0, (Pose){10, .speed_mps = skill > 50 ? 42 : 20});
    CarState *state = &rehearsal.race->cars[0].state;
    rehearsal.driven[0] = true;
    while (state->position.x < 110)
        rehearsal_step(&rehearsal, 1);
    float speed = car_speed(state);
    for (int tick = 0; cutting && state->position.x < 260; tick++) {
        Vec3 position = {110 + speed * (float)tick / TICK_HZ, 0, 0};
        const CarModel *model = race_setup_model(rehearsal.race->setup, 0);
        *state = car_place(model, rehearsal.track, position, 0, state->sample);
        car_set_speed(model, state, speed);
        rehearsal_step(&rehearsal, 1);
    }
    while (state->position.x < 560)
        rehearsal_step(&rehearsal, 1);
    assert_int_equal(rehearsal.race->cars[0].progress.fault, cutting ? LAP_CUT : LAP_VALID);
    assert_int_equal(rehearsal_count(&rehearsal, 0, RACE_EVENT_PENALTY), cutting);
    int32_t time_ms = race_time_ms(rehearsal.race->tick) + rehearsal.race->standings[0].penalty_ms;
    rehearsal_free(&rehearsal);
    return time_ms;
}

TEST(cutting_a_chicane_never_pays) {
    static const char *const cars[] = {"gt", "coupe", "hatch"};
    for (int i = 0; i < COUNT_OF(cars); i++) {
        for (int skill = SKILL_MAX; skill > 0; skill -= 40) {
            int32_t fair_ms = time_through_chicane_ms(cars[i], skill, false);
            assert_in_range(time_through_chicane_ms(cars[i], skill, true), fair_ms, fair_ms + 5000);
        }
    }
}

static void press_reset(Rehearsal *rehearsal, int car) {
    rehearsal->inputs[car].buttons = BUTTON_RESET;
    rehearsal_step(rehearsal, 1);
    rehearsal->inputs[car].buttons = 0;
    rehearsal_step(rehearsal, 1);
}

TEST(a_reset_never_gains_distance_or_a_lap) {
    Rehearsal rehearsal = rehearsal_create((BotRaceOptions){.laps = 3});
    for (float distance_m = -3; distance_m < rehearsal.track->length_m; distance_m += 23) {
        rehearsal_put(&rehearsal, 0, (Pose){distance_m, 3, 2, 0});
        press_reset(&rehearsal, 0);
        assert_true(rehearsal.race->standings[0].distance_m <= distance_m);
        assert_near(rehearsal.race->standings[0].distance_m, distance_m, 2);
    }
    rehearsal_put(&rehearsal, 0, (Pose){rehearsal.track->length_m - 0.01f});
    for (int press = 0; press < 5; press++)
        press_reset(&rehearsal, 0);
    assert_int_equal(rehearsal.race->standings[0].laps, 0);
    rehearsal_carry(&rehearsal, 0, 10, 0, 30);
    assert_int_equal(rehearsal_last(&rehearsal, 0, RACE_EVENT_LAP).lap.fault, LAP_RESET);
    for (int press = 0; press < 10; press++)
        press_reset(&rehearsal, 0);
    assert_true(rehearsal.race->cars[0].progress.lap_distance_m < 0);
    rehearsal_carry(&rehearsal, 0, 30, 0, 30);
    assert_int_equal(rehearsal.race->standings[0].laps, 1);
    rehearsal_free(&rehearsal);
}

TEST(a_reset_from_off_the_road_goes_back_to_where_the_car_left_it) {
    Rehearsal rehearsal = rehearsal_create((BotRaceOptions){.track = chicane_track()});
    rehearsal_put(&rehearsal, 0, (Pose){400});
    rehearsal_carry(&rehearsal, 0, 60, 7.5f, 30);
    rehearsal.race->cars[0].state.nitro = 0.25f;
    press_reset(&rehearsal, 0);
    const RaceCar *car = &rehearsal.race->cars[0];
    assert_near(car->progress.lap_distance_m, 399, 1);
    assert_near(car->progress.place.offset_m, 0, 0.1);
    assert_near(car_forward(&car->state).x, 1, 0.01);
    assert_near(car->state.nitro, 0.25, 0.01);
    rehearsal_free(&rehearsal);
}

TEST(holding_the_button_resets_once) {
    Rehearsal rehearsal = rehearsal_create((BotRaceOptions){0});
    rehearsal.inputs[0].buttons = BUTTON_RESET;
    rehearsal_step(&rehearsal, 30);
    assert_int_equal(rehearsal.race->standings[0].resets, 1);
    rehearsal_free(&rehearsal);
}

TEST(a_reset_car_is_a_ghost_until_it_is_clear) {
    Rehearsal rehearsal = rehearsal_create((BotRaceOptions){.cars = 2});
    rehearsal_put(&rehearsal, 0, (Pose){100, 4});
    rehearsal_put(&rehearsal, 1, (Pose){100, 0});
    press_reset(&rehearsal, 0);
    Vec3 other = rehearsal.race->cars[1].state.position;
    rehearsal_step(&rehearsal, 5 * TICK_HZ);
    assert_true(rehearsal.race->cars[0].progress.status & STATUS_GHOST);
    assert_true(vec3_distance(rehearsal.race->cars[1].state.position, other) < 0.05f);

    /* Nor does it turn solid in the path of a car that could not stop. */
    rehearsal_put(&rehearsal, 1, (Pose){88, 0, 0, 25});
    rehearsal_carry(&rehearsal, 1, 10, 0, 25);
    assert_true(rehearsal.race->cars[0].progress.status & STATUS_GHOST);
    rehearsal_carry(&rehearsal, 1, 12, 0, 25);
    assert_false(rehearsal.race->cars[0].progress.status & STATUS_GHOST);
    assert_int_equal(rehearsal_count(&rehearsal, 0, RACE_EVENT_CONTACT), 0);
    rehearsal_free(&rehearsal);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lap_is_void_only_when_all_four_wheels_are_off),
        cmocka_unit_test(running_wide_is_void_but_costs_no_time),
        cmocka_unit_test(cutting_a_chicane_never_pays),
        cmocka_unit_test(a_reset_never_gains_distance_or_a_lap),
        cmocka_unit_test(a_reset_from_off_the_road_goes_back_to_where_the_car_left_it),
        cmocka_unit_test(holding_the_button_resets_once),
        cmocka_unit_test(a_reset_car_is_a_ghost_until_it_is_clear),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
