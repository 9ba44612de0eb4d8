/* chicane-server's command line, its configuration file, and what it makes of bad ones. */
#include <glob.h>
#include <signal.h>

#include "tests/support/agreement.h"
#include "tests/support/process.h"
#include "tests/support/test.h"
#include "tests/support/tracks.h"

#define SERVER(...) ARGUMENTS("chicane-server", "--bind", "127.0.0.1", __VA_ARGS__)

static void expect_complaint(int status, const char *const *arguments, const char *complaint) {
    Process *server = process_run(status, arguments);
    assert_contains(process_errors(server), complaint);
    assert_string_equal(process_output(server), "");
    process_free(server);
}

TEST(wrong_usage_is_status_two) {
    expect_complaint(2, SERVER("--bots", "65"), "64");
    expect_complaint(2, SERVER("--bots", "60", "--players", "5"), "limit of 64 cars");
    expect_complaint(2, SERVER("--weather", "snow"), "wet");
    expect_complaint(2, SERVER("lakeside"), "unexpected argument");
    expect_complaint(2, SERVER("--fast", "--mode", "trial"), "--time-limit");
}

TEST(bad_input_is_status_one_and_names_the_cause) {
    Path broken = test_write("broken.scene", "Track {\n    Width wide\n}\n");
    Path config = test_write("bad.scene", "Server { Prot 1 }\n");
    Path under_a_file = path_join(broken.text, "races");
    expect_complaint(1, SERVER("--port", "0", "--track", "missing.csv"), "missing.csv");
    expect_complaint(1, SERVER("--fast", "--track", "lakeside", "--track", broken.text),
                     "broken.scene:2");
    expect_complaint(1, SERVER("--fast", "--car", "lorry"), "lorry");
    expect_complaint(1, SERVER("--config", config.text), "\"Port\"");
    expect_complaint(1, SERVER("--fast", "--record-dir", under_a_file.text), "cannot record");
    expect_complaint(1, SERVER("--port", "0", "--solo", "--resume", broken.text), "broken.scene");
}

TEST(a_port_in_use_and_an_empty_address_are_reported) {
    Process *first = process_start(SERVER("--port", "0", "--json"));
    const char *address = process_address(first);
    expect_complaint(1, SERVER("--port", strchr(address, ':') + 1), "already in use");
    process_signal(first, SIGSTOP); /* keeps the port from going to another test */
    expect_complaint(1, ARGUMENTS("chicane-bot", address), "no server answers");
    process_free(first);
}

static json_t *first_standings(Process *server) {
    return json_object_get(process_await(server, "results"), "standings");
}

TEST(a_seed_repeats_a_fast_race_and_options_win_over_the_file) {
    Path track = test_track_short_file();
    Path config =
        test_write("party.scene", "Server { Record off }\n"
                                  "Race { Track \"short.scene\" Bots 3 Laps 5 Seed 7 }\n");
    Process *runs[] = {
        process_run(0, SERVER("--fast", "--json", "--config", config.text, "--laps", "1")),
        process_run(0, SERVER("--fast", "--json", "--no-record", "--track", track.text, "--bots",
                              "3", "--laps", "1", "--seed", "7")),
        process_run(0, SERVER("--fast", "--json", "--config", config.text, "--laps=1", "--seed=8")),
    };
    json_t *standings = first_standings(runs[0]);
    assert_int_equal(json_array_size(standings), 3);
    assert_true(json_equal(standings, first_standings(runs[1])));
    assert_false(json_equal(standings, first_standings(runs[2])));
    assert_contains(process_output(runs[0]), "\"recording\":null");
    assert_null(strstr(process_output(runs[0]), "listening"));
    for (int i = 0; i < COUNT_OF(runs); i++)
        process_free(runs[i]);
}

TEST(races_in_the_same_second_each_keep_their_recording) {
    Path folder = test_path("many"), track = test_track_short_file();
    Process *server =
        process_run(0, SERVER("--fast", "--races", "5", "--bots", "2", "--time-limit", "2.5",
                              "--track", track.text, "--record-dir", folder.text));
    assert_contains(process_output(server), "Short: race results");
    glob_t found;
    require(glob(path_join(folder.text, "*.chr").text, 0, NULL, &found) == 0);
    assert_int_equal(found.gl_pathc, 5);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        Recording *recording = agreement_open(found.gl_pathv[i]);
        assert_true(recording_is_complete(recording));
        assert_int_equal(recording_last_tick(recording), 180 + 150);
        recording_free(recording);
    }
    globfree(&found);
    process_free(server);
}

TEST(a_file_can_name_the_server) {
    Path config = test_write("named.scene", "Server { Name \"Friday night\" }\n");
    Process *server = process_start(SERVER("--port", "0", "--config", config.text));
    process_await_text(server, "Friday night is listening");
    process_free(server);
}

TEST(each_limit_holds_from_both_sides) {
    Buffer name = {0};
    for (int i = 0; i < LIMIT_NAME_CHARS; i++)
        buffer_printf(&name, "山");
    process_free(process_run(0, SERVER("--fast", "--no-record", "--time-limit=0.1", "--bots=64",
                                       "--max-spectators=1000", "--name", buffer_text(&name))));
    buffer_printf(&name, "x");
    expect_complaint(2, SERVER("--name", buffer_text(&name)), "limit of 32");
    expect_complaint(2, SERVER("--max-spectators=1001"), "0 to 1000");
    expect_complaint(2, SERVER("--time-limit=86401"), "0 to 86400 s");
    expect_complaint(2, SERVER("--time-limit=nan"), "not a number");
    buffer_free(&name);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wrong_usage_is_status_two),
        cmocka_unit_test(bad_input_is_status_one_and_names_the_cause),
        cmocka_unit_test(a_port_in_use_and_an_empty_address_are_reported),
        cmocka_unit_test(a_seed_repeats_a_fast_race_and_options_win_over_the_file),
        cmocka_unit_test(a_file_can_name_the_server),
        cmocka_unit_test(races_in_the_same_second_each_keep_their_recording),
        cmocka_unit_test(each_limit_holds_from_both_sides),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
