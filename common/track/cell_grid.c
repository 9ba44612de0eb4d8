#include "common/track/cell_grid.h"

#include "common/base/memory.h"

enum { MAX_CELLS = 1 << 16, MAX_ALONG_SIDE = 4096, MAX_ENTRIES = 1 << 21, MAX_IN_CELL = 4096 };

static int cell_along(float from_origin_m, float cells_per_m, int count) {
    return (int)clampf(from_origin_m * cells_per_m, 0, (float)(count - 1));
}

static CellRange cell_range(const CellGrid *grid, Box2 box) {
    return (CellRange){cell_along(box.low.x - grid->origin.x, grid->cells_per_m, grid->columns),
                       cell_along(box.high.x - grid->origin.x, grid->cells_per_m, grid->columns),
                       cell_along(box.low.y - grid->origin.y, grid->cells_per_m, grid->rows),
                       cell_along(box.high.y - grid->origin.y, grid->cells_per_m, grid->rows)};
}

static void choose_cells(CellGrid *grid, const Box2 *boxes, int count, float cell_m) {
    Box2 bounds = count ? boxes[0] : (Box2){{0, 0}, {0, 0}};
    for (int i = 1; i < count; i++)
        bounds = box2_including(box2_including(bounds, boxes[i].low), boxes[i].high);
    Vec2 size = vec2_sub(bounds.high, bounds.low);
    cell_m = maxf(cell_m, sqrtf(size.x * size.y / MAX_CELLS));
    cell_m = maxf(cell_m, maxf(size.x, size.y) / MAX_ALONG_SIDE);
    *grid =
        (CellGrid){bounds.low, 1 / cell_m, (int)(size.x / cell_m) + 1, (int)(size.y / cell_m) + 1};
}

/* Leaves in `starts` where each cell's entries end. */
static bool count_entries(CellGrid *grid, const Box2 *boxes, int count) {
    int total = 0;
    for (int i = 0; i < count; i++) {
        CellRange range = cell_range(grid, boxes[i]);
        for (int row = range.first_row; row <= range.last_row; row++)
            for (int column = range.first_column; column <= range.last_column; column++)
                if (++grid->starts[row * grid->columns + column] > MAX_IN_CELL ||
                    ++total > MAX_ENTRIES)
                    return false;
    }
    for (int cell = 0; cell < grid->columns * grid->rows; cell++)
        grid->starts[cell + 1] += grid->starts[cell];
    return true;
}

bool cell_grid_build(CellGrid *grid, const Box2 *boxes, int count, float cell_m) {
    choose_cells(grid, boxes, count, cell_m);
    int cells = grid->columns * grid->rows;
    grid->starts = memory_alloc((size_t)cells + 1, sizeof(int));
    if (!count_entries(grid, boxes, count))
        return false;
    grid->entries = memory_alloc((size_t)grid->starts[cells], sizeof(CellEntry));
    for (int i = count - 1; i >= 0; i--) {
        CellRange range = cell_range(grid, boxes[i]);
        CellEntry entry = {i, (uint16_t)range.first_column, (uint16_t)range.first_row};
        for (int row = range.first_row; row <= range.last_row; row++)
            for (int column = range.first_column; column <= range.last_column; column++)
                grid->entries[--grid->starts[row * grid->columns + column]] = entry;
    }
    return true;
}

void cell_grid_free(CellGrid *grid) {
    free(grid->starts);
    free(grid->entries);
    *grid = (CellGrid){0};
}

CellSearch cell_search(const CellGrid *grid, Box2 box) {
    CellRange range = cell_range(grid, box);
    return (CellSearch){grid, range, .column = range.first_column - 1, .row = range.first_row};
}
