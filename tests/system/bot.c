/* chicane-bot, against a real server. */
#include <signal.h>
#include <unistd.h>

#include "common/base/file.h"
#include "tests/support/relayed_race.h"
#include "tests/support/test.h"
#include "tests/support/tracks.h"

TEST(bots_race_through_a_bad_link_and_trace_what_the_server_ran) {
    enum { DRIVERS = 4, SECONDS = 4 };
    Path track = test_track_short_file();
    RelayedRace race =
        relayed_race_start((RelayedRaceOptions){track.text, DRIVERS, SECONDS, LINK_BAD});
    relayed_race_finish(&race);
    assert_contains(process_output(race.traced), "2 of 2 stayed to the end");

    int32_t last_tick = recording_last_tick(race.recording);
    int part_throttle[DRIVERS] = {0}, full_throttle[DRIVERS] = {0};
    for (int32_t tick = 0; tick <= last_tick; tick++) {
        for (int car = 0; car < DRIVERS; car++) {
            int throttle = frame_input(recording_frame(race.recording, tick), car).throttle;
            full_throttle[car] += throttle == PEDAL_MAX;
            part_throttle[car] += throttle > 0 && throttle < PEDAL_MAX;
        }
    }
    for (int car = 0; car < DRIVERS; car++)
        assert_true(full_throttle[car] > 0);
    assert_int_equal(part_throttle[0] + part_throttle[1], 0);

    /* Only that these are the same cars at the same times: accuracy is for the benchmarks. */
    Tracking tracking = relayed_race_tracking(&race);
    assert_true(tracking.drawn.count > 0 && tracking.drawn.count % DRIVERS == 0);
    assert_near(tracking.drawn.items[0].tick, round(tracking.drawn.items[0].tick), 0.001);
    assert_near(tracking_errors(&tracking).own_m, 0, 10);
    tracking_free(&tracking);
    relayed_race_free(&race);
}

static Process *start_server(const char *password) {
    Path track = test_track_short_file();
    return process_start(ARGUMENTS("chicane-server", "--bind", "127.0.0.1", "--port", "0", "--json",
                                   "--no-record", "--track", track.text, "--bots", "2", "--players",
                                   "1", "--password", password, "--time-limit", "1", "--races",
                                   "1"));
}

TEST(the_first_watcher_records_and_traces_and_names_stay_text) {
    enum { WATCHERS = 20 };
    Process *server = start_server("secret");
    const char *address = process_address(server);
    Path folder = test_path("watched"), trace = test_path("watched.csv");
    Process *watchers =
        process_start(ARGUMENTS("chicane-bot", address, "--watch", "--count", "20", "--password",
                                "secret", "--record-dir", folder.text, "--trace", trace.text));
    for (int i = 0; i < WATCHERS; i++)
        assert_string_equal(member_text(process_await(server, "joined"), "role"), "spectator");
    process_free(process_run(
        0, ARGUMENTS("chicane-bot", address, "--password", "secret", "--name", "=1,\"2\"")));
    process_expect(watchers, 0);
    process_expect(server, 0);

    Process *listing = process_run(0, ARGUMENTS("find", folder.text, "-type", "f", "-printf", "."));
    assert_string_equal(process_output(listing), ".");
    Buffer rows = {0};
    Error error;
    assert_ok(file_read(trace.text, SIZE_MAX, &rows, &error), error);
    assert_contains(buffer_text(&rows), ",\"'=1,\"\"2\"\"\",");
    buffer_free(&rows);
    process_free(listing);
    process_free(watchers);
    process_free(server);
}

static void assert_refused(int status, const char *const *arguments, const char *reason) {
    Process *bot = process_run(status, arguments);
    assert_contains(process_errors(bot), reason);
    assert_string_equal(process_output(bot), "");
    process_free(bot);
}

TEST(a_refusal_gives_the_reason_and_leaves_no_trace_file) {
    Process *server = start_server("secret");
    const char *address = process_address(server);
    Path trace = test_path("refused.csv"), nowhere = test_path("missing/trace.csv");
    assert_refused(1,
                   ARGUMENTS("chicane-bot", address, "--count", "5", "--password", "guess",
                             "--trace", trace.text),
                   "password");
    assert_int_not_equal(access(trace.text, F_OK), 0);
    assert_refused(1, ARGUMENTS("chicane-bot", address, "--trace", nowhere.text), nowhere.text);
    assert_refused(2, ARGUMENTS("chicane-bot"), "HOST");
    assert_refused(2, ARGUMENTS("chicane-bot", address, "--count", "65"), "64");
    assert_refused(2, ARGUMENTS("chicane-bot", address, "--watch", "--count", "1001"), "1000");
    process_free(server);
}

TEST(an_interrupted_bot_says_goodbye) {
    Process *server = start_server("");
    Process *bot = process_start(
        ARGUMENTS("chicane-bot", process_address(server), "--watch", "--name", "Ana"));
    process_await(server, "joined");
    process_signal(bot, SIGINT);
    process_expect(bot, 0);
    assert_string_equal(member_text(process_await(server, "left"), "name"), "Ana");
    process_free(bot);
    process_free(server);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bots_race_through_a_bad_link_and_trace_what_the_server_ran),
        cmocka_unit_test(the_first_watcher_records_and_traces_and_names_stay_text),
        cmocka_unit_test(a_refusal_gives_the_reason_and_leaves_no_trace_file),
        cmocka_unit_test(an_interrupted_bot_says_goodbye),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
