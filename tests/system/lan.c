/* A LAN of the test's own: discovery over two cables, and a race through loss and a long cut. */
#include "common/base/clock.h"
#include "common/net/discovery.h"
#include "tests/support/agreement.h"
#include "tests/support/namespace.h"
#include "tests/support/process.h"
#include "tests/support/test.h"

enum { CUT_S = 15 };

static const char oval[] = "Track { Name \"Oval\"  Width 14  Dressing off  Terrain { Relief 0 }\n"
                           "    Point \"120 0 0 34\"  Point \"120 80 0 34\"\n"
                           "    Point \"0 80 0 34\"  Point \"0 0 0 34\"\n"
                           "}\n";

static int hosts_side, players_side;

static void await_servers(Browser *browser, int wanted) {
    int count = -1;
    for (int round = 0; count != wanted; round++) {
        require(round < 2 * PROCESS_PATIENCE_S);
        browser_search(browser, 0.5);
        browser_servers(browser, &count);
    }
}

static Process *start_server(const char *name, const char *bind) {
    namespace_enter(hosts_side);
    Process *server = process_start(
        ARGUMENTS("chicane-server", "--name", name, "--bind", bind, "--port", "0", "--json",
                  "--track", test_write("oval.scene", oval).text, "--players", "1", "--laps", "1",
                  "--races", "1", "--record-dir", test_path(name).text));
    process_address(server);
    namespace_enter(players_side);
    return server;
}

static Browser *open_browser(void) {
    Error error;
    Browser *browser = browser_open(&error);
    assert_ok(browser, error);
    return browser;
}

TEST(each_server_is_listed_once_unless_it_keeps_to_loopback) {
    Process *servers[] = {start_server("Both cables", "0.0.0.0"),
                          start_server("Second cable", "10.0.2.1"),
                          start_server("Private", "127.0.0.1")};
    for (int side = 0; side < 2; side++) {
        namespace_enter(side ? players_side : hosts_side);
        Browser *browser = open_browser();
        await_servers(browser, 2);
        browser_search(browser, 0.5);
        int count;
        const ListedServer *listed = browser_servers(browser, &count);
        assert_int_equal(count, 2);
        assert_string_equal(listed[0].advert.name, "Both cables");
        assert_string_equal(listed[0].advert.track, "Oval");
        assert_true(listed[0].compatible && listed[0].ping_ms > 0 && listed[0].ping_ms < 9999);
        assert_contains(listed[1].address, "10.0.2.1:");
        browser_close(browser);
    }
    for (int i = 0; i < COUNT_OF(servers); i++)
        process_free(servers[i]);
}

/* Debian gives a machine's own name this address, and the answers come from 127.0.0.1. */
TEST(a_server_can_be_joined_by_an_address_that_it_does_not_answer_from) {
    Process *server = start_server("Aliased", "0.0.0.0");
    namespace_enter(hosts_side);
    Path address = path_format("127.0.1.1%s", strchr(process_address(server), ':'));
    Process *bot = process_start(ARGUMENTS("chicane-bot", address.text));
    process_await(server, "joined");
    process_free(bot);
    process_free(server);
}

static void lose_one_packet_in_twenty(int side) {
    namespace_enter(side);
    namespace_run("nft 'add table ip loss; "
                  "add chain ip loss arriving { type filter hook input priority 0; }; "
                  "add rule ip loss arriving numgen random mod 20 == 0 drop'");
}

TEST(a_driver_races_through_loss_and_a_cut_and_finishes_in_the_same_car) {
    Process *server = start_server("Lossy", "0.0.0.0");
    Browser *browser = open_browser();
    await_servers(browser, 1);
    lose_one_packet_in_twenty(hosts_side);
    lose_one_packet_in_twenty(players_side);
    Path folder = test_path("driver");
    Process *bot =
        process_start(ARGUMENTS("chicane-bot", browser_servers(browser, &(int){0})->address,
                                "--name", "Ana", "--record-dir", folder.text));
    process_await(server, "green");
    clock_sleep_until(clock_now_s() + 2);
    namespace_run("ip link set lan1 down && ip link set lan2 down");
    double cut_s = clock_now_s();
    process_await(server, "left");
    clock_sleep_until(cut_s + CUT_S);
    namespace_run("ip link set lan1 up && ip link set lan2 up");

    assert_string_equal(member_text(process_await(server, "joined"), "name"), "Ana");
    json_t *results = process_await(server, "results");
    json_t *standing = json_array_get(json_object_get(results, "standings"), 0);
    assert_true(json_is_true(json_object_get(standing, "finished")));
    assert_true(member_number(standing, "time_ms") > CUT_S * 1000);
    process_expect(bot, 0);
    process_expect(server, 0);
    json_t *laps = process_events(server, "lap");
    Recording *recording = agreement_open_only(folder.text);
    agreement_check_laps(recording, laps);
    agreement_check_verifies(recording); /* the holes are gone */
    recording_free(recording);
    json_decref(laps);
    browser_close(browser);
    process_free(bot);
    process_free(server);
}

int main(void) {
    if ((hosts_side = namespace_create()) < 0 || (players_side = namespace_create()) < 0)
        return EXIT_SKIPPED;
    namespace_connect(hosts_side, players_side, 1);
    namespace_connect(hosts_side, players_side, 2);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_server_is_listed_once_unless_it_keeps_to_loopback),
        cmocka_unit_test(a_server_can_be_joined_by_an_address_that_it_does_not_answer_from),
        cmocka_unit_test(a_driver_races_through_loss_and_a_cut_and_finishes_in_the_same_car),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
