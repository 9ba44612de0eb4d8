/* Clock steering, with one driver on a simulated link. A late input shows as exact state. */
#include "client/link/clock.h"

#include "tests/support/test.h"
#include "tests/support/virtual_race.h"

typedef struct {
    VirtualRace *race;
    VirtualDriver *driver;
    double last_s;           /* the race time of the last picture */
    double slowest, fastest; /* rates of the picture's time */
} Trial;

static void watch_rate(VirtualDriver *driver, void *context) {
    Trial *trial = context;
    double time_s = prediction_moment(driver->prediction)->time_s;
    double rate = (time_s - trial->last_s) / driver->frame_s;
    trial->slowest = fmin(trial->slowest, rate);
    trial->fastest = fmax(trial->fastest, rate);
    trial->last_s = time_s;
}

static void start(Trial *trial, LinkConditions link, double fps) {
    *trial = (Trial){virtual_race_create((BotRaceOptions){.laps = -1})};
    trial->driver = virtual_race_join(trial->race, 0, link, false);
    trial->driver->frame_s = 1 / fps;
    trial->driver->watch = watch_rate;
    trial->driver->context = trial;
    virtual_race_run(trial->race, (double)RACE_COUNTDOWN_TICKS / TICK_HZ);
}

static PredictionStats stats(const Trial *trial) {
    return prediction_stats(trial->driver->prediction);
}

/* Runs on, and gives the share of snapshots that had to carry exact state. */
static double run(Trial *trial, double seconds) {
    PredictionStats before = stats(trial);
    trial->slowest = INFINITY;
    trial->fastest = 0;
    virtual_race_run(trial->race, seconds);
    PredictionStats after = stats(trial);
    return (double)(after.exact_states - before.exact_states) /
           maxi(after.snapshots - before.snapshots, 1);
}

TEST(inputs_are_just_in_time_by_the_green_light_at_any_frame_rate_and_latency) {
    static const double rates[] = {10, 29, 61, 144, 500}, round_trips_s[] = {0.001, 0.05, 0.3};
    for (int i = 0; i < COUNT_OF(rates); i++) {
        for (int k = 0; k < COUNT_OF(round_trips_s); k++) {
            Trial trial;
            start(&trial, (LinkConditions){round_trips_s[k] / 2}, rates[i]);
            assert_near(run(&trial, 6), 0, 0.02);
            assert_near(stats(&trial).lead_s, round_trips_s[k], 1 / rates[i] + 2 * TICK_S);
            assert_near(trial.slowest, 1, 0.05);
            assert_near(trial.fastest, 1, 0.05);
            virtual_race_free(trial.race);
        }
    }
}

TEST(jitter_and_loss_are_allowed_for_and_do_not_shake_the_clock) {
    Trial trial;
    start(&trial, LINK_BAD, 144);
    assert_near(run(&trial, 30), 0, 0.08);
    assert_near(stats(&trial).lead_s, 0.13, 0.04);
    assert_near(trial.slowest, 1, 0.05);
    assert_near(trial.fastest, 1, 0.08);
    virtual_race_free(trial.race);
}

TEST(a_client_whose_clock_runs_fast_or_slow_keeps_its_lead) {
    for (int sign = -1; sign <= 1; sign += 2) {
        Trial trial;
        start(&trial, LINK_LAN, 144);
        trial.driver->clock_rate = 1 + sign * 0.002;
        assert_near(run(&trial, 40), 0, 0.03);
        assert_near(stats(&trial).lead_s, 0, 3 * TICK_S);
        virtual_race_free(trial.race);
    }
}

TEST(the_lead_follows_the_latency_up_quickly_and_down_in_time) {
    Trial trial;
    start(&trial, LINK_LAN, 144);
    trial.driver->up.conditions.delay_s = 0.15;
    run(&trial, 2.5);
    assert_near(run(&trial, 1), 0, 0);
    trial.driver->up.conditions = LINK_LAN;
    run(&trial, 8);
    assert_true(trial.slowest > 0.8);
    assert_near(stats(&trial).lead_s, 0, 3 * TICK_S);
    virtual_race_free(trial.race);
}

TEST(one_stall_of_the_game_does_not_lengthen_the_lead) {
    Trial trial;
    start(&trial, LINK_LAN, 144);
    trial.driver->poll_s += 0.1;
    assert_true(run(&trial, 0.2) > 0);
    assert_near(run(&trial, 1), 0, 0);
    assert_near(stats(&trial).lead_s, 0, 2 * TICK_S);
    virtual_race_free(trial.race);
}

TEST(a_pause_stops_the_picture_and_it_goes_on_from_there) {
    Trial trial;
    start(&trial, LINK_LAN, 144);
    prediction_set_paused(trial.driver->prediction, true);
    trial.race->step_s += 7;
    run(&trial, 7);
    assert_true(trial.fastest == 0 && stats(&trial).silence_s == 0);
    prediction_set_paused(trial.driver->prediction, false);
    run(&trial, 0.1);
    assert_true(trial.fastest < 1.5);
    assert_near(run(&trial, 2), 0, 0);
    assert_near(trial.slowest, 1, 0.05);
    assert_near(trial.fastest, 1, 0.05);
    virtual_race_free(trial.race);
}

TEST(when_the_server_loses_time_the_client_waits_and_never_goes_back) {
    Trial trial;
    start(&trial, LINK_LAN, 144);
    trial.race->step_s += 2;
    run(&trial, 7);
    assert_true(trial.slowest >= 0);
    assert_near(stats(&trial).lead_s, 0, 3 * TICK_S);
    virtual_race_free(trial.race);
}

TEST(the_clock_stands_while_the_server_holds_the_grid) {
    TickClock clock = {0};
    for (int second = 0; second < 5; second++)
        assert_true(tick_clock_advance(&clock, second, 0) == 0);
    assert_near(tick_clock_advance(&clock, 5, 1), 1, 0);
    assert_near(tick_clock_advance(&clock, 5.1, 6), 7, 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(inputs_are_just_in_time_by_the_green_light_at_any_frame_rate_and_latency),
        cmocka_unit_test(jitter_and_loss_are_allowed_for_and_do_not_shake_the_clock),
        cmocka_unit_test(a_client_whose_clock_runs_fast_or_slow_keeps_its_lead),
        cmocka_unit_test(the_lead_follows_the_latency_up_quickly_and_down_in_time),
        cmocka_unit_test(one_stall_of_the_game_does_not_lengthen_the_lead),
        cmocka_unit_test(a_pause_stops_the_picture_and_it_goes_on_from_there),
        cmocka_unit_test(when_the_server_loses_time_the_client_waits_and_never_goes_back),
        cmocka_unit_test(the_clock_stands_while_the_server_holds_the_grid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
