/* How a server is set up: from its command line, laid over a configuration file. */
#pragma once

#include "common/net/race_options.h"
#include "common/scene/command_line.h"
#include "common/scene/scene.h"

typedef struct {
    const char *bind;
    int port;
    const char *name, *password;
    TextList bans;
    int players; /* negative: start when all are ready */
    int max_players, max_spectators;
    float delay_s, intermission_s;
    int races; /* 0 for no end */
    bool record;
    const char *record_dir, *results, *ban_file; /* empty for the usual places */
} HostOptions;

/* What makes sense only on a command line. */
typedef struct {
    const char *config, *resume;
    bool fast, json, solo, child;
} RunOptions;

typedef struct {
    HostOptions host;
    RaceOptions race;
    RunOptions run;
    Scene *config; /* with `arena`, holds the texts */
    Arena arena;
} ServerOptions;

/* Returns true if the server is to run. Otherwise it has printed help or an error, and `status` is
 * what to exit with. Either way, free the options afterwards. */
bool server_options_read(ServerOptions *options, int argc, char **argv, int *status);
void server_options_free(ServerOptions *options);
