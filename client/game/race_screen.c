/* Driving: the opening sweep, the race itself, and the moment after the flag. */
#include <malloc.h>

#include "client/game/chat.h"
#include "client/game/page.h"
#include "client/game/race_menu.h"
#include "client/game/resume.h"
#include "client/game/shown.h"
#include "client/game/trial.h"
#include "client/view/results_table.h"
#include "client/view/tyre_marks.h"

#define SWEEP_S 4.5f
#define AFTERGLOW_S 2.0f /* between the end of the race and its results */

typedef struct {
    bool loaded; /* and the server has been told */
    float over_s;
    RaceMenu menu;
    ChatOverlay chat;
    Trial trial;
    Resumption resumption;
    OutGauge *outgauge;
    OutGaugeSettings outgauge_settings; /* that it was opened with */
    Vec3 last_velocity;
} RaceScreen;

static void enter(Game *game, void *state) {
    RaceScreen *screen = state;
    game->view->rig.sweep = !game->unattended;
    trial_begin(&screen->trial, game);
    resume_begin(&screen->resumption, game);
}

static void leave(Game *game, void *state) {
    RaceScreen *screen = state;
    trial_end(&screen->trial, game);
    outgauge_close(screen->outgauge);
    game->view->rig.sweep = 0;
    game->view->braking_line = false;
    resume_end(&screen->resumption, game);
    uplink_drive(game->uplink, (CarInput){.assists = ASSIST_ALL});
    SDL_ShowCursor(SDL_ENABLE);
}

static bool event(Game *game, void *state, const SDL_Event *sdl_event) {
    return settings_page_event(&((RaceScreen *)state)->menu.settings, game, sdl_event);
}

/* The server holds the cars until the sweep is over, unless the race is under way already. */
static void run_sweep(RaceScreen *screen, Game *game) {
    Rig *rig = &game->view->rig;
    if (screen->loaded || screen->menu.open)
        return;
    rig->sweep -= minf(game->frame_s, 0.25f) / SWEEP_S;
    if (rig->sweep > 0 && !ui_take(game->ui, UI_ACCEPT) &&
        uplink_lobby(game->uplink)->phase != PHASE_RACING)
        return;
    rig->sweep = 0;
    malloc_trim(0); /* the menus and the sweep's wide views have left megabytes free */
    link_loaded(game->uplink->link);
    screen->loaded = true;
}

static void drive(const RaceScreen *screen, Game *game) {
    CarInput input = screen->menu.open ? (CarInput){0} : actions_car_input(&game->actions);
    input.assists = settings_assists(&game->settings);
    uplink_drive(game->uplink, input);
}

/* The heavy motor gives knocks and rough ground, the light one kerbs and sliding tyres. */
static void rumble(RaceScreen *screen, Game *game, const CarView *car) {
    static const float roughness[SURFACE_COUNT] = {
        [SURFACE_GRASS] = 0.06f, [SURFACE_GRAVEL] = 0.11f};
    float pace = smoothstepf(1, 20, vec3_length(car->velocity)), light = 0;
    float jolt_mps =
        vec3_distance(car->velocity, screen->last_velocity) - 3 * GRAVITY * game->frame_s;
    float heavy = smoothstepf(0.3f, 5, jolt_mps);
    screen->last_velocity = car->velocity;
    for (const WheelView *wheel = car->wheels; wheel < car->wheels + WHEELS; wheel++) {
        if (wheel->surface == WHEEL_IN_AIR)
            continue;
        heavy += pace * roughness[wheel->surface];
        light += pace * (wheel->surface == SURFACE_KERB
                             ? 0.3f
                             : 0.1f * tyre_slide(wheel->slip_ratio, wheel->slip_angle));
    }
    float strength = game->settings.controls->rumble;
    if (strength * (heavy + light) > 0.02f && !screen->menu.open)
        devices_rumble(&game->devices, strength * heavy, strength * light);
}

static void send_outgauge(RaceScreen *screen, Game *game) {
    const OutGaugeSettings *wanted = game->settings.outgauge, *open = &screen->outgauge_settings;
    if (wanted->enabled != open->enabled || wanted->address != open->address ||
        wanted->port != open->port) {
        Error error;
        outgauge_close(screen->outgauge);
        screen->outgauge_settings = *wanted;
        screen->outgauge = wanted->enabled ? outgauge_open(wanted, &error) : NULL;
        if (wanted->enabled && !screen->outgauge)
            game_warn(game, error.text);
    }
    const RaceCar *own = uplink_own_car(game->uplink);
    if (screen->outgauge && own)
        outgauge_send(screen->outgauge, race_setup_model(game->race->setup, game->race->own_car),
                      &own->state, (int32_t)fmax(race_tick(game->view->moment.time_s), 0),
                      game->settings.player->units == UNITS_MPH);
}

/* The camera last driven with is kept, but for those that cannot be driven with. */
static void control_camera(const RaceScreen *screen, Game *game) {
    Rig *rig = &game->view->rig;
    Player *player = game->settings.player;
    if (screen->menu.in_settings && rig->mode != player->camera)
        rig_select(rig, player->camera);
    if (screen->menu.open)
        return;
    shown_control_camera(game);
    if (game->actions.pressed[ACTION_CAMERA])
        player->camera = rig->mode <= CAMERA_BUMPER ? rig->mode : CAMERA_CHASE;
}

static void update(Game *game, void *state) {
    RaceScreen *screen = state;
    View *view = game->view;
    if (!shown_follow_server(game))
        return;
    if (link_moment(game->uplink->link, game->now_s, &view->moment))
        capture_showing(&game->capture, view->moment.time_s);
    run_sweep(screen, game);
    drive(screen, game);
    control_camera(screen, game);
    trial_update(&screen->trial, game);
    rumble(screen, game, &view->moment.cars[game->race->own_car]);
    send_outgauge(screen, game);
    view->braking_line = game->settings.assists->braking_line && view->rig.mode != CAMERA_TV;
    SDL_ShowCursor(screen->menu.open || view->rig.mode == CAMERA_FREE);
    screen->over_s += shown_is_over(game) ? game->frame_s : 0;
    if (screen->over_s > (screen->menu.open ? 0 : AFTERGLOW_S))
        game_go(game, &results_screen);
}

static void paint_sweep(Game *game) {
    Ui *ui = game->ui;
    const RaceSetup *setup = game->race->setup;
    const Controls *controls = game->settings.controls;
    Rect area = painter_area(ui->painter), room = page_area(ui);
    paint_rect(ui->painter, rect_cut_top(&area, 84, 0), COLOUR_INK);
    Rect title = {room.x, 0, room.width, 84};
    title.x += paint_text(ui->painter, title, (TextStyle){FACE_TITLE, 44}, setup->track->name) + 18;
    paint_text(ui->painter, (Rect){title.x, 8, room.x + room.width - title.x, 84},
               (TextStyle){FACE_TITLE, 22, COLOUR_ACCENT},
               game->view->moment.time_s > 0 ? "Get ready: the race carries on at speed"
                                             : session_names[setup->session]);

    /* The keys that a newcomer needs, as they are bound. */
    static const struct {
        Action action;
        const char *meaning;
    } basics[] = {{ACTION_THROTTLE, "Go"},         {ACTION_BRAKE, "Brake"},
                  {ACTION_HANDBRAKE, "Handbrake"}, {ACTION_NITRO, "Nitro"},
                  {ACTION_CAMERA, "Camera"},       {ACTION_RESET, "Reset"}};
    BindingText keys[COUNT_OF(basics)];
    UiHint hints[COUNT_OF(basics) + 1];
    int count = 0;
    for (int i = 0; i < COUNT_OF(basics); i++) {
        keys[i] = controls_label(controls, basics[i].action,
                                 ui->gamepad ? FAMILY_GAMEPAD : FAMILY_KEYBOARD);
        if (keys[i].text[0])
            hints[count++] = (UiHint){UI_NONE, basics[i].meaning, keys[i].text};
    }
    hints[count++] = (UiHint){UI_ACCEPT, "Skip"};
    page_foot(ui, NULL, hints, count);
}

static const char *hold_up(const Game *game) {
    const Lobby *lobby = uplink_lobby(game->uplink);
    const CarView *own = &game->view->moment.cars[game->race->own_car];
    if (link_state(game->uplink->link) == LINK_REJOINING)
        return "The link has dropped. Reconnecting…";
    if (lobby->paused && game->uplink->plan.kind != PLAN_SOLO)
        return "The host has paused the race";
    if (lobby->phase == PHASE_LOADING && lobby->player_count > 1)
        return "Waiting for the other drivers";
    if (own->status & STATUS_FINISHED && !shown_is_over(game))
        return "Waiting for the others to finish";
    return NULL;
}

static void paint_standings(Game *game) {
    Painter *painter = game->ui->painter;
    View *view = game->view;
    Results results;
    recording_standings_at(view->recording, (int32_t)(view->moment.time_s * 1000), &results);
    Rect table = rect_centred(painter_area(painter), results.count > 28 ? 880 : 720,
                              results_table_height(results.count, 620));
    paint_rect(painter, rect_inset(table, -18, -PADDING), COLOUR_PANEL);
    results_table_paint(painter, table, view->setup, &results, &view->timing.gaps,
                        game->race->own_car);
}

static void paint_driving(RaceScreen *screen, Game *game) {
    Ui *ui = game->ui;
    BindingText reset = controls_label(game->settings.controls, ACTION_RESET,
                                       ui->gamepad ? FAMILY_GAMEPAD : FAMILY_KEYBOARD);
    HudOptions hud = shown_hud_options(game);
    hud.reset_key = reset.text;
    trial_describe(&screen->trial, game, &hud);
    if (actions_held(&game->actions, ACTION_STANDINGS))
        paint_standings(game);
    else if (game->settings.graphics->hud)
        hud_paint(ui->painter, game->view, &hud);
    const char *wait = hold_up(game);
    Rect area = painter_area(ui->painter);
    if (wait)
        paint_text(ui->painter, (Rect){0, area.height - 150, area.width, 30},
                   (TextStyle){FACE_TITLE, 24, .align = ALIGN_CENTRE, .shadow = true}, wait);
    chat_paint_overlay(&screen->chat, game);
}

static void paint(Game *game, void *state) {
    RaceScreen *screen = state;
    if (!screen->menu.open && game->view->rig.sweep > 0)
        paint_sweep(game);
    else if (!screen->menu.open)
        paint_driving(screen, game);
    race_menu_paint(&screen->menu, game);
}

const Screen race_screen = {
    "Race", sizeof(RaceScreen), NEEDS_UPLINK | NEEDS_RACE, enter, event, update, paint, leave};
