#include "common/race/gaps.h"
#include "tests/support/stage.h"
#include "tests/support/test.h"

static float lane_of(int car) {
    return 4.f - 2.7f * (float)car;
}

/* Carries the cars side by side, each at its own speed, until a time or the end of the race. */
static void parade(Stage *stage, const float *speeds, float until_s) {
    Race *race = stage->race;
    while (!race_is_over(race) && race_time_s(race->tick) < until_s) {
        for (int car = 0; car < race->car_count; car++) {
            float distance_m = speeds[car] * (float)race_time_s(race->tick) - 5;
            if (speeds[car] > 0)
                stage_move(stage, car, (Pose){distance_m, lane_of(car), 0, speeds[car]});
        }
        stage_step(stage, 1);
    }
}

static Stage line_up(BotRaceOptions options) {
    Stage stage = stage_create(options);
    for (int car = 0; car < options.cars; car++)
        stage_put(&stage, car, (Pose){-5, lane_of(car)});
    return stage;
}

static void assert_order(const Stage *stage, const char *cars) {
    Standing standings[LIMIT_CARS];
    race_standings(stage->race, standings);
    for (int i = 0; cars[i]; i++) {
        assert_int_equal(standings[i].car, cars[i] - '0');
        assert_int_equal(standings[i].position, i + 1);
    }
}

TEST(a_finish_inside_one_tick_is_ordered_by_the_times) {
    Stage stage = stage_create((BotRaceOptions){.cars = 3});
    const float short_m[] = {0.4f, 0.1f, 0.25f};
    for (int car = 0; car < 3; car++)
        stage_put(&stage, car, (Pose){stage.track->length_m - short_m[car], lane_of(car), 0, 30});
    stage_step(&stage, 1);
    assert_true(race_is_over(stage.race));
    assert_order(&stage, "120");
    for (int car = 0; car < 3; car++)
        assert_near(stage.race->standings[car].time_ms, short_m[car] / 30 * 1000, 1.5);
    stage_free(&stage);
}

TEST(lapped_cars_finish_after_the_winner_and_retirements_come_last) {
    Stage stage = line_up((BotRaceOptions){.cars = 4, .laps = 3});
    const float speeds[] = {35, 90, 85, 80};
    parade(&stage, speeds, 2.5f * stage.track->length_m / speeds[2]);
    stage.inputs[2].presence = PRESENCE_RETIRED;
    stage_step(&stage, 1);
    stage.inputs[2].presence = PRESENCE_DRIVING;
    parade(&stage, speeds, 200);
    assert_order(&stage, "1302");
    const Standing *standings = stage.race->standings;
    assert_true(standings[0].finished && standings[0].laps == 2);
    assert_true(standings[3].finished && standings[3].laps == 3);
    assert_true(standings[2].retired && !standings[2].finished && standings[2].laps == 2);
    assert_near(standings[0].time_ms, (2 * stage.track->length_m + 5) / 35 * 1000, 5);

    /* A reader of the events comes to the same results. */
    for (int car = 0; car < 4; car++) {
        Standing read = {car, standings[car].position, .distance_m = standings[car].distance_m};
        for (int i = 0; i < stage.events.count; i++)
            if (stage.events.items[i].car == car)
                standing_apply(&read, &stage.events.items[i]);
        assert_int_equal(read.time_ms, standings[car].time_ms);
        assert_int_equal(read.best_lap_ms, standings[car].best_lap_ms);
        assert_int_equal(read.finished, standings[car].finished);
    }
    stage_free(&stage);
}

TEST(a_lapped_car_just_ahead_of_the_winner_has_a_lap_to_go) {
    for (int ahead = 0; ahead < 2; ahead++) {
        Stage stage = stage_create((BotRaceOptions){.cars = 2, .laps = 2});
        float line_m = stage.track->length_m;
        stage_put(&stage, 0, (Pose){line_m - (ahead ? 0.1f : 0.4f), 2, 0, 30});
        stage_put(&stage, 1, (Pose){line_m - 0.25f, -2, 0, 30});
        stage.race->cars[1].progress.laps = 1;
        stage_step(&stage, 1);
        assert_true(stage.race->standings[1].finished);
        assert_int_equal(stage.race->standings[0].finished, !ahead);
        stage_free(&stage);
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
    Stage stage = line_up((BotRaceOptions){.cars = 3, .laps = 5, .time_limit_ms = 12000});
    parade(&stage, (float[]){50, 90, 60}, 100);
    assert_int_equal(race_time_ms(stage.race->tick), 12000);
    assert_order(&stage, "120");
    assert_false(stage.race->standings[1].finished);

    int events = stage.events.count;
    stage_carry(&stage, 0, stage.track->length_m, 0, 120);
    assert_int_equal(stage.events.count, events);
    assert_order(&stage, "120");
    stage_free(&stage);
}

TEST(a_car_that_never_arrives_does_not_hold_up_the_results) {
    Stage stage = line_up((BotRaceOptions){.cars = 2});
    parade(&stage, (float[]){0, 90}, 1000);
    assert_near(race_time_ms(stage.race->tick), stage.race->standings[1].time_ms + 60000, 17);
    assert_order(&stage, "10");
    stage_free(&stage);
}

TEST(a_driver_who_is_away_waits_as_a_ghost_and_comes_back_with_the_same_laps) {
    Stage stage = stage_create((BotRaceOptions){.laps = 2});
    stage_carry(&stage, 0, stage.track->length_m + 50, 0, 90);
    stage_carry(&stage, 0, 5, 0, 15);
    stage.inputs[0] = (CarInput){.throttle = PEDAL_MAX, .presence = PRESENCE_AWAY};
    stage_step(&stage, 5 * TICK_HZ);
    const RaceCar *car = &stage.race->cars[0];
    assert_near(vec3_length(car->state.velocity), 0, 0.01);
    assert_true(car->progress.status & STATUS_AWAY && car->progress.status & STATUS_GHOST);
    stage.driven[0] = true;
    stage_step(&stage, 3 * TICK_HZ);
    assert_false(car->progress.status & (STATUS_AWAY | STATUS_GHOST));
    stage_step(&stage, 40 * TICK_HZ);
    assert_true(stage.race->standings[0].finished);
    assert_true(car->progress.status & STATUS_GHOST);
    assert_true(car_speed(&car->state) > 5);
    assert_int_equal(stage_count(&stage, 0, RACE_EVENT_LAP), 2);
    stage_free(&stage);
}

TEST(qualifying_is_ranked_by_the_best_valid_lap) {
    Stage stage = line_up((BotRaceOptions){.cars = 3, .laps = 2, .session = SESSION_QUALIFYING});
    stage_carry(&stage, 0, stage.track->length_m + 10, 0, 40);
    stage_carry(&stage, 0, stage.track->length_m, 0, 80);
    stage_carry(&stage, 1, stage.track->length_m + 10, 0, 120);
    stage_carry(&stage, 1, stage.track->length_m, 0, 100);
    assert_order(&stage, "102");
    assert_int_equal(stage.race->standings[1].laps, 2);
    assert_true(stage.race->cars[2].progress.status & STATUS_GHOST);
    stage_free(&stage);
}

static Gaps gaps_of(const Stage *stage) {
    Gaps gaps = {.gate_count = stage->track->gate_count};
    for (int i = 0; i < stage->events.count; i++)
        gaps_add(&gaps, &stage->events.items[i]);
    return gaps;
}

TEST(gaps_stay_continuous_across_the_line) {
    Stage stage = line_up((BotRaceOptions){.cars = 2, .laps = -1});
    parade(&stage, (float[]){80, 76}, 40);
    Gaps gaps = gaps_of(&stage);
    /* The car behind, at time t, is where the leader was at 76/80 t. */
    for (int32_t time_ms = 5000; time_ms < 40000; time_ms += 10) {
        Gap gap = gaps_between(&gaps, 1, 0, time_ms);
        assert_near(gap.time_ms, time_ms * 4 / 80.0, 150);
        assert_int_equal(gap.laps, 0);
        assert_int_equal(gaps_between(&gaps, 0, 1, time_ms).time_ms, -gap.time_ms);
    }
    gaps_free(&gaps);
    stage_free(&stage);
}

TEST(the_gap_to_a_stopped_car_keeps_growing_and_counts_laps) {
    Stage stage = line_up((BotRaceOptions){.cars = 2, .laps = -1});
    parade(&stage, (float[]){80, 80}, 5);
    stage_move(&stage, 1, (Pose){395, lane_of(1)});
    parade(&stage, (float[]){80, 0}, 35);
    Gaps gaps = gaps_of(&stage);
    Gap gap = gaps_between(&gaps, 1, 0, 35000);
    assert_in_range(gap.time_ms, 27000, 30000);
    assert_int_equal(gap.laps, (int)(30 * 80 / stage.track->length_m));
    gaps_free(&gaps);
    stage_free(&stage);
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
