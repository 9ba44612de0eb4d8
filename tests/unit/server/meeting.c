/* From the lobby to the results and round again, and the host's controls. */
#include "tests/support/agreement.h"
#include "tests/support/party.h"
#include "tests/support/test.h"
#include "tests/support/tracks.h"

static const char *last_chat(const Link *link) {
    return link_chat(link, link_chat_count(link) - 1)->text;
}

static Phase phase(const Link *link) {
    return link_lobby(link)->phase;
}

TEST(the_race_starts_when_all_are_ready_with_the_cars_and_colours_chosen) {
    Party *party = party_start(ARGUMENTS("--no-record", "--car=gt"));
    Link *ana = party_join(party, (LinkOptions){.name = "Ana"});
    Link *ben = party_join(party, (LinkOptions){.name = "Ben", .car = "no such car"});
    assert_contains(link_chat(ben, 0)->text, "no car \"no such car\"");
    link_choose(ana, "hatch", 0x123456);
    link_set_ready(ana, true);
    party_run(party, 5);
    const Lobby *lobby = link_lobby(ben);
    assert_int_equal(lobby->phase, PHASE_LOBBY);
    assert_true(lobby->players[0].ready && !lobby->players[1].ready);
    assert_string_equal(lobby->players[0].car, "hatch");
    assert_string_equal(lobby->track, "Short");

    link_set_ready(ben, true);
    PARTY_UNTIL(party, link_race(ben));
    const RaceSetup *setup = link_race(ben)->setup;
    assert_string_equal(race_setup_model(setup, 0)->name, "hatch");
    assert_string_equal(race_setup_model(setup, 1)->name, "gt");
    assert_int_equal(setup->entrants[0].colour, 0x123456);

    party_command(party, "lobby");
    party_run(party, 5);
    assert_int_equal(lobby->phase, PHASE_LOBBY);
    assert_false(lobby->players[0].ready);
    party_free(party);
}

TEST(chat_reaches_everyone_and_commands_nothing) {
    Party *party = party_start(ARGUMENTS("--no-record"));
    Link *ana = party_join(party, (LinkOptions){.name = "Ana"});
    Link *watcher = party_join(party, (LinkOptions){.spectator = true});
    link_say(ana, "start\nkick Spectator");
    party_run(party, 1);
    assert_string_equal(last_chat(watcher), "startkick Spectator");
    assert_string_equal(link_chat(watcher, link_chat_count(watcher) - 1)->from, "Ana");
    link_say(ana, "start");
    party_run(party, 10);
    assert_int_equal(phase(ana), PHASE_LOBBY);

    int before = link_chat_count(watcher);
    for (int i = 0; i < 50; i++)
        link_say(ana, "spam");
    party_run(party, 1);
    assert_in_range(link_chat_count(watcher) - before, 1, 10);
    party_free(party);
}

TEST(the_countdown_waits_for_a_driver_who_is_loading_but_not_for_ever) {
    Party *party = party_start(ARGUMENTS("--no-record", "--players=1"));
    Link *link = party_join(party, (LinkOptions){.loads_slowly = true});
    party_run(party, 5);
    Moment moment;
    assert_true(link_moment(link, party->now_s, &moment));
    assert_near(moment.time_s, -3, 0.02);
    assert_int_equal(party_tick(party), 0);
    link_loaded(link);
    party_run(party, 1);
    assert_in_range(party_tick(party), 50, 60);

    party_command(party, "restart");
    assert_int_equal(link_race(link)->serial, 2);
    party_run(party, 28);
    assert_int_equal(party_tick(party), 0);
    party_run(party, 3);
    assert_true(party_tick(party) > 0);
    party_free(party);
}

TEST(a_pause_stops_the_race_for_server_and_driver) {
    Party *party = party_start(ARGUMENTS("--no-record", "--players=1"));
    Link *link = party_driver(party, "Ana");
    party_run(party, 6);
    party_command(party, "pause");
    int tick = party_tick(party);
    Moment before = {0}, after = {0};
    assert_true(link_lobby(link)->paused && link_moment(link, party->now_s, &before));
    party_run(party, 200);
    link_moment(link, party->now_s, &after);
    assert_int_equal(party_tick(party), tick);
    assert_near(after.time_s, before.time_s, 1e-9);
    party_command(party, "resume");
    party_run(party, 1.75);
    assert_near(party_tick(party), tick + 2 * TICK_HZ, 3);
    assert_int_equal(party->server->meeting.heat->race->inputs[0].presence, PRESENCE_DRIVING);
    party_free(party);
}

TEST(the_host_changes_the_race_and_is_told_of_mistakes) {
    Party *party = party_start(ARGUMENTS("--no-record"));
    Link *link = party_join(party, (LinkOptions){0});
    const char *const mistakes[][2] = {
        {"strat", "did you mean \"start\""}, {"laps 0", "laps: "},  {"bots 64", "limit of 64"},
        {"track nowhere", "nowhere"},        {"kick Nemo", "Nemo"}, {"bots", "usage: bots N"},
        {"track\t\x14", "usage: track"},
    };
    for (int i = 0; i < COUNT_OF(mistakes); i++) {
        party_command(party, mistakes[i][0]);
        assert_contains(party->messages, mistakes[i][1]);
    }
    assert_string_equal(link_lobby(link)->track, "Short");
    const char *const orders[] = {"track lakeside", "  BOTS  3\r",   "weather wet",
                                  "laps 7",         "time-limit 90", "start"};
    for (int i = 0; i < COUNT_OF(orders); i++)
        party_command(party, orders[i]);
    PARTY_UNTIL(party, link_race(link));
    const RaceSetup *setup = link_race(link)->setup;
    assert_string_equal(setup->track->name, "Lakeside");
    assert_true(setup->car_count == 4 && setup->laps == 7 && setup->weather == WEATHER_WET);
    assert_int_equal(setup->time_limit_ms, 90000);

    party_command(party, path_format("track %s", test_track_short_file().text).text);
    party_command(party, "restart");
    PARTY_UNTIL(party, link_race(link)->serial == 2);
    assert_string_equal(link_race(link)->setup->track->name, "Short");
    party_free(party);
}

TEST(qualifying_sets_the_grid_and_only_the_race_scores) {
    Party *party = party_start(
        ARGUMENTS("--no-record", "--players=1", "--bots=2", "--skill=0", "--qualifying=40"));
    Link *link =
        party_join(party, (LinkOptions){.name = "Ace", .autopilot = true, .skill = SKILL_MAX});
    PARTY_UNTIL(party, link_race(link));
    assert_int_equal(link_race(link)->setup->session, SESSION_QUALIFYING);
    assert_int_equal(link_race(link)->own_car, 2);
    PARTY_UNTIL(party, link_race(link)->serial == 2);
    assert_int_equal(link_race(link)->setup->session, SESSION_RACE);
    assert_int_equal(link_race(link)->own_car, 0);
    assert_int_equal(link_lobby(link)->races_scored, 0);
    party_free(party);
}

TEST(tracks_rotate_and_points_survive_a_restart) {
    Path results = test_path("season.jsonl");
    const char *const *arguments =
        ARGUMENTS("--no-record", "--players=1", "--bots=1", "--track=lakeside", "--time-limit=1",
                  "--results", results.text);
    Party *party = party_start(arguments);
    Link *link = party_join(party, (LinkOptions){.name = "Parked"});
    const char *const tracks[] = {"Short", "Lakeside", "Short"};
    for (int race = 0; race < COUNT_OF(tracks); race++) {
        PARTY_UNTIL(party, link_race(link) && link_race(link)->serial == race + 1);
        assert_string_equal(link_race(link)->setup->track->name, tracks[race]);
    }
    party_free(party);

    FILE *file = fopen(results.text, "a");
    require(file && fputs("{\"event\":\"results\",\"poi", file) >= 0 && fclose(file) == 0);
    for (int races = 2; races <= 3; races++) {
        party = party_start(arguments);
        const Lobby *lobby = link_lobby(party_join(party, (LinkOptions){.name = "Parked"}));
        assert_int_equal(lobby->races_scored, races);
        assert_string_equal(lobby->scores[1].name, "Parked");
        assert_int_equal(lobby->scores[0].points, races * 25);
        assert_int_equal(lobby->scores[1].points, races * 18);
        PARTY_UNTIL(party, lobby->races_scored > races);
        party_command(party, races == 3 ? "new-championship" : "");
        party_free(party);
    }
    party = party_start(arguments);
    assert_int_equal(link_lobby(party_join(party, (LinkOptions){0}))->score_count, 0);
    party_free(party);
}

TEST(a_time_trial_has_no_last_lap_and_ends_when_the_host_says) {
    Party *party = party_start(ARGUMENTS("--solo", "--mode=trial", "--laps=1"));
    Link *link = party_driver(party, "Ana");
    PARTY_UNTIL(party, party_count(party, "lap") == 2);
    assert_int_equal(link_race(link)->setup->session, SESSION_TIME_TRIAL);
    party_command(party, "end");
    party_run(party, 30);
    assert_int_equal(phase(link), PHASE_RESULTS);
    assert_true(link_race(link)->over && recording_is_complete(link_race(link)->recording));
    Recording *recording = agreement_open(party->server->meeting.archive.path.text);
    agreement_check_verifies(recording);
    recording_free(recording);
    party_free(party);
}

TEST(a_solo_race_resumes_from_its_recording) {
    Party *party = party_start(ARGUMENTS("--solo", "--bots=2", "--laps=2"));
    party_driver(party, "Ana");
    PARTY_UNTIL(party, party_count(party, "lap") == 3);
    json_t *first_laps = party_events(party, "lap");
    int tick = party_tick(party);
    Path unfinished = party->server->meeting.archive.path;
    party_free(party);

    party = party_start(ARGUMENTS("--solo", "--resume", unfinished.text));
    party_run(party, 60);
    assert_int_equal(party_tick(party), tick);
    Link *link = party_driver(party, "Renamed");
    assert_string_equal(link_name(link), "Ana");
    PARTY_UNTIL(party, link_race(link) && link_race(link)->over);
    json_t *laps = party_events(party, "lap");
    assert_int_equal(json_array_size(laps), 3);
    json_array_extend(first_laps, laps);
    agreement_check_laps(link_race(link)->recording, first_laps);
    Recording *whole = agreement_open(party->server->meeting.archive.path.text);
    assert_int_equal(recording_first_tick(whole), 0);
    agreement_check_verifies(whole);
    party_command(party, "restart");
    PARTY_UNTIL(party, link_race(link)->serial == 2);
    assert_true(link_race(link)->setup->car_count == 3 && party_tick(party) < TICK_HZ);
    recording_free(whole);
    json_decref(laps);
    json_decref(first_laps);
    party_free(party);
}

TEST(a_chat_line_has_at_most_200_characters) {
    Party *party = party_start(ARGUMENTS("--no-record"));
    Link *ana = party_join(party, (LinkOptions){.name = "Ana"});
    Buffer line = {0};
    buffer_printf(&line, "say ");
    for (int i = 0; i < LIMIT_CHAT_CHARS; i++)
        buffer_printf(&line, "🏁");
    party_command(party, buffer_text(&line));
    assert_string_equal(last_chat(ana), buffer_text(&line) + strlen("say "));
    int lines = link_chat_count(ana);
    buffer_printf(&line, "!");
    party_command(party, buffer_text(&line));
    assert_int_equal(link_chat_count(ana), lines);
    assert_contains(party->messages, "limit of 200 characters");
    buffer_free(&line);
    party_free(party);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_race_starts_when_all_are_ready_with_the_cars_and_colours_chosen),
        cmocka_unit_test(chat_reaches_everyone_and_commands_nothing),
        cmocka_unit_test(the_countdown_waits_for_a_driver_who_is_loading_but_not_for_ever),
        cmocka_unit_test(a_pause_stops_the_race_for_server_and_driver),
        cmocka_unit_test(the_host_changes_the_race_and_is_told_of_mistakes),
        cmocka_unit_test(qualifying_sets_the_grid_and_only_the_race_scores),
        cmocka_unit_test(tracks_rotate_and_points_survive_a_restart),
        cmocka_unit_test(a_time_trial_has_no_last_lap_and_ends_when_the_host_says),
        cmocka_unit_test(a_solo_race_resumes_from_its_recording),
        cmocka_unit_test(a_chat_line_has_at_most_200_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
