/* Circuit CSV files: a closed centre line with widths, and optional heights and banking.
 * docs/tracks.md gives the format. */
#pragma once

#include "common/scene/track_types.h"

/* Reads the points as rows of TrackPoint, which live in `arena`. Errors name the file. */
bool circuit_read(const char *path, Rows *points, Arena *arena, Error *error);

/* Adds a Track entity with the file's points, named after it. NULL on failure. */
Entity *circuit_import(Scene *scene, const char *path, Error *error);
