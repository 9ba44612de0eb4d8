/* The settings, as a page that the main menu and a race's menu both show. Changes apply at once. */
#pragma once

#include "client/game/game.h"
#include "client/input/calibration.h"

/* Start from all zero. */
typedef struct {
    int tab;
    const char *help;
    bool binding; /* waiting for the control that `action` is to have */
    Action action;
    BindingFamily family;
    double binding_until_s;
    Calibration calibration;
} SettingsPage;

/* As a screen's `event`. */
bool settings_page_event(SettingsPage *page, Game *game, const SDL_Event *event);

/* Returns true when the player leaves it. */
bool settings_page_paint(SettingsPage *page, Game *game);
