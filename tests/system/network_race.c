/* One race from end to end, with real processes and sockets, and in real time. */
#include "tests/support/agreement.h"
#include "tests/support/process.h"
#include "tests/support/test.h"
#include "tests/support/tracks.h"

static void check_events(Process *server) {
    json_t *green = process_await(server, "green"), *results = process_await(server, "results");
    json_t *stats = process_await(server, "stats");
    assert_string_equal(member_text(green, "track"), "Short");
    assert_int_equal(member_number(green, "cars"), 4);
    assert_near(member_number(stats, "ticks"), (member_number(results, "race_s") + 3) * 60, 1);
    json_t *standings = json_object_get(results, "standings");
    assert_int_equal(json_array_size(standings), 4);
    for (size_t i = 0; i < json_array_size(standings); i++)
        assert_int_equal(member_number(json_array_get(standings, i), "laps"), 1);
}

TEST(server_driver_and_spectator_record_the_same_lap) {
    Path track = test_track_short_file();
    Path folders[] = {test_path("server"), test_path("driver"), test_path("spectator")};
    Process *server = process_start(
        ARGUMENTS("chicane-server", "--bind", "127.0.0.1", "--port", "0", "--track", track.text,
                  "--players", "3", "--bots", "1", "--laps", "1", "--races", "1", "--password",
                  "open", "--record-dir", folders[0].text, "--json"));
    process_close_input(server); /* a dedicated server carries on without a console */
    const char *address = process_address(server);
    Process *spectator = process_start(ARGUMENTS("chicane-bot", address, "--watch", "--password",
                                                 "open", "--record-dir", folders[2].text));
    assert_string_equal(member_text(process_await(server, "joined"), "role"), "spectator");
    Process *driver = process_start(ARGUMENTS("chicane-bot", address, "--name", "Ana", "--password",
                                              "open", "--record-dir", folders[1].text));
    Process *rivals =
        process_start(ARGUMENTS("chicane-bot", address, "--count", "2", "--password", "open"));
    Process *all[] = {server, driver, spectator, rivals};
    for (int i = 0; i < COUNT_OF(all); i++)
        process_expect(all[i], 0);
    check_events(server);

    json_t *laps = process_events(server, "lap");
    Recording *servers = agreement_open_only(folders[0].text);
    agreement_check_laps(servers, laps);
    agreement_check_verifies(servers);
    for (int i = 1; i < COUNT_OF(folders); i++) {
        Recording *clients = agreement_open_only(folders[i].text);
        agreement_check_laps(clients, laps);
        assert_true(agreement_check_frames(servers, clients) > recording_last_tick(servers) / 2);
        recording_free(clients);
    }
    recording_free(servers);
    json_decref(laps);
    for (int i = 0; i < COUNT_OF(all); i++)
        process_free(all[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(server_driver_and_spectator_record_the_same_lap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
