/* The menus' backdrop: the player's car, standing on the track and in the weather that they last
 * chose. It follows the settings by itself. */
#pragma once

#include "client/game/settings.h"

typedef struct Showroom Showroom;

Showroom *showroom_create(Renderer *renderer);
/* NULL is allowed. */
void showroom_free(Showroom *showroom);

/* Catches up with the settings. Scenery is slow to build, so that waits until the player has
 * stopped changing it. Returns false, once, if a track or a car cannot be loaded. */
bool showroom_update(Showroom *showroom, const Settings *settings, double now_s, Error *error);

/* For the next frame, circles the car closely rather than sway before it; `turn` adds radians. */
void showroom_circle(Showroom *showroom, float turn);

/* Each is NULL if it could not be loaded. The track and the car are the ones chosen, at once. */
View *showroom_view(const Showroom *showroom);
const Track *showroom_track(const Showroom *showroom);
const CarModel *showroom_car(const Showroom *showroom);
/* The name or the file that the car was asked for by. Two files may give their cars one name. */
const char *showroom_car_name(const Showroom *showroom);

/* Places the camera; call it after view_stage. */
void showroom_aim(Showroom *showroom);
