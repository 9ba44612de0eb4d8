#include "client/telemetry/sample.h"
#include "tests/support/bench.h"
#include "tests/support/recordings.h"
#include "tests/support/test.h"

enum { MOST_TICKS = 120 * TICK_HZ };

static RaceCar truth[MOST_TICKS];

static void keep_truth(const Race *race, CarInput *inputs) {
    (void)inputs;
    require(race->tick < MOST_TICKS);
    truth[race->tick] = race->cars[0];
}

/* In the car's axes, over the 100 ms about the tick: positions cannot show a quicker change. */
static Vec3 true_acceleration_g(int32_t tick) {
    Vec3 change = vec3_sub(truth[tick + 3].state.velocity, truth[tick - 3].state.velocity);
    return quat_apply(quat_inverse(truth[tick].state.orientation),
                      vec3_scale(change, 10 / GRAVITY));
}

static void check_lap(BotRaceOptions options) {
    static double speed_errors[MOST_TICKS], g_errors[MOST_TICKS];
    Take take = take_race(bot_race_create(options), keep_truth);
    Recording *recording = agreement_open(take_save(&take, "lap.chr").text);
    FrameSpot spot = {0};
    int count = 0;
    float most_g = 0;
    for (int32_t tick = RACE_COUNTDOWN_TICKS; tick < take.frames.count - 6; tick++, count++) {
        require(frame_spot_find(recording, tick, &spot));
        Sample sample = sample_take(&spot, &take.race->setup, 0);
        Vec3 g = true_acceleration_g(tick);
        speed_errors[count] =
            3.6 * fabsf(sample.speed_mps - vec3_length(truth[tick].state.velocity));
        g_errors[count] = maxf(fabsf(sample.accel_long_g - g.x), fabsf(sample.accel_lat_g - g.y));
        most_g = maxf(most_g, fabsf(g.y));
        assert_near(sample.distance_m, truth[tick].progress.lap_distance_m, 0.05);
    }
    assert_true(most_g > 0.8f);
    assert_near(bench_percentile(speed_errors, count, 1), 0, 0.5);
    assert_near(bench_percentile(g_errors, count, 0.99), 0, 0.1);
    assert_near(bench_percentile(g_errors, count, 1), 0, 0.2);
    recording_free(recording);
    take_free(&take);
}

TEST(speed_acceleration_and_distance_match_the_simulation) {
    check_lap((BotRaceOptions){.track = "lakeside"});
}

TEST(they_do_so_for_a_driver_who_stamps_on_keys) {
    check_lap((BotRaceOptions){.track = "harbour", .keys = 1});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(speed_acceleration_and_distance_match_the_simulation),
        cmocka_unit_test(they_do_so_for_a_driver_who_stamps_on_keys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
