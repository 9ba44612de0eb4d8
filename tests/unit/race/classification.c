#include "common/race/gaps.h"
#include "tests/support/rehearsal.h"
#include "tests/support/test.h"

static float lane_of(int car) {
    return 4.f - 2.7f * (float)car;
}

/* Carries the cars side by side, each at its own speed, until a time or the end of the race. */
static void parade(Rehearsal *rehearsal, const float *speeds, float until_s) {
    Race *race = rehearsal->race;
    while (!race_is_over(race) && race_time_s(race->tick) < until_s) {
        for (int car = 0; car < race->car_count; car++) {
            float distance_m = speeds[car] * (float)race_time_s(race->tick) - 5;
            if (speeds[car] > 0)
                rehearsal_move(rehearsal, car, (Pose){distance_m, lane_of(car), 0, speeds[car]});
        }
        rehearsal_step(rehearsal, 1);
    }
}

static Rehearsal line_up(BotRaceOptions options) {
    Rehearsal rehearsal = rehearsal_create(options);
    for (int car = 0; car < options.cars; car++)
        rehearsal_put(&rehearsal, car, (Pose){-5, lane_of(car)});
    return rehearsal;
}

static void assert_order(const Rehearsal *rehearsal, const char *cars) {
    Standing standings[LIMIT_CARS];
    race_standings(rehearsal->race, standings);
    for (int i = 0; cars[i]; i++) {
        assert_int_equal(standings[i].car, cars[i] - '0');
        assert_int_equal(standings[i].position, i + 1);
    }
}

TEST(a_finish_inside_one_tick_is_ordered_by_the_times) {
    Rehearsal rehearsal = rehearsal_create((BotRaceOptions){.cars = 3});
    const float short_m[] = {0.4f, 0.1f, 0.25f};
    for (int car = 0; car < 3; car++)
        rehearsal_put(&rehearsal, car,
                      (Pose){rehearsal.track->length_m - short_m[car], lane_of(car), 0, 30});
    rehearsal_step(&rehearsal, 1);
    assert_true(race_is_over(rehearsal.race));
    assert_order(&rehearsal, "120");
    for (int car = 0; car < 3; car++)
        assert_near(rehearsal.race->standings[car].time_ms, short_m[car] / 30 * 1000, 1.5);
    rehearsal_free(&rehearsal);
}

TEST(lapped_cars_finish_after_the_winner_and_retirements_come_last) {
    Rehearsal rehearsal = line_up((BotRaceOptions){.cars = 4, .laps = 3});
    const float speeds[] = {35, 90, 85, 80};
    parade(&rehearsal, speeds, 2.5f * rehearsal.track->length_m / speeds[2]);
    rehearsal.inputs[2].presence = PRESENCE_RETIRED;
    rehearsal_step(&rehearsal, 1);
    rehearsal.inputs[2].presence = PRESENCE_DRIVING;
    parade(&rehearsal, speeds, 200);
    assert_order(&rehearsal, "1302");
    const Standing *standings = rehearsal.race->standings;
    assert_true(standings[0].finished && standings[0].laps == 2);
    assert_true(standings[3].finished && standings[3].laps == 3);
    assert_true(standings[2].retired && !standings[2].finished && standings[2].laps == 2);
    assert_near(standings[0].time_ms, (2 * rehearsal.track->length_m + 5) / 35 * 1000, 5);

    /* A reader of the events comes to the same results. */
    for (int car = 0; car < 4; car++) {
        Standing read = {car, standings[car].position, .distance_m = standings[car].distance_m};
        for (int i = 0; i < rehearsal.events.count; i++)
            if (rehearsal.events.items[i].car == car)
                standing_apply(&read, &rehearsal.events.items[i]);
        assert_int_equal(read.time_ms, standings[car].time_ms);
        assert_int_equal(read.best_lap_ms, standings[car].best_lap_ms);
        assert_int_equal(read.finished, standings[car].finished);
    }
    rehearsal_free(&rehearsal);
}

TEST(a_lapped_car_just_ahead_of_the_winner_has_a_lap_to_go) {
    for (int ahead = 0; ahead < 2; ahead++) {
        Rehearsal rehearsal = rehearsal_create((BotRaceOptions){.cars = 2, .laps = 2});
        float line_m = rehearsal.track->length_m;
        rehearsal_put(&rehearsal, 0, (Pose){line_m - (ahead ? 0.1f : 0.4f), 2, 0, 30});
        rehearsal_put(&rehearsal, 1, (Pose){line_m - 0.25f, -2, 0, 30});
        rehearsal.race->cars[1].progress.laps = 1;
        rehearsal_step(&rehearsal, 1);
        assert_true(rehearsal.race->standings[1].finished);
        assert_int_equal(rehearsal.race->standings[0].finished, !ahead);
        rehearsal_free(&rehearsal);
    }
}

TEST(a_penalty_can_lose_the_race) {
    Standing first = {0}, second = {1};
    const RaceEvent events[] = {
        {RACE_EVENT_PENALTY, 0, 30000, .duration_ms = 1500},
        {RACE_EVENT_LAP, 0, 60000, .lap = {0, 1, 60000, .fault = LAP_CUT}},
        {RACE_EVENT_FINISH, 0, 60000},
        {RACE_EVENT_LAP, 1, 61000, .lap = {1, 1, 61000}},
        {RACE_EVENT_FINISH, 1, 61000},
    };
    for (int i = 0; i < COUNT_OF(events); i++)
        standing_apply(events[i].car ? &second : &first, &events[i]);
    assert_int_equal(first.time_ms, 61500);
    assert_true(standing_is_ahead(SESSION_RACE, &second, &first));
}

TEST(the_time_limit_ends_the_race_as_it_stands) {
    Rehearsal rehearsal = line_up((BotRaceOptions){.cars = 3, .laps = 5, .time_limit_ms = 12000});
    parade(&rehearsal, (float[]){50, 90, 60}, 100);
    assert_int_equal(race_time_ms(rehearsal.race->tick), 12000);
    assert_order(&rehearsal, "120");
    assert_false(rehearsal.race->standings[1].finished);

    int events = rehearsal.events.count;
    rehearsal_carry(&rehearsal, 0, rehearsal.track->length_m, 0, 120);
    assert_int_equal(rehearsal.events.count, events);
    assert_order(&rehearsal, "120");
    rehearsal_free(&rehearsal);
}

TEST(a_car_that_never_arrives_does_not_hold_up_the_results) {
    Rehearsal rehearsal = line_up((BotRaceOptions){.cars = 2});
    parade(&rehearsal, (float[]){0, 90}, 1000);
    assert_near(race_time_ms(rehearsal.race->tick), rehearsal.race->standings[1].time_ms + 60000,
                17);
    assert_order(&rehearsal, "10");
    rehearsal_free(&rehearsal);
}

TEST(a_driver_who_is_away_waits_as_a_ghost_and_comes_back_with_the_same_laps) {
    Rehearsal rehearsal = rehearsal_create((BotRaceOptions){.laps = 2});
    rehearsal_carry(&rehearsal, 0, rehearsal.track->length_m + 50, 0, 90);
    rehearsal_carry(&rehearsal, 0, 5, 0, 15);
    rehearsal.inputs[0] = (CarInput){.throttle = PEDAL_MAX, .presence = PRESENCE_AWAY};
    rehearsal_step(&rehearsal, 5 * TICK_HZ);
    const RaceCar *car = &rehearsal.race->cars[0];
    assert_near(vec3_length(car->state.velocity), 0, 0.01);
    assert_true(car->progress.status & STATUS_AWAY && car->progress.status & STATUS_GHOST);
    rehearsal.driven[0] = true;
    rehearsal_step(&rehearsal, 3 * TICK_HZ);
    assert_false(car->progress.status & (STATUS_AWAY | STATUS_GHOST));
    rehearsal_step(&rehearsal, 40 * TICK_HZ);
    assert_true(rehearsal.race->standings[0].finished);
    assert_true(car->progress.status & STATUS_GHOST);
    assert_true(car_speed(&car->state) > 5);
    assert_int_equal(rehearsal_count(&rehearsal, 0, RACE_EVENT_LAP), 2);
    rehearsal_free(&rehearsal);
}

TEST(qualifying_is_ranked_by_the_best_valid_lap) {
    Rehearsal rehearsal =
        line_up((BotRaceOptions){.cars = 3, .laps = 2, .session = SESSION_QUALIFYING});
    rehearsal_carry(&rehearsal, 0, rehearsal.track->length_m + 10, 0, 40);
    rehearsal_carry(&rehearsal, 0, rehearsal.track->length_m, 0, 80);
    rehearsal_carry(&rehearsal, 1, rehearsal.track->length_m + 10, 0, 120);
    rehearsal_carry(&rehearsal, 1, rehearsal.track->length_m, 0, 100);
    assert_order(&rehearsal, "102");
    assert_int_equal(rehearsal.race->standings[1].laps, 2);
    assert_true(rehearsal.race->cars[2].progress.status & STATUS_GHOST);
    rehearsal_free(&rehearsal);
}

static Gaps gaps_of(const Rehearsal *rehearsal) {
    Gaps gaps = {.gate_count = rehearsal->track->gate_count};
    for (int i = 0; i < rehearsal->events.count; i++)
        gaps_add(&gaps, &rehearsal->events.items[i]);
    return gaps;
}

TEST(gaps_stay_continuous_across_the_line) {
    Rehearsal rehearsal = line_up((BotRaceOptions){.cars = 2, .laps = -1});
    parade(&rehearsal, (float[]){80, 76}, 40);
    Gaps gaps = gaps_of(&rehearsal);
    /* The car behind, at time t, is where the leader was at 76/80 t. */
    for (int32_t time_ms = 5000; time_ms < 40000; time_ms += 10) {
        Gap gap = gaps_between(&gaps, 1, 0, time_ms);
        assert_near(gap.time_ms, time_ms * 4 / 80.0, 150);
        assert_int_equal(gap.laps, 0);
        assert_int_equal(gaps_between(&gaps, 0, 1, time_ms).time_ms, -gap.time_ms);
    }
    gaps_free(&gaps);
    rehearsal_free(&rehearsal);
}

TEST(the_gap_to_a_stopped_car_keeps_growing_and_counts_laps) {
    Rehearsal rehearsal = line_up((BotRaceOptions){.cars = 2, .laps = -1});
    parade(&rehearsal, (float[]){80, 80}, 5);
    rehearsal_move(&rehearsal, 1, (Pose){395, lane_of(1)});
    parade(&rehearsal, (float[]){80, 0}, 35);
    Gaps gaps = gaps_of(&rehearsal);
    Gap gap = gaps_between(&gaps, 1, 0, 35000);
    assert_in_range(gap.time_ms, 27000, 30000);
    assert_int_equal(gap.laps, (int)(30 * 80 / rehearsal.track->length_m));
    gaps_free(&gaps);
    rehearsal_free(&rehearsal);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_finish_inside_one_tick_is_ordered_by_the_times),
        cmocka_unit_test(lapped_cars_finish_after_the_winner_and_retirements_come_last),
        cmocka_unit_test(a_lapped_car_just_ahead_of_the_winner_has_a_lap_to_go),
        cmocka_unit_test(a_penalty_can_lose_the_race),
        cmocka_unit_test(the_time_limit_ends_the_race_as_it_stands),
        cmocka_unit_test(a_car_that_never_arrives_does_not_hold_up_the_results),
        cmocka_unit_test(a_driver_who_is_away_waits_as_a_ghost_and_comes_back_with_the_same_laps),
        cmocka_unit_test(qualifying_is_ranked_by_the_best_valid_lap),
        cmocka_unit_test(gaps_stay_continuous_across_the_line),
        cmocka_unit_test(the_gap_to_a_stopped_car_keeps_growing_and_counts_laps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
