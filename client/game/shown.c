#include "client/game/shown.h"

#include "common/base/text.h"

#define TURN_PER_UNIT 0.005f /* radians, for the mouse */
#define FLIGHT_MPS 25.0f

static bool apply_look(const Game *game, Scene *scene, Error *error) {
    const TextList *assignments = &game->options->assignments;
    for (int i = 0; i < assignments->count; i++)
        if (!settings_own(&game->settings, assignments->items[i]) &&
            !scene_assign(scene, assignments->items[i], error))
            return error_prefix(error, "--set");
    return true;
}

Path shown_folder(const Game *game) {
    const Uplink *uplink = game->uplink;
    if (!uplink || !uplink->server)
        return (Path){""};
    const RaceOptions *race = &uplink->plan.race;
    for (int i = 0; i <= race->tracks.count; i++) {
        const char *name = i < race->tracks.count ? race->tracks.items[i] : race->car;
        if (path_has_extension(name, ".scene"))
            return path_folder(name);
    }
    return (Path){""};
}

static bool choose_followed(Game *game, const RaceSetup *setup, int *car, Error *error) {
    const char *name = game->options->follow;
    *car = game->race ? game->race->own_car : -1;
    if (name[0]) {
        *car = race_setup_find(setup, name);
        Suggestion suggestion = {.wanted = name};
        for (int i = 0; i < setup->car_count; i++)
            suggestion_consider(&suggestion, setup->entrants[i].name);
        error_format(error, "--follow: nobody called \"%s\" is in the race", name);
        return *car >= 0 || suggestion_offer(&suggestion, error);
    }
    /* The player, or else the first person, or else the car on pole. */
    for (int i = 0; i < setup->car_count && *car < 0; i++)
        if (!setup->entrants[i].is_bot)
            *car = i;
    *car = maxi(*car, 0);
    return true;
}

bool shown_load(Game *game, Error *error) {
    if (!game->file) {
        game->race = link_race_hold(link_race(game->uplink->link));
        game->uplink->shown_serial = game->race->serial;
    }
    Recording *recording = game->file ? game->file : game->race->recording;
    const RaceSetup *setup = recording_setup(recording);
    Path folder = shown_folder(game);
    int followed;
    if (!choose_followed(game, setup, &followed, error) ||
        !apply_look(game, setup->track->scene, error))
        return false;

    uplink_release(game->uplink);
    game->view =
        view_create(game->renderer, setup, recording, folder.text[0] ? folder.text : NULL, error);
    uplink_hold(game->uplink);
    if (!game->view)
        return false;
    game->view->followed = followed;
    if (game->options->camera != NOT_GIVEN || (game->race && game->race->own_car >= 0))
        game->view->rig.mode = game->settings.player->camera;
    return true;
}

void shown_free(Game *game) {
    speakers_drop_view(&game->speakers);
    film_drop_view(game->film);
    workshop_forget_view(game);
    view_free(game->view);
    link_race_release(game->race);
    recording_free(game->file);
    game->view = NULL;
    game->race = NULL;
    game->file = NULL;
}

bool shown_is_over(const Game *game) {
    return game->race && game->race->over && recording_is_complete(game->race->recording);
}

static const Screen *screen_for_server(const Game *game) {
    const Uplink *uplink = game->uplink;
    const Lobby *lobby = uplink_lobby(uplink);
    const LinkRace *race = lobby ? link_race(uplink->link) : NULL;
    if (race && race->serial != uplink->shown_serial)
        return &loading_screen;
    if (lobby && lobby->phase == PHASE_LOBBY && uplink->plan.kind != PLAN_SOLO &&
        !shown_is_over(game)) /* the results stay for as long as the player likes */
        return &lobby_screen;
    return game->screen;
}

/* A driver who arrives during a race watches it, and drives the next. */
static bool has_had_its_race(const Game *game) {
    return shown_is_over(game) && game->race->setup->session != SESSION_QUALIFYING &&
           (game->race->own_car >= 0 || game->uplink->plan.kind == PLAN_WATCH);
}

bool shown_follow_server(Game *game) {
    Uplink *uplink = game->uplink;
    if (!uplink || game->next_screen || game->quitting)
        return !uplink;
    if (game->race && game->options->verb != VERB_MENUS && game->options->verb != VERB_EDIT)
        report_update(&game->report, uplink, game->race, game->options->json);
    if (game->unattended && game->race && has_had_its_race(game)) {
        game_leave(game);
        return false;
    }
    bool ended = uplink->link && link_state(uplink->link) == LINK_ENDED;
    if (uplink->failed || ended) {
        /* A race that was run to its end can still be looked at. */
        if (shown_is_over(game) && !game->unattended)
            return true;
        Error error = uplink->failure;
        if (ended)
            error_format(&error, "%s", link_reason(uplink->link));
        game_fail(game, &error);
        game->exit_status = ended ? 0 : game->exit_status;
        return false;
    }
    const Screen *screen = screen_for_server(game);
    if (screen != game->screen)
        game_go(game, screen);
    return screen == game->screen;
}

static float key_axis(const Game *game, SDL_Scancode negative, SDL_Scancode positive) {
    const uint8_t *keys = game->devices.keys;
    return game->ui->editor.id ? 0 : (float)((keys[positive] != 0) - (keys[negative] != 0));
}

static float stick_axis(const Game *game, SDL_GameControllerAxis axis) {
    float value = devices_travel(&game->devices, &(Binding){BINDING_PAD_AXIS, axis, 0, INT16_MAX}) -
                  devices_travel(&game->devices, &(Binding){BINDING_PAD_AXIS, axis, 0, INT16_MIN});
    return fabsf(value) > game->settings.controls->stick_dead_zone ? value : 0;
}

static void control_orbit(Game *game, Orbit *orbit) {
    const Controls *controls = game->settings.controls;
    UiMouse mouse = ui_has_mouse(game->ui) ? (UiMouse){0} : game->ui->mouse;
    Vec2 drag = vec2_scale(mouse.motion, TURN_PER_UNIT * controls->mouse_sensitivity);
    Vec2 turn = {stick_axis(game, SDL_CONTROLLER_AXIS_RIGHTX),
                 stick_axis(game, SDL_CONTROLLER_AXIS_RIGHTY)};
    turn = vec2_add_scaled(vec2_scale(turn, 2 * game->frame_s), drag,
                           (mouse.held & SDL_BUTTON_LMASK) != 0);
    float zoom = (mouse.held & SDL_BUTTON_RMASK ? drag.y : 0) - 0.12f * mouse.wheel;
    Vec3 flight = {key_axis(game, SDL_SCANCODE_S, SDL_SCANCODE_W),
                   key_axis(game, SDL_SCANCODE_D, SDL_SCANCODE_A),
                   key_axis(game, SDL_SCANCODE_Q, SDL_SCANCODE_E)};
    float pace = FLIGHT_MPS * (game->devices.keys[SDL_SCANCODE_LSHIFT] ? 4 : 1);
    orbit_move(orbit, (Vec2){-turn.x, controls->mouse_inverted ? -turn.y : turn.y}, expf(zoom),
               vec3_scale(flight, pace * minf(game->frame_s, 0.2f)));
}

void shown_control_camera(Game *game) {
    static const char *const titles[CAMERA_COUNT] = {
        "Chase camera",    "Cockpit camera",
        "Bumper camera",   "Trackside camera",
        "Overhead camera", "Free camera: drag to orbit, right-drag to zoom, WASD to fly"};
    Rig *rig = &game->view->rig;
    if (game->actions.pressed[ACTION_CAMERA]) {
        rig_select(rig, (rig->mode + 1) % CAMERA_COUNT);
        messages_flash(&game->messages, titles[rig->mode]);
    }
    rig->look_back = actions_held(&game->actions, ACTION_LOOK_BACK);
    if (rig->mode == CAMERA_FREE)
        control_orbit(game, &rig->orbit);
}

HudOptions shown_hud_options(const Game *game) {
    const Player *player = game->settings.player;
    const Uplink *uplink = game->uplink;
    HudOptions options = {game->settings.live, .miles = player->units == UNITS_MPH};
    if (game->view->rig.mode == CAMERA_CHASE && player->mirror != MIRROR_ALWAYS)
        options.omitted |= 1 << HUD_MIRROR;
    if (uplink && !uplink->server && !shown_is_over(game)) {
        LinkQuality quality = link_quality(uplink->link);
        options.networked = true;
        options.round_trip_ms = quality.round_trip_ms;
        options.loss = quality.loss;
        options.silent_s = quality.silent_s;
    }
    return options;
}
