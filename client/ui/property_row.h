/* A row that edits one property, chosen by its table alone: a switch, a choice, a slider for a
 * number with a short range, and otherwise its text as a file would hold it. */
#pragma once

#include "client/ui/widgets.h"
#include "common/scene/property.h"

typedef struct {
    bool changed, focused;
    bool refused; /* the text was no value of the property; the error says why */
} UiPropertyEdit;

/* A NULL `label` is the property's name in words. Not for lists, rows or nested properties. */
UiPropertyEdit ui_property(Ui *ui, Rect rect, const char *label, const Property *property,
                           void *values, Arena *arena, Error *error);

typedef struct {
    char text[64];
} Words;

/* "LensFlare" as "Lens flare". */
Words ui_words(const char *name);
