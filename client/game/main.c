/* chicane: driving, watching and replaying. */
#include <alsa/asoundlib.h>
#include <wayland-client-core.h>

#include "client/game/commands.h"
#include "client/game/game.h"

static void ignore_alsa(const char *file, int line, const char *function, int number,
                        const char *format, ...) {
    (void)file, (void)line, (void)function, (void)number, (void)format;
}

static void ignore_wayland(const char *format, va_list arguments) {
    (void)format, (void)arguments;
}

/* SDL and OpenAL try one driver after another, and these complain when they are not the one. The
 * game says for itself what it lacks. In a user's session Wayland may have real errors to tell. */
static void hush_drivers(void) {
    snd_lib_error_set_handler(ignore_alsa);
    setenv("ALSOFT_LOGLEVEL", "0", 0);
    if (!getenv("XDG_RUNTIME_DIR"))
        wl_log_set_handler_client(ignore_wayland);
}

static int run(const Options *options) {
    switch (options->verb) {
    case VERB_CHECK:
        return command_check(options);
    case VERB_PROPERTIES:
        return command_properties();
    case VERB_SERVERS:
        return command_servers(options);
    default:
        hush_drivers();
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
