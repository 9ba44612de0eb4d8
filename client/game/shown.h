/* The race that the game shows, from the link or from a file: loading it, keeping up with the
 * server, and the camera and HUD that every screen of it shares. */
#pragma once

#include "client/game/game.h"

/* Builds the view of the game's file, or else of the link's present race. It is slow. */
bool shown_load(Game *game, Error *error);
void shown_free(Game *game);
/* The folder of a track or car file that this user named, in which its models may lie; or "". */
Path shown_folder(const Game *game);

/* For each screen of an uplink, every frame. Goes to the lobby or loads the next race when the
 * server does, and leaves if it fails. Returns false if the screen is about to change. */
bool shown_follow_server(Game *game);

/* Whether the link's race was run to its end, and the results are in. */
bool shown_is_over(const Game *game);

/* Works the camera: changing it, looking back, and the free camera's mouse and keys. */
void shown_control_camera(Game *game);

/* What the settings and the link say; a screen adds its own. */
HudOptions shown_hud_options(const Game *game);
