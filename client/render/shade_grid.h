/* Where the light map holds anything but plain sunshine, coarsely and in main memory. Elsewhere the
 * ground can be drawn without looking it up. */
#pragma once

#include "client/content/bounds.h"

/* All zero is empty. */
typedef struct {
    Vec2 origin;
    float cell_m;
    int columns, rows; /* of cells */
    bool *shaded;
} ShadeGrid;

/* Covers so many of the light map's pieces, all in sunshine. */
void shade_grid_lay_out(ShadeGrid *grid, Vec2 origin, float piece_m, int columns, int rows);
void shade_grid_free(ShadeGrid *grid);
/* Reads one piece from the light map, which is bound, and so waits until it is drawn. */
void shade_grid_read(ShadeGrid *grid, int column, int row, int piece_px);
/* Whether the sun reaches all the ground under the bounds, and nothing else does. */
bool shade_grid_is_plain(const ShadeGrid *grid, Bounds bounds);
