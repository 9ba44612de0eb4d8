#include "tests/support/party.h"

#include <sched.h>

#include "common/base/clock.h"
#include "server/console.h"
#include "tests/support/test.h"
#include "tests/support/tracks.h"

/* A wait fails only when both have run out, since files are written in real time. */
enum { PATIENCE_PARTY_S = 300, PATIENCE_REAL_S = 20 };

Party *party_start(const char *const *arguments) {
    static int parties;
    Party *party = memory_alloc(1, sizeof *party);
    Path track = test_track_short_file();
    Path results = test_path(path_format("party-%d.jsonl", ++parties).text);
    const char *argv[64] = {"chicane-server", "--bind=127.0.0.1", "--port=0",
                            "--seed=1",       "--intermission=1", "--track",
                            track.text,       "--results",        results.text};
    int argc = 9, status;
    while (*arguments)
        argv[argc++] = *arguments++;
    require(server_options_read(&party->options, argc, (char **)argv, &status));
    party->report = (Report){open_memstream(&party->output, &party->output_size),
                             open_memstream(&party->messages, &party->messages_size), true};
    fflush(party->report.messages);
    party->now_s = 1000.001;
    Error error;
    party->server = server_create(&party->options, party->report, party->now_s, &error);
    assert_ok(party->server, error);
    if (party->server->endpoint)
        snprintf(party->address, sizeof party->address, "127.0.0.1:%d",
                 endpoint_status(party->server->endpoint).port);
    return party;
}

void party_free(Party *party) {
    while (party->link_count)
        party_leave(party, party->links[0]);
    if (party->server)
        server_free(party->server);
    server_options_free(&party->options);
    fclose(party->report.results);
    fclose(party->report.messages);
    free(party->output);
    free(party->messages);
    free(party);
}

Link *party_join(Party *party, LinkOptions options) {
    Error error;
    options.address = party->address;
    Link *link = link_open(&options, party->now_s, &error);
    assert_ok(link, error);
    require(party->link_count < PARTY_LINKS);
    party->links[party->link_count++] = link;
    PARTY_UNTIL(party, link_lobby(link) || link_state(link) == LINK_FAILED);
    return link;
}

Link *party_driver(Party *party, const char *name) {
    return party_join(party, (LinkOptions){.name = name, .ready = true, .autopilot = true});
}

void party_leave(Party *party, Link *link) {
    for (int i = 0; i < party->link_count; i++)
        if (party->links[i] == link)
            party->links[i] = party->links[--party->link_count];
    link_close(link);
}

void party_step(Party *party) {
    party->now_s += 1.0 / TICK_HZ + 1e-9;
    Server *server = party->server;
    /* On this clock any real disk is a slow one. */
    while (server && !party->disk_is_stalled && server->meeting.phase == PHASE_RESULTS &&
           !archive_is_idle(&server->meeting.archive))
        sched_yield();
    if (server && !server_poll(server, party->now_s)) {
        server_free(server);
        party->server = NULL;
    }
    for (int i = 0; i < party->link_count; i++)
        if (party->links[i] != party->asleep)
            link_poll(party->links[i], party->now_s);
}

void party_run(Party *party, double seconds) {
    for (double end_s = party->now_s + seconds; party->now_s < end_s;)
        party_step(party);
}

void party_command(Party *party, const char *line) {
    console_execute(party->server, line);
    party_run(party, 0.25);
}

json_t *party_events(const Party *party, const char *event) {
    json_t *found = json_array();
    for (const char *line = party->output, *end; (end = strchr(line, '\n')); line = end + 1) {
        json_t *value = json_loadb(line, (size_t)(end - line), 0, NULL);
        if (strcmp(member_text(value, "event"), event) == 0)
            json_array_append(found, value);
        json_decref(value);
    }
    return found;
}

int party_count(const Party *party, const char *event) {
    Path opening = path_format("{\"event\":\"%s\"", event);
    int count = 0;
    for (const char *at = party->output; (at = strstr(at, opening.text)); at++)
        count++;
    return count;
}

int party_tick(const Party *party) {
    const Heat *heat = party->server ? party->server->meeting.heat : NULL;
    return heat ? heat->race->tick : -1;
}

PartyWait party_wait(const Party *party) {
    return (PartyWait){party->now_s + PATIENCE_PARTY_S, clock_now_s() + PATIENCE_REAL_S};
}

void party_keep_waiting(Party *party, const PartyWait *wait, const char *what, const char *file,
                        int line) {
    if (party->now_s > wait->party_s && clock_now_s() > wait->real_s)
        test_fail(file, line, "never came about: %s. The server said:\n%s%.2000s", what,
                  party->messages, party->output);
    if (party->now_s > wait->party_s)
        clock_sleep_until(clock_now_s() + 0.01);
    party_step(party);
}
