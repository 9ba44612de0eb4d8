/* The part of a line of the property grid that shows and edits its value. For grid.c. */
#pragma once

#include "client/editor/grid.h"

typedef struct {
    Grid *grid;
    Ui *ui;
    const GridSubject *subject;
    GridResult *result;
    PropertySlot slot;
    const char *path; /* "Standard.Scaling", which also names its widgets */
} Cell;

/* The struct that holds the cell's property. */
static inline char *cell_values(const Cell *cell) {
    return (char *)cell->subject->values + cell->slot.offset;
}

/* Any property but a nested one, a list or rows. Returns whether a colour's swatch was clicked. */
bool cell_value(const Cell *cell, Rect rect);
/* One bar of a colour: its hue, saturation or brightness. */
void cell_colour_bar(const Cell *cell, Rect rect, int channel);
/* One item of a list, or one row. */
void cell_item(const Cell *cell, Rect rect, int item);
void cell_add_item(const Cell *cell);
void cell_remove_item(const Cell *cell, int item);

typedef enum { ICON_ADD, ICON_REMOVE, ICON_REVERT, ICON_MORE } Icon;

/* A small button. */
bool cell_icon(const Cell *cell, Rect rect, Icon icon, int item);
