/* What the menu pages have in common: their frame, their foot and their lettering. */
#pragma once

#include "client/ui/widgets.h"

/* Where pages go: the middle of a very wide window, inside margins. */
Rect page_area(const Ui *ui);

/* Darkens the backdrop behind a column `width` wide on the left; 0 darkens all of it. */
void page_shade(Ui *ui, float width);

/* That, and a title. Returns the room between the title and the foot. */
Rect page_begin(Ui *ui, const char *title, float width);

/* A line of help, which may be NULL, and the keys for choosing and going back. Returns whether the
 * player wants to go back. */
bool page_end(Ui *ui, const char *help);
/* The same with other keys, and nothing taken. */
void page_foot(Ui *ui, const char *help, const UiHint *hints, int count);

/* The game's name, `size` tall, from the left of `rect`. Returns its width. */
float page_logo(Painter *painter, Rect rect, float size);

/* A caption with a figure beneath it. */
void page_figure(Painter *painter, Rect rect, const char *caption, const char *format, ...)
    PRINTF_LIKE(4);
