/* chicane: driving, watching and replaying. */
#include "client/game/commands.h"
#include "client/game/game.h"

static int run(const Options *options) {
    switch (options->verb) {
    case VERB_CHECK:
        return command_check(options);
    case VERB_PROPERTIES:
        return command_properties();
    case VERB_SERVERS:
        return command_servers(options);
    default:
        return game_run(options);
    }
}

int main(int argc, char **argv) {
    Options options;
    CommandVerdict verdict = options_parse(&options, argc, argv);
    int status = verdict == COMMAND_RUN ? run(&options) : verdict == COMMAND_WRONG ? EXIT_USAGE : 0;
    arena_free(&options.arena);
    return status;
}
