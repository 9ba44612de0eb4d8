/* Command lines from property tables: the property TimeLimit is the option --time-limit. A bool is
 * a flag (--no-NAME if it is on by default), and a list may be repeated. */
#pragma once

#include "common/scene/property.h"

enum { EXIT_USAGE = 2 };

typedef struct {
    const char *title; /* heads its options in --help */
    const EntityType *type;
    void *values; /* holds the defaults, or a configuration file's values, before parsing */
} OptionGroup;

typedef struct {
    const char *program;
    const char *usage;    /* lines above the options in --help */
    const char *examples; /* lines below them */
    const OptionGroup *groups;
    int group_count;
} CommandLine;

typedef enum { COMMAND_RUN, COMMAND_ANSWERED, COMMAND_WRONG } CommandVerdict;

/* Sets the groups' values from the options in argv[1...], and `operands` to the other arguments.
 * --help and --version are answered on standard output, and wrong usage on standard error; the
 * program then exits with 0 or EXIT_USAGE. It may be called again, to lay the same options over a
 * configuration file. */
CommandVerdict command_line_parse(const CommandLine *line, int argc, char **argv,
                                  TextList *operands, Arena *arena);

/* Reports wrong usage that only the program can see. Returns EXIT_USAGE. */
int command_line_refuse(const CommandLine *line, const char *format, ...) PRINTF_LIKE(2);

/* The options ("--laps=3") that give another program the same values: those not at their default.
 */
TextList command_line_options(const EntityType *type, const void *values, Arena *arena);
