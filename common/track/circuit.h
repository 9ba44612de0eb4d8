/* Circuit CSV files: a closed centre line with widths, and optional heights and banking.
 * docs/tracks.md gives the format. */
#pragma once

#include "common/scene/track_types.h"

/* Reads the points as rows of TrackPoint, which live in `arena`. */
bool circuit_parse(Bytes file, Rows *points, Arena *arena, Error *error);

/* The same from a file, which errors name. */
bool circuit_read(const char *path, Rows *points, Arena *arena, Error *error);

/* Adds a Track entity with the file's points, named after it. NULL on failure. */
Entity *circuit_import(Scene *scene, const char *path, Error *error);
