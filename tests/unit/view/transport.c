#include "client/view/transport.h"

#include "tests/support/test.h"

static Transport minute(bool growing) {
    Transport transport = {0};
    transport_set_span(&transport, -3, 60, growing);
    transport_seek(&transport, 20);
    return transport;
}

TEST(speed_runs_from_a_tenth_to_sixteen_times_in_either_direction) {
    Transport transport = minute(false);
    transport_change_speed(&transport, -99);
    transport_advance(&transport, 1);
    assert_near(transport.time_s, 20.1, 1e-9);
    transport_change_speed(&transport, 99);
    transport_advance(&transport, 1);
    assert_near(transport.time_s, 36.1, 1e-9);
    transport_reverse(&transport);
    transport_advance(&transport, 0.5);
    assert_near(transport.time_s, 28.1, 1e-9);
}

TEST(a_step_pauses_exactly_on_the_next_frame) {
    Transport transport = minute(false);
    transport_seek(&transport, 20.004);
    for (int i = 0; i < 600; i++)
        transport_step(&transport, 1);
    transport_advance(&transport, 5);
    assert_near(transport.time_s, 30, 1e-9);
    transport_step(&transport, -1);
    assert_near(transport.time_s, 30 - 1.0 / 60, 1e-9);
}

TEST(it_stops_at_either_end_and_playing_then_starts_again) {
    Transport transport = minute(false);
    transport_advance(&transport, 100);
    assert_true(transport.paused && transport.time_s == 60 && !transport.live);
    transport_toggle(&transport);
    transport_advance(&transport, 1);
    assert_near(transport.time_s, -2, 1e-9);
    transport_reverse(&transport);
    transport_advance(&transport, 5);
    assert_true(transport.paused && transport.time_s == -3);
    transport_toggle(&transport);
    transport_advance(&transport, 2);
    assert_near(transport.time_s, -1, 1e-9);
}

TEST(a_rewound_race_stays_behind_until_it_is_sent_back_to_live) {
    Transport transport = minute(true);
    transport_go_to_end(&transport);
    assert_true(transport.live);
    transport_seek(&transport, 10);
    transport_change_speed(&transport, -1);
    transport_set_span(&transport, -3, 70, true);
    transport_advance(&transport, 10);
    assert_near(transport.time_s, 15, 1e-9);
    transport_reverse(&transport);
    transport_go_to_end(&transport);
    assert_true(transport.live && !transport.reverse && transport_speed(&transport) == 1);
    assert_near(transport.time_s, 70, 1);
}

TEST(catching_up_turns_live_and_live_keeps_up) {
    Transport transport = minute(true);
    transport_change_speed(&transport, 4);
    transport_advance(&transport, 3);
    assert_true(transport.live && transport_speed(&transport) == 1);
    transport_set_span(&transport, -3, 90, true);
    transport_advance(&transport, 0.02);
    assert_near(transport.time_s, 90, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(speed_runs_from_a_tenth_to_sixteen_times_in_either_direction),
        cmocka_unit_test(a_step_pauses_exactly_on_the_next_frame),
        cmocka_unit_test(it_stops_at_either_end_and_playing_then_starts_again),
        cmocka_unit_test(a_rewound_race_stays_behind_until_it_is_sent_back_to_live),
        cmocka_unit_test(catching_up_turns_live_and_live_keeps_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
