#include "client/game/options.h"

#include <string.h>

#include "client/render/graphics.h"
#include "client/view/rig.h"
#include "common/base/path.h"
#include "common/base/text.h"

static const Property player_properties[] = {
    {"Name", PROPERTY_TEXT, offsetof(Options, name), NULL, "Your name in the race",
     .max = LIMIT_NAME_CHARS},
    {"Password", PROPERTY_TEXT, offsetof(Options, password), NULL,
     "The server's password, or with --lan the one to ask for"},
    {"Lan", PROPERTY_BOOL, offsetof(Options, lan), "off",
     "With race: open a lobby to the network, rather than race alone"},
    {"Autopilot", PROPERTY_BOOL, offsetof(Options, autopilot), "off",
     "The computer drives your car, and the game ends after the results"},
    {"RecordDir", PROPERTY_TEXT, offsetof(Options, record_dir), NULL,
     "Where recordings go, if not in $XDG_DATA_HOME/chicane/recordings", .placeholder = "DIR"},
    {"Json", PROPERTY_BOOL, offsetof(Options, json), "off", "Print events and facts as JSON"},
};

static const Property picture_properties[] = {
    {"Size", PROPERTY_TEXT, offsetof(Options, size), NULL, "The window's size in pixels",
     .placeholder = "WxH"},
    {"Quality", PROPERTY_ENUM, offsetof(Options, quality), NULL,
     "By default, what suits this machine's renderer", .choices = quality_names},
    {"Set", PROPERTY_TEXT, offsetof(Options, assignments), NULL,
     "Any property of the settings or of the track's look, for this run", .list = true,
     .placeholder = "Entity.Property=VALUE"},
    {"Camera", PROPERTY_ENUM, offsetof(Options, camera), NULL, "The camera to start with",
     .choices = camera_names},
    {"Follow", PROPERTY_TEXT, offsetof(Options, follow), NULL, "The driver that the camera follows",
     .placeholder = "DRIVER"},
    {"At", PROPERTY_FLOAT, offsetof(Options, at_s), NULL,
     "The race time, from the green light, to seek to or wait for", .unit = "s",
     .min = -(double)RACE_COUNTDOWN_TICKS / TICK_HZ, .max = LIMIT_RECORDING_S,
     .placeholder = "SECONDS"},
    {"Screenshot", PROPERTY_TEXT, offsetof(Options, screenshot), NULL,
     "Save the picture at that time, and exit", .placeholder = "FILE.png"},
    {"Video", PROPERTY_TEXT, offsetof(Options, video), NULL,
     "Write video with sound from that time on, and exit: .mp4, .avi, .m3u8 or any that FFmpeg "
     "knows",
     .placeholder = "FILE"},
    {"Seconds", PROPERTY_FLOAT, offsetof(Options, seconds), NULL,
     "The video's length, if not to the end of the race", .unit = "s", .min = 0,
     .max = LIMIT_RECORDING_S, .placeholder = "N"},
    {"Benchmark", PROPERTY_FLOAT, offsetof(Options, benchmark_s), NULL,
     "Play this long with no frame limit, print the frame rate as JSON, and exit", .unit = "s",
     .min = 0, .max = 3600, .placeholder = "SECONDS"},
};

static const EntityType player_options = {"Player", "", ENTITY_TABLE(Options, player_properties)};
static const EntityType picture_options = {"Picture", "",
                                           ENTITY_TABLE(Options, picture_properties)};

const CommandLine options_command_line = {
    "chicane",
    "Usage: chicane [COMMAND] [OPTION...]\n\n"
    "  chicane                       the menus\n"
    "  chicane race                  race at once; --lan opens a lobby to the network\n"
    "  chicane join HOST[:PORT]      drive on a server\n"
    "  chicane watch HOST[:PORT]     watch a server's races\n"
    "  chicane replay FILE           play back a recording\n"
    "  chicane edit [FILE]           edit a track, a car or a circuit CSV, or start a track\n"
    "  chicane servers               list the servers on the LAN\n"
    "  chicane check FILE|TRACK|CAR  check a track, car, model or image, and print its facts\n"
    "  chicane properties            print every entity type and property",
    "  chicane race --track alpine --bots 7 --laps 3\n"
    "  chicane race --track Spa.csv --weather wet --time night --lan\n"
    "  chicane join 192.168.1.20 --name Ana --car coupe\n"
    "  chicane replay race.chr --at 42 --camera tv --set Graphics.Hud=off --screenshot race.png\n"
    "  chicane replay race.chr --at 30 --seconds 20 --quality high --video clip.mp4"};

static const struct {
    const char *name, *operand;
    bool optional;
} verbs[VERB_COUNT] = {
    [VERB_MENUS] = {""},
    [VERB_RACE] = {"race"},
    [VERB_JOIN] = {"join", "HOST[:PORT]"},
    [VERB_WATCH] = {"watch", "HOST[:PORT]"},
    [VERB_REPLAY] = {"replay", "FILE"},
    [VERB_EDIT] = {"edit", "FILE", .optional = true},
    [VERB_SERVERS] = {"servers"},
    [VERB_CHECK] = {"check", "FILE, TRACK or CAR"},
    [VERB_PROPERTIES] = {"properties"},
};

static bool read_verb(Options *options, TextList operands, Error *error) {
    const char *name = operands.count ? operands.items[0] : "";
    Suggestion suggestion = {.wanted = name};
    while (options->verb < VERB_COUNT && strcmp(name, verbs[options->verb].name) != 0)
        suggestion_consider(&suggestion, verbs[options->verb++].name);
    if (options->verb == VERB_COUNT) {
        error_format(error, "there is no command \"%s\"", name);
        return suggestion_offer(&suggestion, error);
    }
    const char *operand = verbs[options->verb].operand;
    int most = operand ? 2 : 1;
    if (operand && operands.count < most && !verbs[options->verb].optional)
        return error_set(error, "%s needs %s", name, operand);
    if (operands.count > most)
        return error_set(error, "unexpected argument \"%s\"", operands.items[most]);
    options->operand = operands.count > 1 ? operands.items[1] : "";
    return true;
}

/* Only `race` sets up a race, but a car may be chosen for any. */
static bool check_race_options(Options *options, Error *error) {
    RaceOptions race = options->race, usual;
    properties_init(&race_options_type, &usual, &options->arena);
    race.car = usual.car;
    TextList given = command_line_options(&race_options_type, &race, &options->arena);
    if (options->verb != VERB_RACE && (given.count || options->lan))
        return error_set(error, "%s goes only with the command race",
                         given.count ? given.items[0] : "--lan");
    return true;
}

static bool check_output(const Options *options, Error *error) {
    bool shows_race = options->verb >= VERB_RACE && options->verb <= VERB_REPLAY;
    if (options->screenshot[0] && !path_has_extension(options->screenshot, ".png"))
        return error_set(error, "--screenshot writes PNG, so its file must end in .png");
    if ((options->screenshot[0] != 0) + (options->video[0] != 0) + (options->benchmark_s > 0) > 1)
        return error_set(error, "use only one of --screenshot, --video and --benchmark");
    if (options->seconds > 0 && !options->video[0])
        return error_set(error, "--seconds is the length of a --video");
    if (!shows_race && (options->benchmark_s > 0 || options->video[0] || !isnan(options->at_s) ||
                        options->follow[0]))
        return error_set(
            error, "--at, --follow, --video and --benchmark need race, join, watch or replay");
    return true;
}

CommandVerdict options_parse(Options *options, int argc, char **argv) {
    *options = (Options){.name = "",
                         .password = "",
                         .record_dir = "",
                         .size = "",
                         .follow = "",
                         .screenshot = "",
                         .video = "",
                         .quality = NOT_GIVEN,
                         .camera = NOT_GIVEN,
                         .at_s = NAN};
    properties_init(&race_options_type, &options->race, &options->arena);
    options->race.car = "";
    const OptionGroup groups[] = {{"The player", &player_options, options},
                                  {"The race", &race_options_type, &options->race},
                                  {"The picture", &picture_options, options}};
    CommandLine line = options_command_line;
    line.groups = groups;
    line.group_count = COUNT_OF(groups);
    TextList operands;
    CommandVerdict verdict = command_line_parse(&line, argc, argv, &operands, &options->arena);
    Error error;
    if (verdict != COMMAND_RUN ||
        (read_verb(options, operands, &error) && check_race_options(options, &error) &&
         check_output(options, &error)))
        return verdict;
    command_line_refuse(&line, "%s", error.text);
    return COMMAND_WRONG;
}
