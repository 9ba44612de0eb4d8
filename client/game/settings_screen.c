/* The settings, from the main menu. */
#include "client/game/settings_page.h"

static bool event(Game *game, void *state, const SDL_Event *sdl_event) {
    return settings_page_event(state, game, sdl_event);
}

static void paint(Game *game, void *state) {
    if (settings_page_paint(state, game))
        game_go(game, &main_menu_screen);
}

const Screen settings_screen = {"Settings", sizeof(SettingsPage), NEEDS_SHOWROOM, .event = event,
                                .paint = paint};
