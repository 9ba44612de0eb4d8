#include "client/telemetry/comparison.h"
#include "tests/support/recordings.h"
#include "tests/support/test.h"
#include "tests/support/tracks.h"

/* A rectangle with rounded corners, whose line is in the middle of its first side. */
static const char rectangle[] =
    "Track { Name \"Box\"  Dressing off  Terrain { Relief 0 }\n"
    "  Point \"0 0\"  Point \"150 0 0 30\"  Point \"150 220 0 30\"  Point \"-150 220 0 30\"\n"
    "  Point \"-150 0 0 30\" }\n";

static float meddle_from_m, meddle_to_m;

static bool is_in_zone(const Race *race) {
    const Progress *progress = &race->cars[0].progress;
    return progress->laps == 1 && progress->lap_distance_m >= meddle_from_m &&
           progress->lap_distance_m < meddle_to_m;
}

static void brake_early(const Race *race, CarInput *inputs) {
    if (is_in_zone(race)) {
        inputs[0].throttle = 0;
        inputs[0].brake = car_speed(&race->cars[0].state) > 18 ? PEDAL_MAX / 2 : 0;
    }
}

static void sail_on(const Race *race, CarInput *inputs) {
    if (is_in_zone(race))
        inputs[0].brake = inputs[0].throttle = 0;
}

static void reset_once(const Race *race, CarInput *inputs) {
    if (is_in_zone(race) && race->standings[0].resets == 0)
        inputs[0].buttons |= BUTTON_RESET;
}

static Trace *second_lap(Meddler *meddle) {
    BotRaceOptions options = {
        .track = test_write("box.scene", rectangle).text, .laps = 2, .skill = 100};
    Take take = take_race(bot_race_create(options), meddle);
    Recording *recording = agreement_open(take_save(&take, "laps.chr").text);
    LapTable laps = {0};
    lap_table_update(&laps, recording);
    Error error;
    Trace *trace = trace_read(recording, lap_table_find(&laps, 0, 2), &error);
    assert_ok(trace, error);
    lap_table_free(&laps);
    recording_free(recording);
    take_free(&take);
    return trace;
}

static Track *track;
static Trace *clean;

static int set_up(void **state) {
    (void)state;
    track = test_track_from_text(rectangle);
    clean = second_lap(NULL);
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    trace_free(clean);
    track_free(track);
    return 0;
}

/* Whatever the laps, the delta runs from zero to the difference, and the corners share it out. */
static Comparison compare(const Trace *first, const Trace *second) {
    Comparison comparison;
    Error error;
    assert_ok(comparison_make(&comparison, track, first, second, &error), error);
    int32_t difference_ms = second->timed.lap.time_ms - first->timed.lap.time_ms;
    assert_near(comparison_delta_ms(&comparison, 0), 0, 0);
    assert_near(comparison_delta_ms(&comparison, first->point_count - 1), difference_ms, 0);
    assert_near(comparison_delta_ms(&comparison, first->point_count - 2), difference_ms, 10);
    int32_t sum_ms = comparison.start_delta_ms;
    for (int i = 0; i < comparison.corner_count; i++)
        sum_ms += comparison.corners[i].delta_ms;
    assert_int_equal(sum_ms, difference_ms);
    return comparison;
}

TEST(a_rectangle_has_four_square_left_handers) {
    Corners corners = corners_find(track);
    assert_int_equal(corners.count, 4);
    const Vec2 vertices[] = {{150, 0}, {150, 220}, {-150, 220}, {-150, 0}};
    for (int i = 0; i < 4; i++) {
        const Corner *corner = &corners.items[i];
        assert_int_equal(corner->side, SIDE_LEFT);
        assert_near(corner->angle, PI / 2, 0.1);
        assert_near(corner->radius_m, 30, 4);
        assert_near(vec2_distance(vec3_xy(track->samples[corner->apex].position), vertices[i]), 0,
                    18);
    }
    free(corners.items);
}

TEST(real_circuits_have_their_official_number_of_turns) {
    static const struct {
        const char *name;
        int turns;
    } circuits[] = {{"IMS", 4}, {"Monza", 11}, {"Spa", 19}, {"Suzuka", 18}, {"Zandvoort", 14}};
    for (int i = 0; i < COUNT_OF(circuits); i++) {
        Path path;
        Error error;
        if (!test_shared(path_format("circuits/tracks/%s.csv", circuits[i].name).text, &path))
            skip();
        Track *circuit = track_load(path.text, &error);
        assert_ok(circuit, error);
        Corners corners = corners_find(circuit);
        assert_int_equal(corners.count, circuits[i].turns);
        free(corners.items);
        track_free(circuit);
    }
}

TEST(a_trace_agrees_with_the_timekeeper_and_with_itself) {
    const Gate *second_sector = &track->gates[track->sector_gates[1]];
    assert_near(trace_at(clean, second_sector->distance_m).time_ms, clean->timed.lap.sectors_ms[0],
                3);
    assert_near(trace_distance_m(clean, trace_at(clean, 333.3f).time_ms), 333.3, 0.01);
    assert_near(trace_at(clean, -5).time_ms, 0, 0);
    assert_near(trace_distance_m(clean, 1e9), track->length_m, 0.01);
}

TEST(one_early_braking_point_is_named_with_its_loss) {
    Comparison same = compare(clean, clean);
    const CornerComparison *third = &same.corners[2];
    meddle_from_m = (float)third->runs[0].brake * track->spacing_m - 40;
    meddle_to_m = (float)third->corner.start * track->spacing_m;
    Trace *timid = second_lap(brake_early);
    Comparison comparison = compare(clean, timid);
    assert_true(comparison.delta_ms > 200);
    assert_near(comparison.corners[2].delta_ms, comparison.delta_ms, 0.1 * comparison.delta_ms);
    assert_int_equal(comparison.corners[0].delta_ms, 0);
    assert_near((float)comparison.corners[2].runs[1].brake * track->spacing_m, meddle_from_m, 4);

    Comparison reversed = compare(timid, clean);
    for (int i = 0; i < 2; i++) {
        Buffer text = {0};
        comparison_explain(i ? &reversed : &comparison, &text);
        assert_contains(buffer_text(&text), path_format("%.3f s, in turn 3 (the left-hander",
                                                        comparison.corners[2].delta_ms / 1000.0)
                                                .text);
        assert_contains(buffer_text(&text), " m earlier");
        buffer_free(&text);
    }
    comparison_free(&same);
    comparison_free(&comparison);
    comparison_free(&reversed);
    trace_free(timid);
}

TEST(overshooting_a_corner_counts_against_that_corner) {
    Comparison same = compare(clean, clean);
    meddle_from_m = (float)same.corners[1].runs[0].brake * track->spacing_m;
    meddle_to_m = meddle_from_m + 35;
    Trace *wide = second_lap(sail_on);
    Comparison comparison = compare(clean, wide);
    Buffer text = {0};
    comparison_explain(&comparison, &text);
    assert_contains(buffer_text(&text), "in turn 2");
    buffer_free(&text);
    comparison_free(&same);
    comparison_free(&comparison);
    trace_free(wide);
}

TEST(a_lap_with_a_reset_still_lines_up) {
    meddle_from_m = 450;
    meddle_to_m = 460;
    Trace *broken = second_lap(reset_once);
    assert_int_equal(broken->timed.lap.fault, LAP_RESET);
    Comparison comparison = compare(clean, broken);
    assert_near(comparison_delta_at_ms(&comparison, 445), 0, 0);
    assert_true(comparison_delta_at_ms(&comparison, 500) > 1000);
    for (int i = 1; i < broken->point_count; i++)
        assert_true(broken->points[i].time_ms > broken->points[i - 1].time_ms);
    comparison_free(&comparison);
    trace_free(broken);
}

TEST(laps_of_another_track_are_refused) {
    Track *other = test_track_short();
    Comparison comparison;
    Error error;
    assert_false(comparison_make(&comparison, other, clean, clean, &error));
    assert_contains(error.text, "different tracks");
    track_free(other);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rectangle_has_four_square_left_handers),
        cmocka_unit_test(real_circuits_have_their_official_number_of_turns),
        cmocka_unit_test(a_trace_agrees_with_the_timekeeper_and_with_itself),
        cmocka_unit_test(one_early_braking_point_is_named_with_its_loss),
        cmocka_unit_test(overshooting_a_corner_counts_against_that_corner),
        cmocka_unit_test(a_lap_with_a_reset_still_lines_up),
        cmocka_unit_test(laps_of_another_track_are_refused),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
