/* Watching: from any moment, from race to race, with a delay, and too slowly. */
#include "tests/support/agreement.h"
#include "tests/support/party.h"
#include "tests/support/test.h"

static const LinkOptions watcher = {.spectator = true};

static int seen_tick(const Link *link) {
    return link_race(link) ? recording_last_tick(link_race(link)->recording) : -1;
}

TEST(a_late_spectator_has_a_picture_within_a_second_and_every_lap) {
    Party *party = party_start(ARGUMENTS("--players=0", "--bots=3", "--laps=2", "--races=1"));
    PARTY_UNTIL(party, party_count(party, "lap") == 3);
    party_run(party, 15);
    Path folder = test_path("late");
    double knocked_s = party->now_s;
    Link *link = party_join(party, (LinkOptions){.spectator = true, .record_dir = folder.text});
    Moment moment;
    PARTY_UNTIL(party, link_moment(link, party->now_s, &moment));
    assert_true(party->now_s < knocked_s + 1);
    assert_true(recording_first_tick(link_race(link)->recording) > party_tick(party) - 3 * TICK_HZ);

    PARTY_UNTIL(party, link_state(link) == LINK_ENDED);
    json_t *laps = party_events(party, "lap");
    Recording *recording = agreement_open_only(folder.text);
    agreement_check_laps(recording, laps);
    assert_true(recording_is_complete(recording));
    recording_free(recording);
    json_decref(laps);
    party_free(party);
}

TEST(the_live_picture_moves_smoothly_and_close_behind_the_race) {
    Party *party = party_start(ARGUMENTS("--no-record", "--players=0", "--bots=2"));
    Link *link = party_join(party, watcher);
    Moment moment = {0};
    for (int step = 0; step < 10 * TICK_HZ; step++) {
        double before_s = moment.time_s;
        party_step(party);
        if (!link_moment(link, party->now_s, &moment) || step < 2 * TICK_HZ)
            continue;
        assert_near(moment.time_s - before_s, TICK_S, TICK_S / 8);
        assert_near(race_time_s(party_tick(party)) - moment.time_s, 0.3, 0.2);
    }
    party_free(party);
}

TEST(everyone_in_a_crowd_keeps_up) {
    Party *party = party_start(ARGUMENTS("--no-record", "--players=0", "--bots=1"));
    for (int i = 0; i < 40; i++)
        party_join(party, watcher);
    party_run(party, 2);
    for (int i = 0; i < party->link_count; i++)
        assert_in_range(party_tick(party) - seen_tick(party->links[i]), 0, TICK_HZ / 4);
    party_free(party);
}

TEST(spectators_follow_on_to_the_next_race) {
    Party *party =
        party_start(ARGUMENTS("--no-record", "--players=0", "--bots=1", "--time-limit=1"));
    Link *link = party_join(party, watcher);
    PARTY_UNTIL(party, link_race(link));
    LinkRace *first = link_race_hold(link_race(link));
    PARTY_UNTIL(party, link_race(link)->serial == 2 && seen_tick(link) > 0);
    assert_true(first->over && recording_is_complete(first->recording));
    assert_int_equal(recording_first_tick(link_race(link)->recording), 0);
    link_race_release(first);
    party_free(party);
}

TEST(a_delay_holds_back_frames_chat_and_results_but_loses_none) {
    Party *party = party_start(
        ARGUMENTS("--no-record", "--players=1", "--delay=20", "--time-limit=30", "--races=1"));
    Link *driver = party_driver(party, "Ana");
    party_run(party, 25);
    Link *link = party_join(party, watcher);
    link_say(driver, "pitting now");
    party_run(party, 1);
    assert_near(seen_tick(link), party_tick(party) - 20 * TICK_HZ, 10);

    PARTY_UNTIL(party, link_state(driver) == LINK_ENDED);
    assert_int_equal(link_chat_count(link), 0);
    assert_int_equal(link_lobby(link)->phase, PHASE_RACING);
    assert_int_equal(link_lobby(link)->races_scored, 0);
    assert_false(recording_is_complete(link_race(link)->recording));

    PARTY_UNTIL(party, link_state(link) == LINK_ENDED);
    assert_string_equal(link_chat(link, 0)->text, "pitting now");
    assert_true(recording_is_complete(link_race(link)->recording));
    party_free(party);
}

TEST(a_spectator_who_stops_reading_is_dropped_and_can_carry_on_later) {
    Party *party =
        party_start(ARGUMENTS("--no-record", "--players=0", "--bots=2", "--laps=2", "--races=1"));
    Link *link = party_join(party, watcher);
    party_run(party, 10);
    party->asleep = link;
    PARTY_UNTIL(party, party_count(party, "lap") == 2);
    assert_int_equal(party->server->members.spectators, 0);
    party->asleep = NULL;
    PARTY_UNTIL(party, link_state(link) == LINK_ENDED);
    assert_int_equal(link_race(link)->serial, 1);
    json_t *laps = party_events(party, "lap");
    agreement_check_laps(link_race(link)->recording, laps);
    json_decref(laps);
    party_free(party);
}

/* Ten pieces of frames a second, every twentieth a key, and events every five seconds. */
static void record_tenth(Tape *tape, int tenth) {
    Portion portion = {(uint64_t)tenth};
    tape_add(tape, tenth % 20 ? TAPE_FRAMES : TAPE_KEY, MESSAGE_PORTION, &portion, tenth / 10.0);
    if (tenth % 50 == 0)
        tape_add(tape, TAPE_ESSENTIAL, MESSAGE_PORTION, &portion, tenth / 10.0);
    tape_trim(tape, tenth / 10.0);
}

TEST(a_slow_cursor_skips_to_key_frames_keeps_every_event_and_holds_no_memory) {
    Tape tape = {0};
    tape_start_race(&tape, 1, 0);
    Cursor cursor = tape_join(&tape, 0, true);
    int events = 0, skips = 0;
    double frames_s = 0;
    for (int tenth = 0; tenth < 3000; tenth++) {
        record_tenth(&tape, tenth);
        assert_true(tape.entries.count <= 150 + tenth / 50);
        const TapeEntry *entry = tenth % 3 ? NULL : tape_read(&tape, &cursor, tenth / 10.0);
        events += entry && entry->kind == TAPE_ESSENTIAL;
        if (!entry || (entry->kind != TAPE_KEY && entry->kind != TAPE_FRAMES))
            continue;
        if (entry->time_s > frames_s + 0.15) {
            assert_int_equal(entry->kind, TAPE_KEY);
            skips++;
        }
        frames_s = entry->time_s;
    }
    for (const TapeEntry *entry; (entry = tape_read(&tape, &cursor, 300));)
        events += entry->kind == TAPE_ESSENTIAL;
    assert_int_equal(events, 60);
    assert_in_range(skips, 5, 30);
    tape_free(&tape);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_late_spectator_has_a_picture_within_a_second_and_every_lap),
        cmocka_unit_test(the_live_picture_moves_smoothly_and_close_behind_the_race),
        cmocka_unit_test(everyone_in_a_crowd_keeps_up),
        cmocka_unit_test(spectators_follow_on_to_the_next_race),
        cmocka_unit_test(a_delay_holds_back_frames_chat_and_results_but_loses_none),
        cmocka_unit_test(a_spectator_who_stops_reading_is_dropped_and_can_carry_on_later),
        cmocka_unit_test(a_slow_cursor_skips_to_key_frames_keeps_every_event_and_holds_no_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
