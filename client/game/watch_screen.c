/* Watching a race, live or from its recording: play, pause, seek, and choose a car and a camera. */
#include "client/game/chat.h"
#include "client/game/page.h"
#include "client/game/shown.h"
#include "common/base/text.h"

#define SEEK_S 5.0
enum { BAR_HEIGHT = 78 };

typedef struct {
    double time_s;
    bool paused;
    bool live; /* at the newest frame of a race that is still being run */
    ChatOverlay chat;
} Watch;

static double start_s(const Game *game) {
    return race_time_s(maxi(recording_first_tick(game->view->recording), 0));
}

static double end_s(const Game *game) {
    return race_time_s(maxi(recording_last_tick(game->view->recording), 0));
}

static void enter(Game *game, void *state) {
    Watch *watch = state;
    float at_s = game->options->at_s;
    watch->live = game->race && game->previous_screen == &loading_screen;
    watch->time_s = game->file && !isnan(at_s) ? at_s : start_s(game);
    if (game->race && game->race->own_car >= 0)
        rig_select(&game->view->rig, CAMERA_TV);
    if (game->file && watch->time_s > end_s(game) + TICK_S) {
        Error error;
        error_format(&error, "--at %g is past the end of the recording, at %.2f s", at_s,
                     end_s(game));
        game_fail(game, &error);
    }
}

static void seek(Watch *watch, double time_s) {
    watch->time_s = time_s;
    watch->live = false;
}

static void control(Watch *watch, Game *game) {
    Ui *ui = game->ui;
    if (ui_take_key(ui, SDLK_SPACE, 0) || ui_take(ui, UI_ACCEPT)) {
        watch->paused = !watch->paused;
        watch->live = false;
    }
    int step = ui_take(ui, UI_RIGHT) - ui_take(ui, UI_LEFT);
    if (step)
        seek(watch, watch->time_s + step * SEEK_S);
    if (game->race && !game->race->over && (ui_take_key(ui, SDLK_l, 0) || ui_take(ui, UI_NEXT)))
        *watch = (Watch){.live = true, .chat = watch->chat};
    view_follow_place(game->view, ui_take(ui, UI_DOWN) - ui_take(ui, UI_UP));
    shown_control_camera(game);
    if (!ui_take(ui, UI_BACK))
        return;
    if (shown_is_over(game))
        game_go(game, &results_screen);
    else
        game_leave(game);
}

static void update(Game *game, void *state) {
    Watch *watch = state;
    View *view = game->view;
    if (!shown_follow_server(game))
        return;
    control(watch, game);
    if (watch->live) {
        if (!link_moment(game->uplink->link, game->now_s, &view->moment))
            return;
        watch->time_s = view->moment.time_s;
    } else {
        /* The first frame shows exactly the time asked for. */
        if (!watch->paused && !isnan(game->capture.shown_s))
            watch->time_s += game->frame_s;
        watch->time_s = fmin(fmax(watch->time_s, start_s(game)), end_s(game));
        recording_moment(view->recording, watch->time_s, &view->moment);
    }
    capture_showing(&game->capture, watch->time_s);
    if (watch->time_s < end_s(game))
        return;
    if (watch->live && shown_is_over(game))
        game_go(game, &results_screen);
    else if (game->file && game->unattended)
        game_leave(game);
}

static void paint_timeline(Watch *watch, Game *game, Rect rect) {
    Ui *ui = game->ui;
    double length_s = fmax(end_s(game) - start_s(game), TICK_S);
    paint_text(ui->painter, rect_cut_left(&rect, 84, 0),
               (TextStyle){FACE_BOLD, .colour = watch->live ? COLOUR_BAD : COLOUR_TEXT},
               watch->live ? "LIVE" : text_time((int32_t)(fmax(watch->time_s, 0) * 1000)).text);
    if (ui_point(ui, ui_id(ui, "timeline"), rect).held)
        seek(watch, start_s(game) + length_s * (ui->mouse.position.x - rect.x) / rect.width);
    Rect bar = rect_centred(rect, rect.width, 6);
    paint_rect(ui->painter, bar, COLOUR_RULE);
    bar.width *= clampf((float)((watch->time_s - start_s(game)) / length_s), 0, 1);
    paint_rect(ui->painter, bar, COLOUR_ACCENT);
}

static void paint(Game *game, void *state) {
    Watch *watch = state;
    Ui *ui = game->ui;
    if (!game->settings.graphics->hud)
        return;
    HudOptions hud = shown_hud_options(game);
    hud.area = painter_area(ui->painter);
    if (!game->unattended) {
        Rect bar = rect_cut_bottom(&hud.area, BAR_HEIGHT, 0), room = page_area(ui);
        ui_panel(ui, (Rect){bar.x, bar.y, bar.width, 30});
        paint_timeline(watch, game, (Rect){room.x, bar.y + 2, room.width, 28});
        const UiHint hints[] = {{.meaning = "Live", .key = "L"},
                                {UI_ACCEPT, watch->paused ? "Play" : "Pause"},
                                {.meaning = "Seek", .key = "Left / Right"},
                                {.meaning = "Driver", .key = "Up / Down"},
                                {.meaning = "Camera", .key = "C"},
                                {UI_BACK, "Back"}};
        int first = !game->race || game->race->over;
        page_foot(ui, game->view->setup->entrants[game->view->followed].name, hints + first,
                  COUNT_OF(hints) - first);
    }
    hud_paint(ui->painter, game->view, &hud);
    chat_paint_overlay(&watch->chat, game);
}

const Screen watch_screen = {"Watching", sizeof(Watch),    NEEDS_UPLINK | NEEDS_RACE,
                             enter,      .update = update, .paint = paint};
