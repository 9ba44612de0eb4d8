#include "client/render/shade_grid.h"

#include <epoxy/gl.h>
#include <string.h>

#include "client/content/image.h"
#include "common/base/memory.h"

enum { PIECE_CELLS = 64 }; /* along a piece's side */

void shade_grid_lay_out(ShadeGrid *grid, Vec2 origin, float piece_m, int columns, int rows) {
    shade_grid_free(grid);
    *grid = (ShadeGrid){origin, piece_m / PIECE_CELLS, columns * PIECE_CELLS, rows * PIECE_CELLS};
    grid->shaded = memory_alloc((size_t)grid->columns * grid->rows, sizeof *grid->shaded);
}

void shade_grid_free(ShadeGrid *grid) {
    free(grid->shaded);
    *grid = (ShadeGrid){0};
}

void shade_grid_read(ShadeGrid *grid, int column, int row, int piece_px) {
    Image piece = image_create(piece_px, piece_px);
    glReadPixels(column * piece_px, row * piece_px, piece_px, piece_px, GL_RGBA, GL_UNSIGNED_BYTE,
                 piece.pixels);
    int cell_px = piece_px / PIECE_CELLS;
    for (int y = 0; y < piece_px; y++) {
        bool *cells =
            &grid->shaded[(row * PIECE_CELLS + y / cell_px) * grid->columns + column * PIECE_CELLS];
        if (y % cell_px == 0)
            memset(cells, 0, PIECE_CELLS * sizeof *cells);
        for (int x = 0; x < piece_px; x++) {
            Rgba texel = piece.pixels[y * piece_px + x];
            cells[x / cell_px] |= texel.a < 255 || texel.r || texel.g || texel.b;
        }
    }
    image_free(&piece);
}

/* Beyond its edges the light map repeats them. */
static int find_cell(float cells, int count) {
    return (int)clampf(cells, 0, count - 1);
}

bool shade_grid_is_plain(const ShadeGrid *grid, Bounds bounds) {
    const float blur = 0.25f; /* half a texel, which a lookup reaches beyond its place, at most */
    Vec2 low = vec2_scale(vec2_sub(vec3_xy(bounds.low), grid->origin), 1 / grid->cell_m);
    Vec2 high = vec2_scale(vec2_sub(vec3_xy(bounds.high), grid->origin), 1 / grid->cell_m);
    int left = find_cell(low.x - blur, grid->columns),
        right = find_cell(high.x + blur, grid->columns);
    for (int y = find_cell(low.y - blur, grid->rows); y <= find_cell(high.y + blur, grid->rows);
         y++)
        if (memchr(&grid->shaded[y * grid->columns + left], true, right - left + 1))
            return false;
    return true;
}
