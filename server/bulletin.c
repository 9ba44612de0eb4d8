#include "server/bulletin.h"

#include <stdarg.h>
#include <string.h>

#include "common/base/text.h"

enum { PING_REFRESH_S = 3, MAX_PING_MS = 9999 };

static const double least_interval_s = 0.05, interval_per_spectator_s = 0.002;

static void copy_name(char name[NAME_BYTES], const char *text) {
    text_clean(name, NAME_BYTES, text, LIMIT_NAME_CHARS);
}

static const Track *present_track(const Server *server) {
    const Meeting *meeting = &server->meeting;
    return meeting->heat ? meeting->heat->setup.track : meeting->venue.track;
}

static void list_players(const Server *server, Lobby *lobby) {
    const Venue *venue = &server->meeting.venue;
    for (int i = 0; i < server->members.all.count; i++) {
        const Member *member = server->members.all.items[i];
        if (member->spectator)
            continue;
        LobbyPlayer *player = &lobby->players[lobby->player_count++];
        *player = (LobbyPlayer){
            .colour = member->choice.colour,
            .ping_ms = member->remote ? mini(remote_round_trip_ms(member->remote), MAX_PING_MS) : 0,
            .ready = member_is_ready(member),
            .away = !member->remote,
            .waiting = server->meeting.heat && member->car < 0};
        copy_name(player->name, member->name);
        copy_name(player->car,
                  venue->cars[maxi(venue_find_car(venue, member->choice.car), 0)]->name);
    }
}

void bulletin_post(Server *server) {
    if (!server->endpoint)
        return;
    const RaceOptions *race = &server->options->race;
    const Meeting *meeting = &server->meeting;
    Lobby lobby = {.phase = meeting->phase,
                   .paused = meeting->paused,
                   .track_length_m = present_track(server)->length_m,
                   .laps = race->laps,
                   .bots = race->bots,
                   .skill = race->skill,
                   .qualifying_s = race->qualifying_s,
                   .mode = race->mode,
                   .weather = race->weather,
                   .time = race->time,
                   .players_wanted = server->options->host.players,
                   .spectator_count = server->members.spectators,
                   .car_count = meeting->venue.car_count,
                   .score_count = mini(server->championship.scores.count, LIMIT_CARS),
                   .races_scored = server->championship.races};
    copy_name(lobby.name, server->name);
    copy_name(lobby.track, present_track(server)->name);
    memcpy(lobby.outline, meeting->venue.outline, sizeof lobby.outline);
    list_players(server, &lobby);
    for (int i = 0; i < lobby.car_count; i++)
        copy_name(lobby.cars[i].name, meeting->venue.cars[i]->name);
    for (int i = 0; i < lobby.score_count; i++)
        lobby.scores[i] = server->championship.scores.items[i];
    tape_add(&server->tape, TAPE_LOBBY, MESSAGE_LOBBY, &lobby, server->now_s);
    server->bulletin = (Bulletin){.published_s = server->now_s};
}

void bulletin_publish(Server *server) {
    double age_s = server->now_s - server->bulletin.published_s;
    bool has_old_pings = server->meeting.phase != PHASE_RACING && server->members.all.count &&
                         age_s > PING_REFRESH_S;
    if (has_old_pings ||
        (server->bulletin.stale &&
         age_s >= least_interval_s + interval_per_spectator_s * server->members.spectators))
        bulletin_post(server);
}

void bulletin_say(Server *server, const char *from, const char *format, ...) {
    ChatLine line;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line.text, sizeof line.text, format, arguments);
    va_end(arguments);
    copy_name(line.from, from);
    if (!server->endpoint || !text_clean(line.text, sizeof line.text, line.text, LIMIT_CHAT_CHARS))
        return;
    tape_add(&server->tape, TAPE_PASSING, MESSAGE_CHAT, &line, server->now_s);
    if (!from[0])
        return;
    if (server->meeting.heat)
        heat_notice(server->meeting.heat, NOTICE_CHAT, line.from, line.text);
    report_event(&server->report,
                 json_pack("{ssssss}", "event", "chat", "name", line.from, "text", line.text),
                 "<%s> %s", line.from, line.text);
}

Advert bulletin_advert(const Server *server) {
    const ServerOptions *options = server->options;
    Advert advert = {.id = server->id,
                     .protocol = PROTOCOL_VERSION,
                     .simulation = SIMULATION_VERSION,
                     .phase = server->meeting.phase,
                     .players = server->members.drivers,
                     .max_players =
                         mini(options->host.max_players, LIMIT_CARS - options->race.bots),
                     .bots = options->race.bots,
                     .spectators = server->members.spectators,
                     .password = server->door.has_password};
    copy_name(advert.name, server->name);
    copy_name(advert.track, present_track(server)->name);
    return advert;
}
