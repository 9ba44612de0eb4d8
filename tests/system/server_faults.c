/* Signals, crashes and a full disk, with a real server and a link in this process. */
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "client/link/child_server.h"
#include "client/link/link.h"
#include "common/base/clock.h"
#include "tests/support/agreement.h"
#include "tests/support/process.h"
#include "tests/support/test.h"
#include "tests/support/tracks.h"

/* Polls the link in real time until the condition holds. */
#define UNTIL(link, condition)                                                                     \
    for (double since_s = clock_now_s(); link_poll(link, clock_now_s()), !(condition);)            \
    nap(since_s)

static void nap(double since_s) {
    require(clock_now_s() < since_s + PROCESS_PATIENCE_S);
    clock_sleep_until(clock_now_s() + 0.01);
}

static int seen_tick(const Link *link) {
    return link_race(link) ? recording_last_tick(link_race(link)->recording) : -1;
}

static Link *open_link(LinkOptions options) {
    Error error;
    Link *link = link_open(&options, clock_now_s(), &error);
    assert_ok(link, error);
    return link;
}

static Process *start_server(const char *folder) {
    return process_start(ARGUMENTS("chicane-server", "--bind", "127.0.0.1", "--port", "0", "--json",
                                   "--track", test_track_short_file().text, "--players", "1",
                                   "--bots", "1", "--record-dir", test_path(folder).text));
}

TEST(a_signal_tells_the_clients_and_closes_the_recording) {
    const int signals[] = {SIGINT, SIGTERM};
    for (int i = 0; i < COUNT_OF(signals); i++) {
        Process *server = start_server(strsignal(signals[i]));
        Link *link = open_link((LinkOptions){process_address(server)});
        UNTIL(link, seen_tick(link) > 10);
        process_signal(server, signals[i]);
        UNTIL(link, link_state(link) != LINK_JOINED);
        assert_int_equal(link_state(link), LINK_ENDED);
        process_expect(server, 0);
        Recording *recording = agreement_open_only(test_path(strsignal(signals[i])).text);
        assert_int_equal(recording_last_tick(recording),
                         member_number(process_await(server, "stats"), "ticks"));
        agreement_check_verifies(recording);
        recording_free(recording);
        link_close(link);
        process_free(server);
    }
}

TEST(a_killed_server_loses_under_two_seconds_and_its_client_says_so) {
    Process *server = start_server("killed");
    Link *link = open_link((LinkOptions){process_address(server)});
    UNTIL(link, seen_tick(link) > 3 * TICK_HZ);
    process_signal(server, SIGKILL);
    process_wait(server);
    for (double later_s = clock_now_s(); link_poll(link, later_s) != LINK_FAILED;)
        later_s += 0.05;
    assert_contains(link_reason(link), "vanished");
    Recording *recording = agreement_open_only(test_path("killed").text);
    assert_true(recording_last_tick(recording) >= seen_tick(link) - 2 * TICK_HZ);
    recording_free(recording);
    link_close(link);
    process_free(server);
}

TEST(a_game_that_crashes_rejoins_the_same_car) {
    Process *server = start_server("crash");
    LinkOptions options = {process_address(server), "Ana", .remember = true};
    pid_t crasher = fork();
    if (crasher == 0) {
        Link *doomed = open_link(options);
        UNTIL(doomed, seen_tick(doomed) > 10);
        raise(SIGKILL);
    }
    waitpid(crasher, NULL, 0);
    Link *link = open_link(options);
    UNTIL(link, link_prediction(link));
    assert_string_equal(link_name(link), "Ana");
    assert_int_equal(link_race(link)->own_car, 1);
    UNTIL(link, seen_tick(link) >= 0);
    assert_true(recording_first_tick(link_race(link)->recording) > 10);
    link_close(link);
    process_free(server);
}

TEST(a_full_disk_is_reported_and_the_race_goes_on) {
    Process *server = start_server("full");
    const char *address = process_address(server);
    require(prlimit(process_id(server), RLIMIT_FSIZE, &(struct rlimit){4096, 4096}, NULL) == 0);
    Link *link = open_link((LinkOptions){address});
    UNTIL(link, strstr(process_errors(server), ".chr"));
    int tick = seen_tick(link);
    UNTIL(link, seen_tick(link) > tick + TICK_HZ / 2);
    process_send(server, "end");
    UNTIL(link, link_race(link)->over);
    assert_true(recording_is_complete(link_race(link)->recording));
    link_close(link);
    process_send(server, "quit");
    process_expect(server, 1);
    process_free(server);
}

static ChildServer *start_child(const char *track, const char *password) {
    Arena arena = {0};
    RaceOptions race;
    properties_init(&race_options_type, &race, &arena);
    race.tracks = (TextList){&track, 1};
    race.bots = 2;
    Error error;
    ChildServer *child = child_server_start(&(ChildOptions){&race, .password = password}, &error);
    assert_ok(child, error);
    arena_free(&arena);
    for (double since_s = clock_now_s(); child_server_poll(child) == CHILD_STARTING;)
        nap(since_s);
    return child;
}

TEST(a_child_server_takes_commands_and_ends_with_its_pipe) {
    ChildServer *child = start_child(test_track_short_file().text, "secret");
    Link *link = open_link((LinkOptions){child_server_address(child)});
    UNTIL(link, link_state(link) == LINK_FAILED);
    assert_contains(link_reason(link), "needs a password");
    link_close(link);
    link = open_link((LinkOptions){child_server_address(child), .password = "secret"});
    UNTIL(link, seen_tick(link) > 10);
    assert_int_equal(link_race(link)->setup->car_count, 3);
    child_server_command(child, "kick %s", "Nobody\nquit");
    child_server_command(child, "pause");
    UNTIL(link, link_lobby(link)->paused);
    assert_int_equal(child_server_poll(child), CHILD_LISTENING);
    assert_contains(child_server_take_error(child), "Nobodyquit");
    assert_null(child_server_take_error(child));
    Path path = path_format("%s", child_server_recording(child));
    child_server_stop(child);
    UNTIL(link, link_state(link) != LINK_JOINED);
    assert_int_equal(link_state(link), LINK_ENDED);
    Recording *recording = agreement_open(path.text);
    assert_true(!recording_is_complete(recording) && recording_last_tick(recording) > 10);
    recording_free(recording);
    link_close(link);

    child = start_child("nowhere", NULL);
    assert_int_equal(child_server_poll(child), CHILD_ENDED);
    assert_contains(child_server_take_error(child), "nowhere");
    child_server_stop(child);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_signal_tells_the_clients_and_closes_the_recording),
        cmocka_unit_test(a_killed_server_loses_under_two_seconds_and_its_client_says_so),
        cmocka_unit_test(a_game_that_crashes_rejoins_the_same_car),
        cmocka_unit_test(a_full_disk_is_reported_and_the_race_goes_on),
        cmocka_unit_test(a_child_server_takes_commands_and_ends_with_its_pipe),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
