#include "client/game/race_menu.h"

#include "client/game/page.h"

enum { COLUMN = 380 };

static bool is_solo(const Game *game) {
    return game->uplink->plan.kind == PLAN_SOLO;
}

static void set_open(RaceMenu *menu, Game *game, bool open) {
    menu->open = open;
    ui_reset(game->ui);
    if (is_solo(game))
        child_server_command(game->uplink->server, open ? "pause" : "resume");
}

static bool item(Ui *ui, Rect *column, const char *label, const char *help,
                 const char **shown_help) {
    UiResponse response = ui_menu_item(ui, rect_cut_top(column, 46, 3), label);
    *shown_help = response.focused ? help : *shown_help;
    return response.activated;
}

static void paint_items(RaceMenu *menu, Game *game) {
    Ui *ui = game->ui;
    ChildServer *server = game->uplink->server;
    bool race = game->race->setup->session == SESSION_RACE;
    Rect room = page_begin(ui, is_solo(game) ? "Paused" : "Menu", COLUMN);
    Rect column = rect_cut_left(&room, COLUMN, 0);
    const char *help = NULL;
    rect_cut_top(&column, 60, 0);
    bool close = item(ui, &column, "Resume",
                      is_solo(game) ? "Back to the race" : "The race is going on", &help);
    if (server && item(ui, &column, "Restart", "Back to the grid", &help))
        child_server_command(server, "restart");
    if (server && item(ui, &column, race ? "End race" : "End session",
                       "Stop here, and classify everyone as they stand", &help))
        child_server_command(server, "end");
    if (item(ui, &column, "Settings", "Controls, assists, graphics and sound", &help)) {
        menu->in_settings = true;
        ui_reset(ui);
    }
    const char *leaving = !server          ? "Your car retires"
                          : !is_solo(game) ? "This ends the race for everyone"
                          : race ? "You can resume this race from the main menu, another day"
                                 : "Your best lap is kept";
    if (item(ui, &column, game->origin ? "Leave" : "Quit", leaving, &help))
        game_leave(game);
    page_foot(ui, help, (UiHint[]){{UI_ACCEPT, "Select"}, {UI_BACK, "Resume"}}, 2);
    if (close || ui_take(ui, UI_BACK) || ui_take(ui, UI_MENU))
        set_open(menu, game, false);
}

void race_menu_paint(RaceMenu *menu, Game *game) {
    if (!menu->open) {
        if (ui_take(game->ui, UI_MENU))
            set_open(menu, game, true);
    } else if (!menu->in_settings) {
        paint_items(menu, game);
    } else if (settings_page_paint(&menu->settings, game)) {
        menu->in_settings = false;
        ui_reset(game->ui);
    }
}
