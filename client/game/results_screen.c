/* The results, and what to do next: race again, see the replay, or leave. */
#include "client/game/page.h"
#include "client/game/shown.h"
#include "client/view/results_table.h"

typedef struct {
    Results results;
    double time_s; /* of the replay that runs behind them */
} ResultsScreen;

/* The link has a resumed race only from where it was taken up; our server's file has all of it. */
static void recover_start(Game *game) {
    Error error;
    if (game->file || !game->uplink->server ||
        recording_first_tick(game->view->recording) < RACE_COUNTDOWN_TICKS)
        return;
    game->file_path = path_format("%s", uplink_recording(game->uplink, game->race));
    game->file = recording_open(game->file_path.text, &error);
    if (game->file && recording_is_complete(game->file) &&
        recording_setup(game->file)->car_count == game->race->setup->car_count)
        game->view->recording = game->file;
}

static void enter(Game *game, void *state) {
    ResultsScreen *screen = state;
    recover_start(game);
    recording_results(game->view->recording, &screen->results);
    rig_select(&game->view->rig, CAMERA_TV);
    game->view->followed =
        game->race->own_car >= 0 ? game->race->own_car : screen->results.standings[0].car;
}

static void update(Game *game, void *state) {
    ResultsScreen *screen = state;
    View *view = game->view;
    shown_follow_server(game);
    double start_s = race_time_s(recording_first_tick(view->recording));
    double end_s = race_time_s(recording_last_tick(view->recording));
    screen->time_s += game->frame_s;
    if (screen->time_s < start_s || screen->time_s > end_s)
        screen->time_s = start_s;
    recording_moment(view->recording, screen->time_s, &view->moment);
}

static void race_again(Game *game) {
    Uplink *uplink = game->uplink;
    if (game->race->setup->session == SESSION_QUALIFYING && uplink->server) {
        child_server_command(uplink->server, "start");
    } else if (uplink->plan.kind == PLAN_SOLO) {
        child_server_command(uplink->server, "restart");
    } else {
        if (uplink->server && uplink_lobby(uplink)->phase == PHASE_RESULTS)
            child_server_command(uplink->server, "lobby");
        game_go(game, &lobby_screen);
    }
}

static const char *again_label(const Game *game) {
    if (game->race->setup->session == SESSION_QUALIFYING && game->uplink->server)
        return "Start the race";
    return game->uplink->plan.kind == PLAN_WATCH ? "To the lobby" : "Race again";
}

static void paint_verdict(Painter *painter, Rect line, const Game *game, const Results *results) {
    const TextStyle style = {FACE_TITLE, TEXT_LARGE, COLOUR_ACCENT, ALIGN_RIGHT};
    const char *track = game->race->setup->track->name;
    rect_cut_left(&line, 340, 0);
    for (int i = 0; i < results->count && results->count > 1; i++)
        if (results->standings[i].car == game->race->own_car) {
            paint_textf(painter, line, style, "%s  ·  P%d of %d", track, i + 1, results->count);
            return;
        }
    paint_text(painter, line, style, track);
}

static void paint(Game *game, void *state) {
    static const char *const titles[SESSION_COUNT] = {"Results", "Qualifying", "Time trial"};
    const ResultsScreen *screen = state;
    Ui *ui = game->ui;
    Rect room = page_begin(ui, titles[game->race->setup->session], 0), head = page_area(ui);
    paint_verdict(ui->painter, rect_cut_top(&head, 58, 0), game, &screen->results);
    Rect buttons = rect_cut_bottom(&room, 44, 10);
    room.y -= PADDING;
    room.height += PADDING;
    results_table_paint(ui->painter, room, game->race->setup, &screen->results,
                        &game->view->timing.gaps, game->race->own_car);

    rect_cut_top(&room, results_table_height(screen->results.count, room.height), PADDING);
    if (game->race->own_car >= 0)
        results_laps_paint(ui->painter, room, &game->view->timing, game->race->own_car);

    bool connected = link_state(game->uplink->link) == LINK_JOINED;
    if (connected && ui_button(ui, rect_cut_left(&buttons, 210, 0), again_label(game)))
        race_again(game);
    if (ui_button(ui, rect_cut_left(&buttons, 210, 0), "Watch the replay"))
        game_go(game, &watch_screen);
    if (ui_button(ui, rect_cut_left(&buttons, 210, 0), game->origin ? "Leave" : "Quit"))
        game_leave(game);
    page_foot(ui,
              connected ? uplink_recording(game->uplink, game->race)
                        : link_reason(game->uplink->link),
              (UiHint[]){{UI_ACCEPT, "Select"}}, 1);
}

const Screen results_screen = {"Results", sizeof(ResultsScreen), NEEDS_UPLINK | NEEDS_RACE,
                               enter,     .update = update,      .paint = paint};
