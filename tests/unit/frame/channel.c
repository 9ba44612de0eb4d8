#include "common/frame/channel.h"
#include "tests/support/test.h"

TEST(every_channel_is_described_once) {
    for (int id = 0; id < CHANNEL_COUNT; id++) {
        const Channel *channel = &channels[id];
        require(channel->name && channel->resolution > 0 && channel->min < channel->max);
        assert_true(id < CHANNEL_RPM ? channel->period == 1
                                     : channel->period % CHANNEL_SLOW_PERIOD == 0);
        for (int other = 0; other < id; other++)
            assert_string_not_equal(channel->name, channels[other].name);
    }
}

static int32_t parabola(int tick) {
    return 70000 - 211 * tick + 3 * tick * tick;
}

TEST(a_quadratic_predictor_continues_a_parabola_exactly) {
    for (int spacing = 1; spacing <= 6; spacing++)
        for (int ahead = 1; ahead <= 20; ahead++) {
            int32_t past[] = {parabola(0), parabola(-spacing), parabola(-2 * spacing)};
            assert_int_equal(channel_predict(&channels[CHANNEL_X], past, 3, spacing, ahead),
                             parabola(ahead));
        }
}

TEST(a_predictor_makes_do_with_what_is_known) {
    const int32_t past[] = {100, 90, 0};
    assert_int_equal(channel_predict(&channels[CHANNEL_X], past, 2, 2, 1), 105);
    assert_int_equal(channel_predict(&channels[CHANNEL_X], past, 1, 2, 1), 100);
    assert_int_equal(channel_predict(&channels[CHANNEL_X], past, 0, 2, 1), 0);
    assert_int_equal(channel_predict(&channels[CHANNEL_PLACE], past, 0, 2, 1), 1);
}

TEST(angles_go_the_short_way_round_and_other_channels_stop) {
    const Channel *yaw = &channels[CHANNEL_YAW];
    assert_int_equal(channel_difference(yaw, -1795, 1795), 10);
    assert_int_equal(channel_predict(yaw, (int32_t[]){1795, 1785, 1775}, 3, 1, 1), -1795);
    assert_int_equal(channel_limit(yaw, -1801 - 3 * 3600), 1799);
    assert_int_equal(channel_limit(&channels[CHANNEL_BRAKE], INT64_C(1) << 40), 63);
    assert_int_equal(channel_limit(&channels[CHANNEL_BRAKE], -1), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_channel_is_described_once),
        cmocka_unit_test(a_quadratic_predictor_continues_a_parabola_exactly),
        cmocka_unit_test(a_predictor_makes_do_with_what_is_known),
        cmocka_unit_test(angles_go_the_short_way_round_and_other_channels_stop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
