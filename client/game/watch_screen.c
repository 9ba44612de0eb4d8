/* Watching a race, live or from its recording, and analysing its laps. */
#include "client/game/analysis.h"
#include "client/game/chat.h"
#include "client/game/shown.h"
#include "client/view/deck.h"
#include "client/view/overlay.h"
#include "client/view/tower.h"
#include "client/view/watch_keys.h"

typedef struct {
    Broadcast broadcast;
    Analysis analysis;
    bool in_menu;
    WatchCommand clicked; /* while the last frame was painted */
    ChatOverlay chat;
} Watch;

static void catch_up(Broadcast *broadcast, const Game *game) {
    Coverage *coverage = &broadcast->coverage;
    if (game->file)
        coverage_follow_file(coverage, game->file, game->now_s);
    else if (!game->race->over)
        coverage->growing = true;
    else if (coverage->growing)
        *coverage = coverage_of(game->race->recording);
    broadcast_catch_up(broadcast);
}

static void enter(Game *game, void *state) {
    Broadcast *broadcast = &((Watch *)state)->broadcast;
    const Options *options = game->options;
    *broadcast = broadcast_create(game->view);
    broadcast->directed = options->camera == NOT_GIVEN && !options->follow[0];
    broadcast->clean = !game->settings.graphics->hud;
    catch_up(broadcast, game);
    Transport *transport = &broadcast->transport;
    transport->live = game->race && game->previous_screen == &loading_screen;
    if (!game->file || isnan(options->at_s))
        return;
    transport_seek(transport, options->at_s);
    if (options->at_s > transport->end_s + TICK_S) {
        Error error;
        error_format(&error, "--at %g is past the end of the recording, at %.2f s", options->at_s,
                     transport->end_s);
        game_fail(game, &error);
    }
}

static void leave(Game *game, void *state) {
    Watch *watch = state;
    analysis_close(&watch->analysis, game);
    broadcast_free(&watch->broadcast);
}

static void obey(Watch *watch, Game *game, WatchCommand command) {
    Broadcast *broadcast = &watch->broadcast;
    if (command == WATCH_MENU) {
        watch->in_menu = true;
        ui_focus_next(game->ui);
    } else if (command == WATCH_ANALYSE) {
        if (!game->film) /* whose sound is that of one race */
            analysis_open(&watch->analysis, game);
    } else if (command != WATCH_LEAVE) {
        broadcast_obey(broadcast, command);
    } else if (broadcast->clean && game->settings.graphics->hud) {
        broadcast->clean = false;
    } else if (shown_is_over(game)) {
        game_go(game, &results_screen);
    } else {
        game_leave(game);
    }
}

static void control(Watch *watch, Game *game) {
    WatchCommand clicked = watch->clicked;
    watch->clicked = WATCH_NOTHING;
    obey(watch, game, clicked);
    if (!watch->in_menu && !watch->analysis.study)
        obey(watch, game, watch_keys_take(game->ui));
    if (watch->in_menu || watch->analysis.study)
        return;
    watch->broadcast.directed &= !game->actions.pressed[ACTION_CAMERA];
    shown_control_camera(game);
}

/* Returns false while a live race has no frame yet. */
static bool play(Broadcast *broadcast, Game *game) {
    Transport *transport = &broadcast->transport;
    if (transport->live && game->race) {
        if (!link_moment(game->uplink->link, game->now_s, &game->view->moment))
            return false;
        transport->time_s = game->view->moment.time_s;
    } else if (!isnan(game->capture.shown_s)) { /* the first is at the very time asked for */
        broadcast_play(broadcast, game->frame_s);
    }
    broadcast_show(broadcast);
    return true;
}

static void update(Game *game, void *state) {
    Watch *watch = state;
    Broadcast *broadcast = &watch->broadcast;
    const Transport *transport = &broadcast->transport;
    if (!shown_follow_server(game))
        return;
    catch_up(broadcast, game);
    if (!watch->analysis.study)
        control(watch, game);
    if (watch->analysis.study)
        analysis_update(&watch->analysis, game);
    if (watch->analysis.study || !play(broadcast, game))
        return;
    if (broadcast->clean)
        messages_dismiss_toast(&game->messages);
    capture_showing(&game->capture, transport->time_s);
    if (transport->time_s < transport->end_s || transport->growing)
        return;
    if (transport->live && shown_is_over(game))
        game_go(game, &results_screen);
    else if (game->file && game->unattended && !capture_is_shooting(&game->capture))
        game_leave(game);
}

static void paint_broadcast(Watch *watch, Game *game, const char *camera_key) {
    Ui *ui = game->ui;
    HudOptions hud = shown_hud_options(game);
    hud.area = painter_area(ui->painter);
    Rect deck = rect_cut_bottom(&hud.area, game->unattended ? 0 : DECK_HEIGHT, 0);
    overlay_work(ui, &watch->broadcast, hud);
    painter_push_origin(ui->painter, (Vec2){TOWER_WIDTH + PADDING, 0}, 1);
    chat_paint_overlay(&watch->chat, game);
    painter_pop(ui->painter);
    if (!game->unattended)
        watch->clicked = deck_work(ui, deck, &watch->broadcast, camera_key);
}

static void paint(Game *game, void *state) {
    Watch *watch = state;
    Ui *ui = game->ui;
    if (watch->analysis.study) {
        analysis_paint(&watch->analysis, game);
        return;
    }
    BindingText camera_key =
        controls_label(game->settings.controls, ACTION_CAMERA, FAMILY_KEYBOARD);
    bool blocked = ui->disabled;
    ui->disabled |= watch->in_menu;
    if (!watch->broadcast.clean)
        paint_broadcast(watch, game, camera_key.text);
    ui->disabled = blocked;
    if (watch->in_menu)
        watch->in_menu = watch_keys_menu(ui, camera_key.text, &watch->clicked);
}

const Screen watch_screen = {"Watching",    sizeof(Watch),    NEEDS_UPLINK | NEEDS_RACE,
                             enter,         .update = update, .paint = paint,
                             .leave = leave};
