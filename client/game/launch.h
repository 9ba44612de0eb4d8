/* Setting out: from the command line to the first screen, and from a menu to a race. */
#pragma once

#include "client/game/game.h"

/* Loads the settings and lays the options over them. Reports wrong usage itself. */
bool launch_settings(Game *game);
/* Starts what the command needs and what does not need the window. */
bool launch_command(Game *game, Error *error);
/* Chooses the first screen, once there is a window. */
bool launch_screen(Game *game, Error *error);

/* A plan with the player's name, car and colour. */
Plan launch_plan(const Game *game, PlanKind kind);

/* Each goes to the loading screen, or says why not. They come back to the present screen. */
void launch_connect(Game *game, const Plan *plan);
void launch_replay(Game *game, const char *path);
