/* The property grid. It knows no entity type: a property table gives it every line. It edits a copy
 * of the values, which the caller then takes or refuses. */
#pragma once

#include "client/ui/widgets.h"
#include "common/scene/scene.h"

#define COLOUR_CHANGED 0x38c8ffffu

enum { GRID_LINE_HEIGHT = 25 };

typedef struct {
    const EntityType *type;
    void *values;
    const void *base; /* values that differ from these are marked, and can be reverted; or NULL */
    Scene *scene;     /* keeps new texts and rows */
} GridSubject;

/* A property, perhaps a nested one. */
typedef struct {
    const Property *property;
    size_t offset; /* of the struct that holds it, within the values */
} PropertySlot;

typedef struct {
    bool changed;
    bool dragging;           /* the change is part of a drag that goes on */
    Error refusal;           /* why typed text was not taken, or empty */
    PropertySlot choose;     /* wants a choice from a list, or a file; see grid_put */
    const Property *pointed; /* whose help to show, or NULL */
} GridResult;

/* All zero is a fresh grid. */
typedef struct {
    ARRAY(uint64_t) toggled; /* headings that are not as they first were: open or shut */
    UiId dragged;            /* the number or bar that is held */
    float drag_x, drag_value;
    bool has_moved;
    Vec3 hsv; /* of the colour that is being dragged, whose hue a grey would forget */
} Grid;

GridResult grid_show(Grid *grid, Ui *ui, Rect area, const GridSubject *subject);
void grid_free(Grid *grid);

/* Sets a property from text, or adds the text to a list. */
bool grid_put(const GridSubject *subject, PropertySlot slot, const char *text, Error *error);
