#include "server/console.h"

#include <string.h>

#include "common/base/text.h"
#include "server/bulletin.h"
#include "server/meeting.h"
#include "server/reception.h"

static const double quit_grace_s = 2;

/* One command being carried out. */
typedef struct {
    Server *server;
    const char *word, *argument;
    FILE *out;
    bool failed;
    Error error;
} Order;

static void run_start(Order *order) {
    order->failed = !meeting_start(order->server, &order->error);
}

static void run_restart(Order *order) {
    order->failed = !meeting_restart(order->server, &order->error);
}

static void run_end(Order *order) {
    meeting_finish(order->server);
}

static void run_lobby(Order *order) {
    meeting_open_lobby(order->server, false);
}

static void run_next(Order *order) {
    meeting_open_lobby(order->server, true);
}

static void run_pause(Order *order) {
    meeting_set_paused(order->server, true);
}

static void run_resume(Order *order) {
    meeting_set_paused(order->server, false);
}

static Member *find_member(Order *order) {
    const Members *members = &order->server->members;
    Member *member = members_find(members, order->argument);
    if (member)
        return member;
    Suggestion suggestion = {.wanted = order->argument};
    for (int i = 0; i < members->all.count; i++)
        suggestion_consider(&suggestion, members->all.items[i]->name);
    error_format(&order->error, "nobody here is called \"%s\"", order->argument);
    order->failed = !suggestion_offer(&suggestion, &order->error);
    return NULL;
}

static void run_kick(Order *order) {
    Member *member = find_member(order);
    if (member)
        reception_remove(order->server, member, REASON_KICKED);
}

static void run_ban(Order *order) {
    Member *member = find_member(order);
    if (!member)
        return;
    order->failed =
        !bans_impose(&order->server->door.bans, member->host, member->name, &order->error);
    reception_remove(order->server, member, REASON_BANNED);
}

static void run_unban(Order *order) {
    order->failed = !bans_lift(&order->server->door.bans, order->argument, &order->error);
}

static void run_say(Order *order) {
    char line[2 * CHAT_BYTES];
    if (text_clean(line, sizeof line, order->argument, sizeof line) > LIMIT_CHAT_CHARS)
        order->failed =
            !error_set(&order->error, "longer than the limit of %d characters", LIMIT_CHAT_CHARS);
    else
        bulletin_say(order->server, "", "%s", line);
}

static void run_password(Order *order) {
    door_set_password(&order->server->door, order->argument);
}

static const char *state_of(const Member *member) {
    if (member->spectator)
        return "watching";
    if (!member->remote)
        return "away";
    if (member->car >= 0)
        return "driving";
    return member_is_ready(member) ? "ready" : "waiting";
}

static void run_status(Order *order) {
    const Server *server = order->server;
    Advert advert = bulletin_advert(server);
    fprintf(order->out, "%s, %s%s: %d drivers, %d bots, %d spectators\n", advert.track,
            phase_names[advert.phase], server->meeting.paused ? " (paused)" : "", advert.players,
            advert.bots, advert.spectators);
    for (int i = 0; i < server->members.all.count; i++) {
        const Member *member = server->members.all.items[i];
        fprintf(order->out, "  %-15s %4d ms  %-8s  %s\n",
                address_text((Address){member->host}).text,
                member->remote ? remote_round_trip_ms(member->remote) : 0, state_of(member),
                member->name);
    }
    for (int i = 0; i < server->door.bans.all.count; i++) {
        const Ban *ban = &server->door.bans.all.items[i];
        fprintf(order->out, "  %-23s  %-8s  %s\n", address_text((Address){ban->host}).text,
                "banned", ban->name);
    }
}

static void run_points(Order *order) {
    const Championship *championship = &order->server->championship;
    fprintf(order->out, "Races scored: %d\n%3s %6s %4s  %s\n", championship->races, "Pos", "Points",
            "Wins", "Driver");
    for (int i = 0; i < championship->scores.count; i++) {
        const Score *score = &championship->scores.items[i];
        fprintf(order->out, "%3d %6d %4d  %s\n", i + 1, score->points, score->wins, score->name);
    }
}

static void run_new_championship(Order *order) {
    order->failed = !championship_reset(&order->server->championship, &order->error);
    order->server->bulletin.stale = true;
}

static void run_quit(Order *order) {
    server_close(order->server, quit_grace_s);
}

/* A race is not held up to load a track, so then it is only looked for. */
static bool change_venue(Server *server, Error *error) {
    const RaceOptions *race = &server->options->race;
    Path found;
    if (!server->meeting.heat)
        return meeting_reload(server, error);
    if (!path_find_named("tracks", race->tracks.items[0], &found, error) ||
        !path_find_named("cars", race->car, &found, error))
        return false;
    server->meeting.venue_is_stale = true;
    return true;
}

static bool change_race(Server *server, const char *name, const char *value, Error *error) {
    RaceOptions *race = &server->options->race, before = *race;
    const Property *property = property_find(&race_options_type, name, error);
    if (!property || !property_parse(property, race, value, false, &server->options->arena, error))
        return false;
    bool ok = race->bots + server->members.drivers <= LIMIT_CARS ||
              error_set(error, "that makes more than the limit of %d cars", LIMIT_CARS);
    if (race->tracks.items != before.tracks.items || race->car != before.car)
        ok = change_venue(server, error);
    if (!ok)
        *race = before;
    server->bulletin.stale = true;
    return ok;
}

/* The command is the name of one of the race's options, and holds from the next session on. */
static void run_setting(Order *order) {
    const char *name = strcmp(order->word, "time-limit") == 0 ? "TimeLimit" : order->word;
    order->failed = !change_race(order->server, name, order->argument, &order->error);
}

static void run_help(Order *order);

static const struct {
    const char *word;
    const char *argument; /* as help shows it; in brackets if it may be left out */
    void (*run)(Order *order);
    const char *help;
} commands[] = {
    {"start", "", run_start, "Go to the grid now, whoever is ready"},
    {"restart", "", run_restart, "Run this session again from the grid"},
    {"end", "", run_end, "End this session, classified as it stands"},
    {"lobby", "", run_lobby, "Abandon it, and go back to the lobby"},
    {"next", "", run_next, "The same, on the next track of the rotation"},
    {"pause", "", run_pause, "Stop the clock"},
    {"resume", "", run_resume, "Start it again"},
    {"track", "TRACK", run_setting, "Race here from now on, in place of the rotation"},
    {"car", "CAR", run_setting, "The bots' car, and the players' default"},
    {"laps", "N", run_setting, "The length of a race"},
    {"bots", "N", run_setting, "How many computer drivers take part"},
    {"skill", "0..100", run_setting, "How good they are"},
    {"weather", "dry|wet", run_setting, "The state of the road"},
    {"time", "day|dusk|night", run_setting, "The time of day"},
    {"time-limit", "SECONDS", run_setting, "The longest that a race lasts; 0 for no limit"},
    {"qualifying", "SECONDS", run_setting, "The length of qualifying; 0 for none"},
    {"mode", "race|trial", run_setting, "Races, or time trials"},
    {"kick", "NAME", run_kick, "Send someone away"},
    {"ban", "NAME", run_ban, "The same, and refuse their address, even after a restart"},
    {"unban", "NAME|ADDRESS", run_unban, "Lift a ban"},
    {"password", "[TEXT]", run_password, "Change the password, or do without one"},
    {"say", "TEXT", run_say, "Tell everyone"},
    {"status", "", run_status, "Show who is here"},
    {"points", "", run_points, "Show the championship"},
    {"new-championship", "", run_new_championship, "Start again from no points"},
    {"quit", "", run_quit, "Close the server"},
    {"help", "", run_help, "Show this list"},
};

static void run_help(Order *order) {
    for (int i = 0; i < COUNT_OF(commands); i++)
        fprintf(order->out, "  %s %-*s %s\n", commands[i].word, 21 - (int)strlen(commands[i].word),
                commands[i].argument, commands[i].help);
}

static bool dispatch(Order *order) {
    Suggestion suggestion = {.wanted = order->word};
    for (int i = 0; i < COUNT_OF(commands); i++) {
        const char *wanted = commands[i].argument;
        suggestion_consider(&suggestion, commands[i].word);
        if (strcasecmp(commands[i].word, order->word) != 0)
            continue;
        if (wanted[0] != '[' && !wanted[0] != !order->argument[0])
            return error_set(&order->error, "usage: %s %s", commands[i].word, wanted);
        order->word = commands[i].word;
        commands[i].run(order);
        return !order->failed || error_prefix(&order->error, "%s", order->word);
    }
    error_format(&order->error, "unknown command \"%s\" (\"help\" lists them)", order->word);
    return suggestion_offer(&suggestion, &order->error);
}

void console_introduce(const Server *server) {
    fputs("Type \"help\" for the host's controls.\n", server->report.messages);
    fflush(server->report.messages);
}

void console_execute(Server *server, const char *line) {
    /* Cleaned first, so that an argument of nothing but control characters counts as none. */
    Path copy = path_format("%s", line);
    for (char *tab = copy.text; (tab = strchr(tab, '\t'));)
        *tab = ' ';
    text_clean(copy.text, sizeof copy.text, copy.text, sizeof copy.text);
    char *word = copy.text + strspn(copy.text, " "), *end = word + strlen(word);
    while (end > word && end[-1] == ' ')
        *--end = 0;
    char *argument = word + strcspn(word, " ");
    if (*argument)
        *argument++ = 0;
    Order order = {server, word, argument + strspn(argument, " "), server->report.messages};
    if (word[0] && !server->closing && !dispatch(&order))
        report_trouble(&server->report, "%s", order.error.text);
    fflush(order.out);
}
