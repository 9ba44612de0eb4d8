#include "client/view/director.h"

#include "client/view/interest.h"
#include "common/base/random.h"
#include "tests/support/recordings.h"
#include "tests/support/test.h"

enum { CARS = 6, PARKER = 0, STEPS = 600 };
#define PARKING_S 3.0
#define STEP_S 0.1

static Recording *recording;
static Highlights highlights;
static Cut played[STEPS]; /* the first minute, from start to end */

static void park(const Race *race, CarInput *inputs) {
    if (race_time_s(race->tick) > PARKING_S)
        inputs[PARKER] = (CarInput){.brake = PEDAL_MAX, .assists = ASSIST_ABS};
}

static int set_up(void **state) {
    (void)state;
    Take take = take_race(
        bot_race_create((BotRaceOptions){.cars = CARS, .laps = -1, .time_limit_ms = 65000}), park);
    recording = agreement_open(take_save(&take, "race.chr").text);
    take_free(&take);
    highlights_update(&highlights, recording);
    Director director = {0};
    for (int step = 0; step < STEPS; step++)
        played[step] = director_cut(&director, recording, &highlights, step * STEP_S);
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    highlights_free(&highlights);
    recording_free(recording);
    return 0;
}

static bool is_same(Cut a, Cut b) {
    return a.car == b.car && a.camera == b.camera;
}

TEST(a_time_has_the_same_shot_however_it_was_reached) {
    Director director = {0};
    Random random = {7};
    for (int jump = 0; jump < 40; jump++) {
        int step = random_below(&random, STEPS);
        assert_true(
            is_same(director_cut(&director, recording, &highlights, step * STEP_S), played[step]));
    }
    for (int step = STEPS - 1; step >= 0; step--)
        assert_true(
            is_same(director_cut(&director, recording, &highlights, step * STEP_S), played[step]));
}

TEST(it_cuts_between_trackside_and_the_cars_but_never_flickers) {
    int cuts = 0, trackside = 0, began = -30; /* the countdown is in the first shot */
    for (int step = 1; step < STEPS; step++) {
        trackside += played[step].camera == CAMERA_TV;
        assert_int_not_equal(played[step].camera, CAMERA_FREE);
        if (is_same(played[step], played[step - 1]))
            continue;
        assert_true((step - began) * STEP_S > 2.4);
        began = step;
        cuts++;
    }
    assert_true(cuts >= 4);
    assert_in_range(trackside, STEPS * 4 / 10, STEPS * 95 / 100);
}

TEST(it_does_not_dwell_on_a_parked_car) {
    assert_int_equal(played[0].car, PARKER);
    int standing = 0;
    for (int step = 50; step < STEPS; step++) {
        Moment moment;
        recording_moment(recording, step * STEP_S, &moment);
        standing = vec3_length(moment.cars[played[step].car].velocity) < 1 ? standing + 1 : 0;
        assert_true(standing * STEP_S <= 3);
    }
}

TEST(it_is_on_a_crash_before_it_happens_whoever_has_it) {
    for (int car = PARKER + 1; car < CARS; car++)
        for (int time_s = 20; time_s < 35; time_s++) { /* across the end of a reel */
            Highlight crash = {HIGHLIGHT_CRASH, time_s * 1000, car, -1, .speed_mps = 20};
            Highlights only = {.list = {&crash, 1}};
            Director director = {0};
            Cut cut = director_cut(&director, recording, &only, time_s - 0.1);
            assert_true(is_same(cut, (Cut){car, CAMERA_TV}));
        }
}

/* Along a straight at 40 m/s, in order of place. */
static void rate_at(const float *distances_m, Interest *interests) {
    Moment moment = {30, CARS};
    for (int car = 0; car < CARS; car++)
        moment.cars[car] = (CarView){.position = {fmodf(distances_m[car], 600)},
                                     .velocity = {40},
                                     .place = car + 1,
                                     .progress_m = distances_m[car]};
    interest_rate(recording_setup(recording), &moment, &(Highlights){0}, interests);
}

TEST(a_close_fight_beats_a_lone_leader_but_lapping_is_no_fight) {
    Interest interests[CARS];
    rate_at((float[]){1100, 1000, 900, 800, 792, 185}, interests);
    for (int car = 0; car < CARS; car++)
        assert_true(car == 4 || interests[4].score > 2 * interests[car].score);
    assert_true(interests[4].chasing && !interests[5].chasing);
    rate_at((float[]){1100, 1092, 900, 800, 792, 700}, interests);
    assert_true(interests[1].score > interests[4].score);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_time_has_the_same_shot_however_it_was_reached),
        cmocka_unit_test(it_cuts_between_trackside_and_the_cars_but_never_flickers),
        cmocka_unit_test(it_does_not_dwell_on_a_parked_car),
        cmocka_unit_test(it_is_on_a_crash_before_it_happens_whoever_has_it),
        cmocka_unit_test(a_close_fight_beats_a_lone_leader_but_lapping_is_no_fight),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
