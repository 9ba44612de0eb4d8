/* The look of the land: its height from the track's height map out to the horizon, where no car
 * goes and mountains rise, and its colour. */
#pragma once

#include "common/track/track.h"

#define HORIZON_M 2200.0f /* beyond the height map */

/* How far a place is outside the height map; 0 inside. */
float land_outside_m(const Track *track, Vec2 place);

float land_height(const Track *track, Vec2 place);

/* Judged over `span_m` each way. */
Vec3 land_normal(const Track *track, Vec2 place, float span_m);

/* Grass, woods, shore, rock or snow, as sRGB, at a place `road_m` from the run-off. */
Vec3 land_color(const Track *track, Vec3 position, Vec3 normal, float road_m);
