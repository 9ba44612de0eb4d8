/* Setting up a race of one's own: a quick race, a time trial, or one to host. */
#include "client/game/launch.h"
#include "client/game/page.h"
#include "client/game/race_form.h"
#include "client/game/records.h"
#include "client/ui/field.h"
#include "common/base/text.h"

enum { COLUMN = 420 };

typedef struct {
    Catalogue tracks, cars;
    PersonalBest best;
    uint64_t best_key; /* of the track and car that it was looked up for */
    const char *help;
} Setup;

static void enter(Game *game, void *state) {
    Setup *setup = state;
    setup->tracks = catalogue_list("tracks");
    setup->cars = catalogue_list("cars");
    if (game->previous_screen != &ghosts_screen) {
        ghost_free(game->ghost);
        game->ghost = NULL;
    }
}

static void leave(Game *game, void *state) {
    (void)game;
    Setup *setup = state;
    catalogue_free(&setup->tracks);
    catalogue_free(&setup->cars);
}

static void look_up_best(Game *game, Setup *setup, const Track *track, const CarModel *car) {
    const char *name = showroom_car_name(game->showroom);
    uint64_t key = hash_bytes(track->hash, name, strlen(name));
    Error error;
    if (key != setup->best_key && !records_find(track, car, &setup->best, &error))
        game_warn(game, error.text);
    setup->best_key = key;
}

static void paint_track_card(Game *game, Setup *setup, Rect room) {
    const Track *track = showroom_track(game->showroom);
    const CarModel *car = showroom_car(game->showroom);
    if (!track || !car)
        return;
    look_up_best(game, setup, track, car);
    Painter *painter = game->ui->painter;
    Rect card = {room.x + room.width - 340, page_area(game->ui).y, 340, 176};
    ui_panel(game->ui, card);
    card = rect_inset(card, 18, PADDING);
    Map map = map_of_track(track);
    map_paint(painter, &map, rect_cut_right(&card, 164, 8), 3);
    paint_text(painter, rect_cut_top(&card, 34, 10),
               (TextStyle){FACE_TITLE, TEXT_LARGE, COLOUR_ACCENT}, track->name);
    bool miles = game->settings.player->units == UNITS_MPH;
    page_figure(painter, rect_cut_top(&card, 46, 8), "Length", miles ? "%.2f miles" : "%.2f km",
                track->length_m / (miles ? 1609.344 : 1000));
    page_figure(painter, card, "Your best", "%s",
                setup->best.time_ms ? text_time(setup->best.time_ms).text : "None yet");
}

static Rect next_row(Rect *column) {
    return rect_cut_top(column, ROW_HEIGHT, GAP);
}

static void help_with(Game *game, Setup *setup, const char *label, const char *help) {
    if (ui_is_focused(game->ui, ui_id(game->ui, label)))
        setup->help = help;
}

/* `wanted` has a bit for each FormRow. */
static void paint_form(Game *game, Setup *setup, Rect *column, unsigned wanted) {
    const Track *track = showroom_track(game->showroom);
    const CarModel *car = showroom_car(game->showroom);
    Player *player = game->settings.player;
    setup->help = NULL;
    for (FormRow row = 0; row < FORM_ROW_COUNT; row++) {
        if (!(wanted >> row & 1))
            continue;
        FormEdit edit = race_form_row(game, next_row(column), row, &game->settings.menus->race,
                                      &setup->tracks, track ? track->name : "?");
        setup->help = edit.help ? edit.help : setup->help;
        if (row != FORM_TRACK)
            continue;
        int step = ui_stepper(game->ui, next_row(column), "Car", car ? car->spec.title : "?");
        if (step)
            player->car =
                settings_text(&game->settings, catalogue_step(&setup->cars, player->car, step));
        help_with(game, setup, "Car", car ? car->spec.description : NULL);
    }
}

/* The end of each of these pages. Returns whether the player has asked to start. */
static bool paint_start(Game *game, Setup *setup, Rect column, const char *label) {
    Ui *ui = game->ui;
    rect_cut_top(&column, 18, 0);
    Rect button = rect_cut_top(&column, 52, 0);
    paint_slant(ui->painter, rect_inset(button, 6, 0), COLOUR_BUTTON);
    ui_prefer_next(ui);
    bool start = ui_menu_item(ui, rect_inset(button, 6, 0), label).activated;
    paint_track_card(game, setup, page_area(ui));
    if (page_end(ui, setup->help))
        game_go(game, &main_menu_screen);
    return start;
}

static Rect begin(Game *game, const char *title) {
    Rect room = page_begin(game->ui, title, COLUMN);
    return rect_cut_left(&room, COLUMN, 0);
}

static void paint_quick_race(Game *game, void *state) {
    Rect column = begin(game, "Quick race");
    paint_form(game, state, &column, ~0u);
    if (paint_start(game, state, column, "Start race")) {
        Plan plan = launch_plan(game, PLAN_SOLO);
        launch_connect(game, &plan);
    }
}

static void paint_ghost_row(Game *game, Setup *setup, Rect rect) {
    const Track *track = showroom_track(game->showroom);
    if (game->ghost && (!track || game->ghost->trace->track_hash != track->hash)) {
        ghost_free(game->ghost);
        game->ghost = NULL;
    }
    UiRow row = ui_row(game->ui, rect, "Ghost");
    paint_chevron(game->ui->painter, rect_centre(rect_cut_right(&row.rest, 12, GAP)), (Vec2){1, 0},
                  11, row.ink);
    TextStyle style = {FACE_BOLD, .colour = row.ink, .align = ALIGN_CENTRE};
    if (game->ghost)
        paint_textf(game->ui->painter, row.rest, style, "%s  %s",
                    text_time(ghost_lap_ms(game->ghost)).text, game->ghost->trace->driver);
    else
        paint_text(game->ui->painter, row.rest, style, "Your best lap");
    help_with(game, setup, "Ghost", "Choose any lap that has been recorded on this track");
    if (row.response.activated && track)
        game_go(game, &ghosts_screen);
}

static void paint_time_trial(Game *game, void *state) {
    Rect column = begin(game, "Time trial");
    paint_form(game, state, &column, 1 << FORM_TRACK | 1 << FORM_WEATHER | 1 << FORM_TIME);
    paint_ghost_row(game, state, next_row(&column));
    if (paint_start(game, state, column, "Start")) {
        Plan plan = launch_plan(game, PLAN_SOLO);
        plan.race.mode = MODE_TRIAL;
        plan.race.bots = 0;
        launch_connect(game, &plan);
    }
}

static void paint_host(Game *game, void *state) {
    Settings *settings = &game->settings;
    Rect column = begin(game, "Host");
    char usual[NAME_BYTES + 8];
    snprintf(usual, sizeof usual, "%s's race", settings_player_name(settings));
    text_clean(usual, sizeof usual, usual, LIMIT_NAME_CHARS);
    UiEdit name = ui_field(game->ui, next_row(&column), "Name", settings->menus->server_name,
                           (UiField){usual, LIMIT_NAME_CHARS});
    if (name.committed)
        settings->menus->server_name = settings_text(settings, name.text);
    ui_field_into(game->ui, next_row(&column), "Password", game->password, sizeof game->password,
                  (UiField){"None", LIMIT_NAME_CHARS, .secret = true});
    paint_form(game, state, &column, ~0u);
    help_with(game, state, "Name", "What your friends see in their list of races");
    help_with(game, state, "Password", "If you set one, only those who know it can join or watch");
    if (paint_start(game, state, column, "Open lobby")) {
        Plan plan = launch_plan(game, PLAN_HOST);
        plan.server_name = settings->menus->server_name[0] ? settings->menus->server_name : usual;
        launch_connect(game, &plan);
    }
}

const Screen quick_race_screen = {
    "Quick race", sizeof(Setup), NEEDS_SHOWROOM, enter, .paint = paint_quick_race, .leave = leave};
const Screen time_trial_screen = {
    "Time trial", sizeof(Setup), NEEDS_SHOWROOM, enter, .paint = paint_time_trial, .leave = leave};
const Screen host_screen = {"Host", sizeof(Setup),       NEEDS_SHOWROOM,
                            enter,  .paint = paint_host, .leave = leave};
