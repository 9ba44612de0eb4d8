/* The main menu. */
#include "client/game/page.h"
#include "client/game/resume.h"

enum { COLUMN = 380 };

static const struct {
    const char *label;
    const Screen *screen; /* NULL quits */
    const char *help;
} items[] = {
    {"Quick race", &quick_race_screen, "Race computer drivers on any track"},
    {"Time trial", &time_trial_screen, "Alone against the clock, and the ghost of a recorded lap"},
    {"Host", &host_screen, "Open a race for friends on this network"},
    {"Join", &join_screen, "Drive in a race that someone else is hosting"},
    {"Watch", &spectate_screen, "Follow a race on this network, live"},
    {"Replays", &replays_screen, "Play back any race that you have driven or watched"},
    {"Garage", &garage_screen, "Choose your car and its colour"},
    {"Editor", &editor_screen, "Build a track or a car, and drive it"},
    {"Settings", &settings_screen, "Your name, controls, assists, graphics and sound"},
    {"Quit", NULL, "Leave the game"},
};

typedef struct {
    bool can_resume;
    const Screen *came_from;
} MainMenu;

static void enter(Game *game, void *state) {
    MainMenu *menu = state;
    menu->can_resume = resume_is_offered(game);
    snprintf(game->password, sizeof game->password, "%s", game->options->password);
    menu->came_from = game->previous_screen;
}

static void paint_driver(Game *game) {
    const CarModel *car = showroom_car(game->showroom);
    Painter *painter = game->ui->painter;
    const TextStyle style = {FACE_BOLD, 22};
    const char *name = settings_player_name(&game->settings);
    Rect area = page_area(game->ui), line = rect_cut_top(&area, 54, 0);
    Rect plate =
        rect_cut_right(&line, clampf(painter_text_width(painter, style, name), 90, 280) + 54, 0);
    paint_slant(painter, plate, COLOUR_PANEL);
    paint_slant(painter, rect_cut_left(&plate, 8, 20),
                colour_from_vector(game->settings.player->colour));
    plate = (Rect){plate.x, plate.y + 6, plate.width - 20, plate.height - 12};
    paint_text(painter, rect_cut_top(&plate, 24, 0), style, name);
    paint_text(painter, plate, STYLE_CAPTION, car ? car->spec.title : "");
}

static void paint(Game *game, void *state) {
    const MainMenu *menu = state;
    Ui *ui = game->ui;
    page_shade(ui, COLUMN);
    Rect area = page_area(ui), column = rect_cut_left(&area, COLUMN, 0);
    page_logo(ui->painter, rect_cut_top(&column, 100, 18), 84);
    float height = floorf(column.height / (float)(COUNT_OF(items) + menu->can_resume)) - 3;
    paint_driver(game);

    const char *help = NULL;
    if (menu->can_resume) {
        UiResponse response = ui_menu_item(ui, rect_cut_top(&column, height, 3), "Resume race");
        help = response.focused ? "Carry on with the race that you left unfinished" : help;
        if (response.activated)
            resume_launch(game);
    }
    for (int i = 0; i < COUNT_OF(items); i++) {
        if (items[i].screen && items[i].screen == menu->came_from)
            ui_prefer_next(ui);
        UiResponse response = ui_menu_item(ui, rect_cut_top(&column, height, 3), items[i].label);
        help = response.focused ? items[i].help : help;
        if (response.activated && !game->next_screen) {
            game_go(game, items[i].screen);
            game->quitting |= !items[i].screen;
        }
    }
    page_foot(ui, help, (UiHint[]){{UI_ACCEPT, "Select"}}, 1);
    capture_showing(&game->capture, 0);
}

const Screen main_menu_screen = {"Main menu", sizeof(MainMenu), NEEDS_SHOWROOM, enter,
                                 .paint = paint};
