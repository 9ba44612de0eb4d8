#include "server/server.h"

#include <string.h>

#include "common/base/clock.h"
#include "common/base/text.h"
#include "server/audience.h"
#include "server/bulletin.h"
#include "server/meeting.h"
#include "server/reception.h"

enum { BUSY_PACKETS = 200 };

/* Under a flood, a socket's usual buffer would overflow between two ticks. */
static const double busy_poll_s = 0.002, idle_poll_s = 0.1, disk_poll_s = 0.001;
static const double last_word_s = 2;

static bool open_championship(Server *server, Error *error) {
    const ServerOptions *options = server->options;
    if (options->host.results[0])
        return championship_open(&server->championship, options->host.results, error);
    if (options->run.fast || options->run.solo)
        return true;
    Path name = path_format("%s.jsonl", server->name);
    for (char *slash; (slash = strchr(name.text, '/'));)
        *slash = '_';
    return championship_open(&server->championship,
                             path_join(path_data("results").text, name.text).text, error);
}

/* The game's own server takes none from the usual file: one of them could be on its own player. */
static bool open_bans(Bans *bans, const ServerOptions *options, Error *error) {
    const HostOptions *host = &options->host;
    Path file = host->ban_file[0] ? path_format("%s", host->ban_file) : path_data("bans.jsonl");
    bool kept = host->ban_file[0] || !(options->run.child || options->run.solo);
    if (kept && !bans_open(bans, file.text, error))
        return false;
    for (int i = 0; i < host->bans.count; i++) {
        uint32_t banned;
        if (!address_find_host(host->bans.items[i], &banned, error))
            return false;
        bans_add(bans, banned, "");
    }
    return true;
}

static bool open_door(Server *server, Error *error) {
    const HostOptions *host = &server->options->host;
    door_set_password(&server->door, host->password);
    if (!open_bans(&server->door.bans, server->options, error))
        return false;
    Address address = {.port = (uint16_t)host->port};
    if (!address_find_host(host->bind, &address.host, error) ||
        !(server->endpoint = endpoint_listen(address, SERVER_SLOTS, error)))
        return false;
    if (!address_is_loopback(address) && !beacon_open(&server->beacon, error))
        report_trouble(&server->report, "%s; players will have to type the address", error->text);
    return true;
}

Server *server_create(ServerOptions *options, Report report, double now_s, Error *error) {
    Server *server = memory_alloc(1, sizeof *server);
    server->options = options;
    server->report = report;
    server->now_s = now_s;
    server->beacon.socket = -1;
    secret_draw(&server->id, sizeof server->id);
    text_clean(server->name, sizeof server->name, options->host.name, LIMIT_NAME_CHARS);
    if (!open_championship(server, error) || (!options->run.fast && !open_door(server, error)) ||
        !meeting_open(server, error)) {
        server_free(server);
        return NULL;
    }
    if (server->endpoint) {
        int port = endpoint_status(server->endpoint).port;
        report_event(&report, json_pack("{sssi}", "event", "listening", "port", port),
                     "%s is listening on %s, port %d", server->name, options->host.bind, port);
    }
    return server;
}

static void set_time(Server *server, double now_s) {
    server->now_s = now_s;
    if (server->meeting.heat)
        server->meeting.heat->now_s = now_s;
}

static bool is_ticking(const Server *server) {
    return server->meeting.phase == PHASE_RACING && !server->meeting.paused;
}

/* The last word may be lost and need repeating. So may its answer, which nobody repeats. */
static bool is_saying_goodbye(Server *server) {
    if (!server->endpoint || server->now_s >= server->close_by_s)
        return false;
    if (endpoint_status(server->endpoint).connections > 0)
        return true;
    server->close_by_s = fmin(server->close_by_s, server->now_s + last_word_s);
    return endpoint_is_parting(server->endpoint);
}

bool server_poll(Server *server, double now_s) {
    double began_s = clock_now_s();
    set_time(server, now_s);
    if (server->endpoint &&
        endpoint_poll(server->endpoint, now_s, reception_handle, server) >= BUSY_PACKETS)
        server->busy_until_s = now_s + 1;
    bool ticked = meeting_tick(server);
    /* In a race all sending follows the tick, when the next is furthest off. */
    if (server->endpoint && (ticked || !is_ticking(server))) {
        audience_send_snapshots(server, ticked);
        bulletin_publish(server);
        audience_serve(server);
        endpoint_flush(server->endpoint);
    }
    if (ticked) {
        double took_s = clock_now_s() - began_s;
        pace_note(&server->meeting.pace, took_s,
                  server->endpoint && now_s + took_s > server->meeting.next_tick_s);
    }
    meeting_advance(server);
    return !server->closing || is_saying_goodbye(server);
}

double server_next_poll_s(const Server *server) {
    if (meeting_waits_for_disk(server))
        return server->now_s + disk_poll_s;
    if (is_ticking(server) && server->now_s < server->busy_until_s)
        return fmin(server->meeting.next_tick_s, server->now_s + busy_poll_s);
    if (is_ticking(server))
        return server->meeting.next_tick_s;
    bool idle = server->endpoint && endpoint_status(server->endpoint).connections == 0 &&
                server->meeting.phase == PHASE_LOBBY;
    return server->now_s + (idle ? idle_poll_s : server->endpoint ? TICK_S : 0);
}

bool server_wakes_for_packets(const Server *server) {
    return server->endpoint && !is_ticking(server);
}

void server_answer_browsers(Server *server, double now_s) {
    Advert advert = bulletin_advert(server);
    beacon_answer(&server->beacon, server->endpoint, &advert, now_s);
}

void server_close(Server *server, double grace_s) {
    meeting_abandon(server);
    if (!server->closing || server->now_s + grace_s < server->close_by_s)
        server->close_by_s = server->now_s + grace_s;
    server->closing = true;
    if (grace_s < server->options->host.delay_s)
        server->options->host.delay_s = 0;
}

bool server_free(Server *server) {
    bool recorded = meeting_close(server);
    endpoint_close(server->endpoint, REASON_CLOSED);
    beacon_close(&server->beacon);
    bans_free(&server->door.bans);
    members_free(&server->members);
    championship_free(&server->championship);
    tape_free(&server->tape);
    free(server);
    return recorded;
}
