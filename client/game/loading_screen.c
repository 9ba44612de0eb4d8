/* Loading: connecting, receiving the race, and building its scenery. */
#include "client/game/page.h"
#include "client/game/shown.h"

typedef enum { STEP_SERVER, STEP_CONNECTING, STEP_RECEIVING, STEP_SCENERY, STEP_COUNT } Step;

typedef struct {
    Step step;
    bool announced; /* the last step has been on the screen, so its wait is explained */
    Map map;
} Loading;

static void enter(Game *game, void *state) {
    (void)state;
    if (game->uplink)
        shown_free(game);
}

static const RaceSetup *setup_to_load(const Game *game) {
    if (game->file)
        return recording_setup(game->file);
    const LinkRace *race = uplink_lobby(game->uplink) ? link_race(game->uplink->link) : NULL;
    return race && race->serial != game->uplink->shown_serial ? race->setup : NULL;
}

static void update(Game *game, void *state) {
    Loading *loading = state;
    if (!shown_follow_server(game))
        return;
    const RaceSetup *setup = setup_to_load(game);
    loading->step = setup                        ? STEP_SCENERY
                    : uplink_lobby(game->uplink) ? STEP_RECEIVING
                    : game->uplink->link         ? STEP_CONNECTING
                                                 : STEP_SERVER;
    if (!setup)
        return;
    loading->map = map_of_track(setup->track);
    if (!loading->announced && !game->unattended)
        return;
    Error error;
    if (!shown_load(game, &error))
        game_fail(game, &error);
    else
        game_go(game, game->race && game->race->own_car >= 0 ? &race_screen : &watch_screen);
}

static void paint_race(Painter *painter, Rect room, const RaceSetup *setup, const Map *map) {
    static const char *const times[TIME_COUNT] = {"Day", "Dusk", "Night"};
    map_paint(painter, map, rect_inset(rect_cut_right(&room, room.width * 0.5f, 24), 0, 40), 6);
    room = rect_centred(room, room.width, 170);
    paint_text(painter, rect_cut_top(&room, 28, 0), (TextStyle){FACE_TITLE, 22, COLOUR_ACCENT},
               session_names[setup->session]);
    paint_text(painter, rect_cut_top(&room, 76, 18), (TextStyle){FACE_TITLE, 72},
               setup->track->name);
    if (setup->laps)
        page_figure(painter, rect_cut_left(&room, 84, 0), "Laps", "%d", setup->laps);
    page_figure(painter, rect_cut_left(&room, 84, 0), "Cars", "%d", setup->car_count);
    page_figure(painter, room, "Conditions", "%s, %s", times[setup->time_of_day],
                weather_names[setup->weather]);
}

static void paint(Game *game, void *state) {
    static const char *const doings[STEP_COUNT] = {"Starting the server", "Connecting",
                                                   "Receiving the track and the cars",
                                                   "Building the scenery"};
    Loading *loading = state;
    Ui *ui = game->ui;
    Rect room = page_area(ui), bar = rect_cut_bottom(&room, 10, 8);
    paint_text(ui->painter, rect_cut_bottom(&room, 28, 0), (TextStyle){FACE_TITLE, 22},
               doings[loading->step]);
    paint_slant(ui->painter, bar, COLOUR_RAISED);
    bar.width *= ((float)loading->step + 0.5f) / STEP_COUNT;
    paint_slant(ui->painter, bar, COLOUR_ACCENT);
    const RaceSetup *setup = loading->step == STEP_SCENERY ? setup_to_load(game) : NULL;
    if (setup)
        paint_race(ui->painter, room, setup, &loading->map);
    else
        page_logo(ui->painter, rect_centred(room, 400, 100), 84);
    loading->announced = setup != NULL;
    page_foot(ui, NULL, (UiHint[]){{UI_BACK, "Cancel"}}, 1);
    if (ui_take(ui, UI_BACK))
        game_leave(game);
}

const Screen loading_screen = {"Loading", sizeof(Loading),  NEEDS_UPLINK | NEEDS_RACE,
                               enter,     .update = update, .paint = paint};
