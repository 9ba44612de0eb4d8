#include "server/options.h"

#include <stdio.h>
#include <string.h>

#include "common/base/path.h"

enum { FAST_BOTS = 8 };

static const Property host_properties[] = {
    {"Bind", PROPERTY_TEXT, offsetof(HostOptions, bind), "0.0.0.0",
     "The address to listen on; 127.0.0.1 keeps the server to this machine",
     .placeholder = "ADDRESS"},
    {"Port", PROPERTY_INT, offsetof(HostOptions, port), "27600",
     "The UDP port to listen on; 0 picks a free one", .max = UINT16_MAX},
    {"Name", PROPERTY_TEXT, offsetof(HostOptions, name), "Chicane",
     "What the list of servers calls this one", .max = LIMIT_NAME_CHARS},
    {"Password", PROPERTY_TEXT, offsetof(HostOptions, password), NULL,
     "What drivers and spectators must know to join"},
    {"Ban", PROPERTY_TEXT, offsetof(HostOptions, bans), NULL,
     "An address that may not join; may be repeated", .list = true, .placeholder = "ADDRESS"},
    {"BanFile", PROPERTY_PATH, offsetof(HostOptions, ban_file), NULL,
     "Where the host's bans are kept, if not in $XDG_DATA_HOME/chicane/bans.jsonl",
     .placeholder = "FILE"},
    {"Players", PROPERTY_INT, offsetof(HostOptions, players), "-1",
     "Start once this many network drivers have joined; 0 starts at once, -1 when all are ready",
     .min = -1, .max = LIMIT_CARS},
    {"MaxPlayers", PROPERTY_INT, offsetof(HostOptions, max_players), "64",
     "The most network drivers; computer drivers take places on the grid too", .max = LIMIT_CARS},
    {"MaxSpectators", PROPERTY_INT, offsetof(HostOptions, max_spectators), "1000",
     "The most spectators", .max = LIMIT_SPECTATORS},
    {"Delay", PROPERTY_FLOAT, offsetof(HostOptions, delay_s), "0",
     "Hold back all that spectators see, results and chat included", .unit = "s", .max = 600,
     .placeholder = "SECONDS"},
    {"Intermission", PROPERTY_FLOAT, offsetof(HostOptions, intermission_s), "10",
     "How long the results stand before the next session", .unit = "s", .max = 3600,
     .placeholder = "SECONDS"},
    {"Races", PROPERTY_INT, offsetof(HostOptions, races), "0",
     "Exit after this many races; 0 for never", .max = 1000000},
    {"Record", PROPERTY_BOOL, offsetof(HostOptions, record), "on", "Recording each race"},
    {"RecordDir", PROPERTY_PATH, offsetof(HostOptions, record_dir), NULL,
     "Where recordings go, if not in $XDG_DATA_HOME/chicane/recordings", .placeholder = "DIR"},
    {"Results", PROPERTY_PATH, offsetof(HostOptions, results), NULL,
     "The championship's file, if not $XDG_DATA_HOME/chicane/results/NAME.jsonl",
     .placeholder = "FILE"},
};

static const EntityType host_type = {"Server", "Who may join, and what is kept",
                                     ENTITY_TABLE(HostOptions, host_properties), .single = true};

static const Property run_properties[] = {
    {"Config", PROPERTY_TEXT, offsetof(RunOptions, config), NULL,
     "Take the options above from a file; those given here win", .placeholder = "FILE"},
    {"Fast", PROPERTY_BOOL, offsetof(RunOptions, fast), NULL,
     "Bots only (8 unless told), no socket, no waiting for the clock; one race unless told"},
    {"Json", PROPERTY_BOOL, offsetof(RunOptions, json), NULL,
     "Print events as JSON Lines, as they happen"},
    {"Solo", PROPERTY_BOOL, offsetof(RunOptions, solo), NULL,
     "One player on this machine, with no lobby and no championship"},
    {"Resume", PROPERTY_TEXT, offsetof(RunOptions, resume), NULL,
     "With --solo: carry on from where this unfinished recording ends", .placeholder = "FILE"},
    {"Child", PROPERTY_BOOL, offsetof(RunOptions, child), NULL,
     "End when standard input closes, as the game's own server does"},
};

static const EntityType run_type = {"Run", "This run", ENTITY_TABLE(RunOptions, run_properties)};

static const char usage[] = "Usage: chicane-server [OPTION...]\n\n"
                            "Runs races for drivers and spectators on the network.\n"
                            "Type \"help\" while it runs for the host's controls.";

static const char examples[] =
    "  chicane-server --name \"Friday night\" --track lakeside --track alpine --qualifying 180\n"
    "  chicane-server --track Spa.csv --bots 10 --players 4 --laps 5 --password secret\n"
    "  chicane-server --fast --bots 20 --laps 3 --json";

/* A path in the configuration is relative to it. A track's or a car's name has no extension. */
static void anchor_path(ServerOptions *options, const char **path, bool may_be_name) {
    if (!(*path)[0] || (may_be_name && !strchr(path_name(*path), '.')))
        return;
    Path anchored = path_join(path_folder(options->run.config).text, *path);
    *path = arena_text(&options->arena, anchored.text, strlen(anchored.text));
}

static bool load_config(ServerOptions *options, Error *error) {
    static const EntityType *const types[] = {&host_type, &race_options_type, NULL};
    options->config = scene_create(types);
    if (!scene_load(options->config, options->run.config, error))
        return false;
    options->host = *(const HostOptions *)scene_first(options->config, &host_type);
    options->race = *(const RaceOptions *)scene_first(options->config, &race_options_type);
    anchor_path(options, &options->host.record_dir, false);
    anchor_path(options, &options->host.results, false);
    anchor_path(options, &options->host.ban_file, false);
    anchor_path(options, &options->race.car, true);
    for (int i = 0; i < options->race.tracks.count; i++)
        anchor_path(options, &options->race.tracks.items[i], true);
    return true;
}

static void apply_modes(ServerOptions *options) {
    HostOptions *host = &options->host;
    if (options->run.fast) {
        host->players = 0;
        host->intermission_s = 0;
        host->races = maxi(host->races, 1);
        options->race.bots = options->race.bots ? options->race.bots : FAST_BOTS;
    } else if (options->run.solo) {
        host->bind = "127.0.0.1";
        host->players = host->max_players = 1;
    }
}

/* What is wrong with the options taken together, or NULL. */
static const char *find_conflict(const ServerOptions *options) {
    const RaceOptions *race = &options->race;
    if (race->tracks.count == 0)
        return "--track needs a name or a file";
    if (options->host.players + race->bots > LIMIT_CARS)
        return "players and bots add up to more than the limit of 64 cars";
    if (options->host.players > options->host.max_players)
        return "--players is more than --max-players";
    if (options->run.resume[0] && (!options->run.solo || options->run.fast))
        return "--resume needs --solo";
    if (options->run.fast && race->mode == MODE_TRIAL && race->time_limit_s == 0)
        return "a time trial with --fast needs a --time-limit";
    return NULL;
}

bool server_options_read(ServerOptions *options, int argc, char **argv, int *status) {
    *options = (ServerOptions){0};
    const OptionGroup groups[] = {{"The server", &host_type, &options->host},
                                  {"The race", &race_options_type, &options->race},
                                  {"This run", &run_type, &options->run}};
    const CommandLine line = {"chicane-server", usage, examples, groups, COUNT_OF(groups)};
    for (int i = 0; i < COUNT_OF(groups); i++)
        properties_init(groups[i].type, groups[i].values, &options->arena);
    TextList operands;
    CommandVerdict verdict = command_line_parse(&line, argc, argv, &operands, &options->arena);
    if (verdict == COMMAND_RUN && options->run.config[0]) {
        Error error;
        if (!load_config(options, &error)) {
            fprintf(stderr, "%s: %s\n", line.program, error.text);
            *status = EXIT_FAILURE;
            return false;
        }
        verdict = command_line_parse(&line, argc, argv, &operands, &options->arena);
    }
    *status = verdict == COMMAND_WRONG ? EXIT_USAGE : EXIT_SUCCESS;
    if (verdict != COMMAND_RUN)
        return false;
    apply_modes(options);
    const char *conflict = find_conflict(options);
    if (operands.count)
        *status = command_line_refuse(&line, "unexpected argument \"%s\"", operands.items[0]);
    else if (conflict)
        *status = command_line_refuse(&line, "%s", conflict);
    return *status == EXIT_SUCCESS;
}

void server_options_free(ServerOptions *options) {
    scene_free(options->config);
    arena_free(&options->arena);
}
