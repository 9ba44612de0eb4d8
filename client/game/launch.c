#include "client/game/launch.h"

static bool override(Game *game, Error *error, const char *format, ...) PRINTF_LIKE(3);

static bool override(Game *game, Error *error, const char *format, ...) {
    char assignment[NAME_BYTES + 32];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(assignment, sizeof assignment, format, arguments);
    va_end(arguments);
    return settings_override(&game->settings, assignment, error);
}

static bool override_size(Game *game, const char *size, Error *error) {
    int digits = (int)strspn(size, "0123456789");
    if (digits && size[digits] == 'x' && override(game, error, "Window.Width=%.*s", digits, size) &&
        override(game, error, "Window.Height=%s", size + digits + 1))
        return override(game, error, "Window.FullScreen=off");
    return error_set(error, "--size %s: give a width and a height from 64 to %d, as in 1280x720",
                     size, LIMIT_IMAGE_PIXELS);
}

static bool apply_options(Game *game, Error *error) {
    const Options *options = game->options;
    if ((options->size[0] && !override_size(game, options->size, error)) ||
        (options->quality != NOT_GIVEN &&
         !override(game, error, "Graphics.Quality=%s", quality_names[options->quality])) ||
        (options->camera != NOT_GIVEN &&
         !override(game, error, "Player.Camera=%s", camera_names[options->camera])) ||
        (options->name[0] && !override(game, error, "Player.Nickname=%s", options->name)))
        return false;
    /* The others wait for the track's scene. */
    for (int i = 0; i < options->assignments.count; i++) {
        const char *assignment = options->assignments.items[i];
        bool is_setting = options->verb == VERB_MENUS || options->verb == VERB_EDIT ||
                          !strchr(assignment, '=') || settings_own(&game->settings, assignment);
        if (is_setting && !settings_override(&game->settings, assignment, error))
            return error_prefix(error, "--set");
    }
    return true;
}

bool launch_settings(Game *game) {
    Error error;
    snprintf(game->password, sizeof game->password, "%s", game->options->password);
    if (!settings_load(&game->settings, path_config("settings.scene").text, &error)) {
        Error notice;
        error_format(&notice,
                     "%s. The file has been left as it is: until it is mended or removed, the "
                     "default settings apply and changes are not saved",
                     error.text);
        if (game->options->verb == VERB_MENUS)
            messages_alert(&game->messages, notice.text);
        game_warn(game, notice.text);
    }
    if (apply_options(game, &error))
        return true;
    command_line_refuse(&options_command_line, "%s", error.text);
    return false;
}

Plan launch_plan(const Game *game, PlanKind kind) {
    const Options *options = game->options;
    const Player *player = game->settings.player;
    Plan plan = {kind,
                 options->verb == VERB_RACE ? options->race : game->settings.menus->race,
                 .address = options->operand,
                 .password = game->password,
                 .name = settings_player_name(&game->settings),
                 .car = options->race.car[0] ? options->race.car : player->car,
                 .colour = (int32_t)(colour_from_vector(player->colour) >> 8),
                 .record_dir = options->record_dir,
                 .autopilot = options->autopilot,
                 .print_events = options->json};
    plan.race.car = plan.car;
    if (kind == PLAN_JOIN && !settings_has_own_colour(&game->settings))
        plan.colour = NO_COLOUR; /* or friends who have not been to the garage would look alike */
    if (kind == PLAN_SOLO || kind == PLAN_HOST)
        plan.car = NULL; /* it is our own server's default, even if it is a file */
    return plan;
}

static bool connect_by(Game *game, const Plan *plan, Error *error) {
    game->report = (Report){0};
    game->uplink = uplink_open(plan, error);
    return game->uplink != NULL;
}

static bool open_file(Game *game, const char *path, Error *error) {
    game->file = recording_open(path, error);
    game->file_path = path_format("%s", path);
    if (game->file && recording_last_tick(game->file) < 0) {
        recording_free(game->file);
        game->file = NULL;
        return error_set(error, "%s: the recording ends before its first frame", path);
    }
    return game->file != NULL;
}

bool launch_command(Game *game, Error *error) {
    const Options *options = game->options;
    if (options->verb == VERB_MENUS || options->verb == VERB_EDIT)
        return true;
    if (options->verb == VERB_REPLAY)
        return open_file(game, options->operand, error);
    Plan plan = launch_plan(game, options->verb == VERB_JOIN    ? PLAN_JOIN
                                  : options->verb == VERB_WATCH ? PLAN_WATCH
                                  : options->lan                ? PLAN_HOST
                                                                : PLAN_SOLO);
    return connect_by(game, &plan, error);
}

bool launch_screen(Game *game, Error *error) {
    const Options *options = game->options;
    bool off_screen = display_is_off_screen(game->display);
    if (options->verb == VERB_EDIT) {
        game_go(game, &editor_screen);
        return workshop_open(game, options->operand, error) &&
               (!off_screen || options->screenshot[0] ||
                error_set(error, "there is no display for the editor"));
    }
    if (options->verb != VERB_MENUS) {
        game->unattended = options->autopilot || off_screen || options->screenshot[0] ||
                           options->video[0] || options->benchmark_s > 0;
        game_go(game, &loading_screen);
        return true;
    }
    if (off_screen && !options->screenshot[0])
        return error_set(error, "there is no display for the menus; `chicane race --autopilot` "
                                "races without one");
    game_go(game, &startup_screen);
    return true;
}

void launch_connect(Game *game, const Plan *plan) {
    Error error;
    game->origin = game->screen;
    if (connect_by(game, plan, &error))
        game_go(game, &loading_screen);
    else
        game_fail(game, &error);
}

void launch_replay(Game *game, const char *path) {
    Error error;
    game->origin = game->screen;
    if (open_file(game, path, &error))
        game_go(game, &loading_screen);
    else
        game_fail(game, &error);
}
