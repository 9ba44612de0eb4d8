/* The command line of chicane. */
#pragma once

#include "common/net/race_options.h"
#include "common/scene/command_line.h"

typedef enum {
    VERB_MENUS,
    VERB_RACE,
    VERB_JOIN,
    VERB_WATCH,
    VERB_REPLAY,
    VERB_EDIT,
    VERB_SERVERS,
    VERB_CHECK,
    VERB_PROPERTIES,
    VERB_COUNT,
} Verb;

enum { NOT_GIVEN = -1 };

/* A text is empty, and a choice NOT_GIVEN, unless the option was given. */
typedef struct {
    Verb verb;
    const char *operand;
    RaceOptions race;
    const char *name, *password, *record_dir;
    bool lan, json, autopilot;
    const char *size;
    int quality, camera;
    TextList assignments;
    const char *follow;
    float at_s; /* NAN unless given */
    const char *screenshot;
    const char *video;
    float seconds;     /* of it; 0 for all */
    float benchmark_s; /* 0 unless given */
    Arena arena;       /* the caller frees it */
} Options;

extern const CommandLine options_command_line;

CommandVerdict options_parse(Options *options, int argc, char **argv);
