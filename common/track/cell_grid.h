/* A uniform grid over boxes in plan, for finding those near a place. */
#pragma once

#include "common/base/vector.h"

typedef struct {
    Vec2 low, high;
} Box2;

#define BOX2_EMPTY ((Box2){{1e30f, 1e30f}, {-1e30f, -1e30f}})

static inline Box2 box2_around(Vec2 centre, float radius) {
    return (Box2){{centre.x - radius, centre.y - radius}, {centre.x + radius, centre.y + radius}};
}

static inline Box2 box2_including(Box2 box, Vec2 point) {
    return (Box2){{minf(box.low.x, point.x), minf(box.low.y, point.y)},
                  {maxf(box.high.x, point.x), maxf(box.high.y, point.y)}};
}

typedef struct {
    int item;
    uint16_t column, row; /* of the item's first cell */
} CellEntry;

typedef struct {
    Vec2 origin;
    float cells_per_m;
    int columns, rows;
    int *starts; /* of each cell's entries, and the end of the last's */
    CellEntry *entries;
} CellGrid;

/* Cells are `cell_m` across, or more over a large area. Fails on boxes so large or so crowded that
 * searches would be slow; the grid must be freed either way. */
bool cell_grid_build(CellGrid *grid, const Box2 *boxes, int count, float cell_m);
void cell_grid_free(CellGrid *grid);

typedef struct {
    int first_column, last_column, first_row, last_row;
} CellRange;

typedef struct {
    const CellGrid *grid;
    CellRange range;
    int column, row, entry, end;
} CellSearch;

/* Starts a search that gives, once each, every item that overlaps `box` and some that are near. */
CellSearch cell_search(const CellGrid *grid, Box2 box);

static inline bool cell_search_next(CellSearch *search, int *item) {
    const CellGrid *grid = search->grid;
    for (;;) {
        while (search->entry < search->end) {
            /* An item in several cells is reported from the first that the search shares. */
            const CellEntry *entry = &grid->entries[search->entry++];
            if (maxi(entry->column, search->range.first_column) == search->column &&
                maxi(entry->row, search->range.first_row) == search->row) {
                *item = entry->item;
                return true;
            }
        }
        if (++search->column > search->range.last_column) {
            search->column = search->range.first_column;
            if (++search->row > search->range.last_row)
                return false;
        }
        const int *start = &grid->starts[search->row * grid->columns + search->column];
        search->entry = start[0];
        search->end = start[1];
    }
}
