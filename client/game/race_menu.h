/* The menu that Esc opens over a race. It pauses a solo race; on a network the race goes on. */
#pragma once

#include "client/game/settings_page.h"

/* Start from all zero. */
typedef struct {
    bool open, in_settings;
    SettingsPage settings;
} RaceMenu;

/* Opens when asked, and paints if it is open. */
void race_menu_paint(RaceMenu *menu, Game *game);
