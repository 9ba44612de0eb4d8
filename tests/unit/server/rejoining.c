/* Drivers who drop out, crash, leave or come late, and a server that vanishes. */
#include <unistd.h>

#include "client/link/ticket.h"
#include "tests/support/agreement.h"
#include "tests/support/party.h"
#include "tests/support/test.h"

static uint32_t status_of(const Party *party, int car) {
    return party->server->meeting.heat->race->cars[car].progress.status;
}

TEST(a_driver_who_is_cut_off_gets_the_same_car_back_and_then_the_whole_recording) {
    Party *party = party_start(ARGUMENTS("--players=1", "--laps=2", "--races=1"));
    Path folder = test_path("cut-off");
    Link *link = party_join(
        party, (LinkOptions){.name = "Ana", .autopilot = true, .record_dir = folder.text});
    PARTY_UNTIL(party, party_count(party, "lap") == 1);
    party->asleep = link;
    PARTY_UNTIL(party, party_count(party, "left") == 1);
    party_run(party, 15);
    assert_true(status_of(party, 0) & STATUS_GHOST);
    assert_true(vec3_length(party->server->meeting.heat->race->cars[0].state.velocity) < 0.5f);
    party->asleep = NULL;
    PARTY_UNTIL(party, link_state(link) == LINK_ENDED);

    assert_int_equal(party_count(party, "joined"), 2);
    assert_int_equal(link_race(link)->serial, 1);
    json_t *laps = party_events(party, "lap"), *results = party_events(party, "results");
    assert_int_equal(json_array_size(laps), 2);
    agreement_check_laps(link_race(link)->recording, laps);
    Recording *own = agreement_open_only(folder.text);
    Recording *servers = agreement_open(member_text(json_array_get(results, 0), "recording"));
    assert_int_equal(agreement_check_frames(servers, own), recording_last_tick(servers) + 1);
    agreement_check_verifies(own);
    recording_free(own);
    recording_free(servers);
    json_decref(laps);
    json_decref(results);
    party_free(party);
}

TEST(a_name_alone_does_not_claim_a_waiting_car_which_retires_in_the_end) {
    Party *party = party_start(ARGUMENTS("--no-record", "--players=1", "--laps=99"));
    party->asleep = party_driver(party, "Ana");
    PARTY_UNTIL(party, party_count(party, "left") == 1);
    Link *impostor = party_driver(party, "Ana");
    PARTY_UNTIL(party, link_race(impostor));
    assert_string_equal(link_name(impostor), "Ana 2");
    assert_int_equal(link_race(impostor)->own_car, -1);
    assert_true(link_lobby(impostor)->players[0].away);
    party_run(party, 150);
    assert_false(status_of(party, 0) & STATUS_RETIRED);
    PARTY_UNTIL(party, party_count(party, "results") == 1);
    party_free(party);
}

TEST(a_ticket_outlives_a_crash_but_is_not_shared_with_a_running_game) {
    test_path("");
    Address server = {1, 2};
    const uint8_t token[SECRET_BYTES] = {7, 7, 7}, none[SECRET_BYTES] = {0};
    Ticket first = ticket_open(server, "../Ana");
    ticket_store(&first, token);
    Ticket second = ticket_open(server, "../Ana");
    assert_memory_equal(second.token, none, SECRET_BYTES);
    ticket_close(&second, false);
    close(first.file);
    Ticket elsewhere = ticket_open((Address){1, 3}, "../Ana"),
           again = ticket_open(server, "../Ana");
    assert_memory_equal(elsewhere.token, none, SECRET_BYTES);
    assert_memory_equal(again.token, token, SECRET_BYTES);
    ticket_close(&elsewhere, false);
    ticket_close(&again, false);
    assert_int_not_equal(access(again.path.text, F_OK), 0);
}

TEST(a_driver_who_leaves_retires_at_once) {
    Party *party = party_start(ARGUMENTS("--no-record", "--players=1", "--bots=1"));
    Link *link = party_driver(party, "Ana");
    party_run(party, 5);
    LinkRace *race = link_race_hold(link_race(link));
    party_leave(party, link);
    party_run(party, 0.5);
    assert_true(status_of(party, 1) & STATUS_RETIRED);
    assert_true(race->over && recording_last_tick(race->recording) > 4 * TICK_HZ);
    link_race_release(race);
    party_free(party);
}

TEST(a_latecomer_watches_and_then_drives_the_next_race) {
    Party *party = party_start(ARGUMENTS("--no-record", "--players=1", "--time-limit=5"));
    party_driver(party, "Ana");
    party_run(party, 5);
    Link *late = party_driver(party, "Ben");
    party_run(party, 1);
    Moment moment;
    assert_true(link_moment(late, party->now_s, &moment) && moment.car_count == 1);
    assert_int_equal(link_race(late)->own_car, -1);
    assert_true(link_lobby(late)->players[1].waiting);
    PARTY_UNTIL(party, link_race(late)->serial == 2 && link_prediction(late));
    assert_int_equal(link_race(late)->own_car, 1);
    party_free(party);
}

TEST(when_the_server_vanishes_a_client_says_so_and_keeps_its_recording) {
    Party *party = party_start(ARGUMENTS("--no-record", "--players=1"));
    Path folder = test_path("vanished");
    Link *link = party_join(party, (LinkOptions){.autopilot = true, .record_dir = folder.text});
    party_run(party, 8);
    int tick = party_tick(party);
    for (double end_s = party->now_s + 200; party->now_s < end_s; party->now_s += 0.1)
        link_poll(link, party->now_s);
    assert_int_equal(link_state(link), LINK_FAILED);
    assert_contains(link_reason(link), "vanished");
    Recording *recording = agreement_open_only(folder.text);
    assert_int_equal(recording_last_tick(recording), tick);
    recording_free(recording);
    party_free(party);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_driver_who_is_cut_off_gets_the_same_car_back_and_then_the_whole_recording),
        cmocka_unit_test(a_name_alone_does_not_claim_a_waiting_car_which_retires_in_the_end),
        cmocka_unit_test(a_ticket_outlives_a_crash_but_is_not_shared_with_a_running_game),
        cmocka_unit_test(a_driver_who_leaves_retires_at_once),
        cmocka_unit_test(a_latecomer_watches_and_then_drives_the_next_race),
        cmocka_unit_test(when_the_server_vanishes_a_client_says_so_and_keeps_its_recording),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
