#include "client/game/study.h"

#include "tests/support/recordings.h"
#include "tests/support/test.h"

static Recording *watched;
static Path other;

static int set_up(void **state) {
    (void)state;
    watched = agreement_open(
        record_race(bot_race_create((BotRaceOptions){.cars = 3, .laps = 3}), "watched.chr").text);
    other = record_race(bot_race_create((BotRaceOptions){.car = "hatch", .laps = 2, .skill = 20}),
                        "other.chr");
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    recording_free(watched);
    return 0;
}

static const Lap *lap_of(const Study *study, LapRole role) {
    return &study->comparison.laps[role]->timed.lap;
}

/* Lap 2 of the other file, against lap 2 of the watched race's pole car. */
static Study *study_across_files(void) {
    Error error;
    Study *study = study_create(watched, 0);
    assert_ok(study_choose(study, LAP_REFERENCE, "", 0, 2, &error), error);
    assert_ok(study_choose(study, LAP_STUDIED, other.text, 0, 2, &error), error);
    return study;
}

TEST(it_opens_on_the_drivers_best_lap_against_the_best_other) {
    Results results;
    recording_results(watched, &results);
    for (int i = 0; i < results.count; i++) {
        Study *study = study_create(watched, results.standings[i].car);
        assert_int_equal(lap_of(study, LAP_STUDIED)->time_ms, results.standings[i].best_lap_ms);
        assert_memory_not_equal(lap_of(study, LAP_STUDIED), lap_of(study, LAP_REFERENCE),
                                sizeof(Lap));
        for (int k = 0; k < results.count; k++)
            assert_true(k == i ||
                        lap_of(study, LAP_REFERENCE)->time_ms <= results.standings[k].best_lap_ms);
        study_free(study);
    }
}

TEST(the_delta_chart_of_laps_from_two_files_runs_from_zero_to_their_difference) {
    Study *study = study_across_files();
    const ChartWindow *window = &study->panels.window;
    double lost_s =
        (lap_of(study, LAP_STUDIED)->time_ms - lap_of(study, LAP_REFERENCE)->time_ms) / 1000.0;
    assert_true(lost_s > 0.5);
    assert_near(chart_value(&study->comparison, CHART_DELTA, 0, 0), 0, 0);
    assert_near(chart_value(&study->comparison, CHART_DELTA, 0, window->lap_m), lost_s, 1e-4);
    assert_true(chart_range(&study->comparison, CHART_DELTA, window, 0).high >= lost_s - 1e-4);
    assert_contains(buffer_text(&study->verdict), "slower than");
    assert_int_equal(study->panels.drivers[LAP_STUDIED]->best_ms,
                     lap_of(study, LAP_STUDIED)->time_ms);
    study_swap(study);
    assert_near(chart_value(&study->comparison, CHART_DELTA, 0, window->lap_m), -lost_s, 1e-4);
    study_free(study);
}

TEST(the_cursor_places_the_car_and_the_ghost_runs_on_the_same_clock) {
    Study *study = study_across_files();
    const Track *track = study->panels.track;
    for (int metres = 20; metres < (int)track->length_m - 100; metres += 70) {
        study->panels.cursor_m = (float)metres;
        study_advance(study, 1);
        Moment moment;
        recording_moment(study->laps[LAP_STUDIED].source->recording, study_race_time_s(study),
                         &moment);
        assert_near(track_locate(track, moment.cars[0].position, TRACK_NO_HINT).distance_m, metres,
                    0.3);
        assert_near(vec2_length(vec2_sub(study->panels.cars[LAP_STUDIED],
                                         vec3_xy(moment.cars[0].position))),
                    0, 0.05);
        const TimedLap *reference = &study->comparison.laps[LAP_REFERENCE]->timed;
        if (study->lap_time_s * 1000 > reference->lap.time_ms)
            continue; /* it is waiting at the line */
        recording_moment(watched, reference->start_ms / 1000.0 + study->lap_time_s, &moment);
        assert_near(
            vec3_distance(study_pose(study, LAP_REFERENCE).position, moment.cars[0].position), 0,
            0.05);
    }
    study_free(study);
}

TEST(playing_goes_round_and_round_the_corner_in_sight) {
    Study *study = study_across_files();
    LapPanels *panels = &study->panels;
    for (int corner = 0; corner < study->comparison.corner_count; corner++) {
        lap_panels_show_corner(panels, corner);
        assert_int_equal(lap_panels_corner(panels), corner);
    }
    lap_panels_show_corner(panels, 1);
    study->playing = true;
    int returns = 0;
    for (int step = 0; step < 300; step++) {
        float before_m = panels->cursor_m;
        study_advance(study, 0.1);
        returns += panels->cursor_m < before_m;
        assert_true(panels->cursor_m > panels->window.from_m - 0.01f &&
                    panels->cursor_m <= panels->window.to_m + 0.01f);
    }
    assert_true(returns >= 2);
    study_free(study);
}

TEST(a_lap_of_another_track_is_refused_and_nothing_changes) {
    Path elsewhere = record_race(
        bot_race_create((BotRaceOptions){"lakeside", .time_limit_ms = 100}), "elsewhere.chr");
    Study *study = study_across_files();
    int32_t delta_ms = study->comparison.delta_ms;
    Error error;
    assert_false(study_choose(study, LAP_STUDIED, elsewhere.text, 0, 1, &error));
    assert_contains(error.text, "elsewhere.chr is not of this layout");
    assert_false(study_choose(study, LAP_STUDIED, other.text, 0, 9, &error));
    assert_int_equal(study->comparison.delta_ms, delta_ms);
    study_free(study);
}

TEST(a_race_with_no_laps_can_borrow_one) {
    Recording *brief = agreement_open(
        record_race(bot_race_create((BotRaceOptions){.time_limit_ms = 100}), "brief.chr").text);
    Study *study = study_create(brief, 0);
    assert_false(study_has_laps(study));
    Error error;
    assert_ok(study_choose(study, LAP_STUDIED, other.text, 0, 1, &error), error);
    assert_true(study_has_laps(study) && study->comparison.delta_ms == 0);
    study_free(study);
    recording_free(brief);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_opens_on_the_drivers_best_lap_against_the_best_other),
        cmocka_unit_test(the_delta_chart_of_laps_from_two_files_runs_from_zero_to_their_difference),
        cmocka_unit_test(the_cursor_places_the_car_and_the_ghost_runs_on_the_same_clock),
        cmocka_unit_test(playing_goes_round_and_round_the_corner_in_sight),
        cmocka_unit_test(a_lap_of_another_track_is_refused_and_nothing_changes),
        cmocka_unit_test(a_race_with_no_laps_can_borrow_one),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
