/* chicane-replay: its command line. */
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "client/analyst/commands.h"
#include "common/base/limits.h"
#include "common/base/text.h"
#include "common/scene/command_line.h"

#define PROGRAM "chicane-replay"

// clang-format off
#define JSON_OPTION {"Json", PROPERTY_BOOL, offsetof(Request, json), NULL, "Print JSON, not tables"}
#define OUTPUT_OPTION(help) \
    {"Output", PROPERTY_TEXT, offsetof(Request, output), NULL, help, .placeholder = "FILE", .letter = 'o'}
#define SECONDS .min = -LIMIT_RECORDING_S, .max = LIMIT_RECORDING_S, .placeholder = "SECONDS"
// clang-format on

static const Property printing_options[] = {JSON_OPTION};
static const Property report_options[] = {OUTPUT_OPTION("The page to write")};
static const Property export_options[] = {
    {"Driver", PROPERTY_TEXT, offsetof(Request, driver), NULL, "Only this driver",
     .placeholder = "NAME"},
    {"Lap", PROPERTY_INT, offsetof(Request, lap), "0", "Only this lap", .min = 0, .max = 99999},
    {"Format", PROPERTY_ENUM, offsetof(Request, format), "auto",
     "auto is MoTeC for an output that ends in .ld, and otherwise CSV",
     .choices = (const char *const[]){"auto", "csv", "motec", NULL}},
    OUTPUT_OPTION("Where to write. Without it CSV is printed, and MoTeC files are named after the "
                  "recording. MoTeC takes an .ld and an .ldx file for each driver."),
};
static const Property cut_options[] = {
    {"From", PROPERTY_FLOAT, offsetof(Request, from_s), "-86400",
     "Race time of the first frame (default: the start)", SECONDS},
    {"To", PROPERTY_FLOAT, offsetof(Request, to_s), "-86400",
     "Race time of the last frame (default: the end)", SECONDS},
    OUTPUT_OPTION("The clip to write"),
};

static bool check_output(const Request *request, Error *error) {
    return request->output[0] || error_set(error, "say where to write with -o FILE");
}

static bool check_cut(const Request *request, Error *error) {
    return check_output(request, error) &&
           (request->to_s == TIME_NOT_GIVEN || request->to_s > request->from_s ||
            error_set(error, "--to must be later than --from"));
}

static bool check_laps(const Request *request, Error *error) {
    Arena arena = {0};
    LapName name;
    bool ok = lap_name_parse(request->operands.items[0], &name, &arena, error) &&
              lap_name_parse(request->operands.items[1], &name, &arena, error);
    arena_free(&arena);
    return ok;
}

enum { ONE_OR_MORE };

typedef struct {
    const char *name, *synopsis, *summary, *example;
    int operand_count;
    const Property *options;
    int option_count;
    bool (*run)(const Request *request, Error *error);
    bool (*check)(const Request *request, Error *error); /* optional: finds wrong usage */
} Command;

#define OPTIONS(table) table, COUNT_OF(table)

static const Command commands[] = {
    {"info", "FILE", "Track, drivers, duration, results and incidents", "race.chr", 1,
     OPTIONS(printing_options), command_info},
    {"laps", "FILE...", "Laps, sectors, validity, ideal lap and consistency", "race.chr --json",
     ONE_OR_MORE, OPTIONS(printing_options), command_laps},
    {"compare", "LAP LAP", "Where time is won and lost; LAP is FILE:DRIVER:N or FILE:DRIVER:best",
     "race.chr:Ana:best race.chr:Ben:2", 2, OPTIONS(printing_options), command_compare, check_laps},
    {"report", "FILE... -o OUT.html", "One web page of results, maps and linked charts",
     "race.chr -o race.html", ONE_OR_MORE, OPTIONS(report_options), command_report, check_output},
    {"export", "FILE", "Every channel at every tick, as CSV or for MoTeC i2",
     "race.chr --driver Ana --lap 2 -o ana.csv", 1, OPTIONS(export_options), command_export},
    {"verify", "FILE", "Race the inputs again; exit 0 only if every frame and time matches",
     "race.chr", 1, OPTIONS(printing_options), command_verify},
    {"cut", "FILE -o OUT.chr", "A clip that plays alone", "race.chr --from 60 --to 75 -o pass.chr",
     1, OPTIONS(cut_options), command_cut, check_cut},
};

static int run_command(const Command *command, int argc, char **argv, Arena *arena) {
    char usage[256], example[128], program[32];
    snprintf(program, sizeof program, PROGRAM " %s", command->name);
    snprintf(usage, sizeof usage, "Usage: %s %s [OPTION...]\n\n%s.", program, command->synopsis,
             command->summary);
    snprintf(example, sizeof example, "  %s %s", program, command->example);
    EntityType type = {"Request", "", sizeof(Request), command->options, command->option_count};
    Request request;
    properties_init(&type, &request, arena);
    CommandLine line = {program, usage, example, &(OptionGroup){"Options", &type, &request}, 1};
    CommandVerdict verdict = command_line_parse(&line, argc, argv, &request.operands, arena);
    if (verdict != COMMAND_RUN)
        return verdict == COMMAND_ANSWERED ? EXIT_SUCCESS : EXIT_USAGE;

    int count = request.operands.count;
    Error error;
    if (command->operand_count == ONE_OR_MORE ? count == 0 : count != command->operand_count)
        return command_line_refuse(&line, "expected %s", command->synopsis);
    if (command->check && !command->check(&request, &error))
        return command_line_refuse(&line, "%s", error.text);
    bool ok = command->run(&request, &error);
    if (ok && (fflush(stdout) != 0 || ferror(stdout)))
        ok = error_set(&error, "standard output: %s", strerror(errno));
    if (!ok)
        fprintf(stderr, PROGRAM ": %s\n", error.text);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

/* What is left when no command is named: --help, --version, or a mistake. */
static int run_bare(int argc, char **argv, Arena *arena) {
    Buffer usage = {0}, examples = {0};
    Suggestion suggestion = {argc > 1 ? argv[1] : ""};
    buffer_printf(&usage, "Usage: " PROGRAM " COMMAND [OPTION...]\n\nStudies recordings of races. "
                          "Each command has its own --help.\n\n");
    for (const Command *command = commands; command < commands + COUNT_OF(commands); command++) {
        buffer_printf(&usage, "  %-7s %-19s %s\n", command->name, command->synopsis,
                      command->summary);
        buffer_printf(&examples, "  " PROGRAM " %s %s\n", command->name, command->example);
        suggestion_consider(&suggestion, command->name);
    }
    CommandLine line = {PROGRAM, buffer_text(&usage), buffer_text(&examples)};
    TextList operands;
    CommandVerdict verdict = command_line_parse(&line, mini(argc, 2), argv, &operands, arena);
    if (verdict == COMMAND_RUN && operands.count == 0) {
        command_line_refuse(&line, "name a command, such as info");
    } else if (verdict == COMMAND_RUN) {
        Error error;
        error_format(&error, "there is no command \"%s\"", argv[1]);
        suggestion_offer(&suggestion, &error);
        command_line_refuse(&line, "%s", error.text);
    }
    buffer_free(&usage);
    buffer_free(&examples);
    return verdict == COMMAND_ANSWERED ? EXIT_SUCCESS : EXIT_USAGE;
}

int main(int argc, char **argv) {
    signal(SIGXFSZ, SIG_IGN); /* a file past its limit is then a failed write, and is tidied away */
    const Command *command = NULL;
    for (int i = 0; argc > 1 && i < COUNT_OF(commands); i++)
        if (strcmp(argv[1], commands[i].name) == 0)
            command = &commands[i];
    Arena arena = {0};
    int status =
        command ? run_command(command, argc - 1, argv + 1, &arena) : run_bare(argc, argv, &arena);
    arena_free(&arena);
    return status;
}
