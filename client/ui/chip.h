/* Chips: small buttons for the mouse alone, on screens whose arrow keys do other work. */
#pragma once

#include "client/ui/widgets.h"

typedef enum {
    ICON_NONE,
    ICON_PLAY,
    ICON_REVERSE,
    ICON_PAUSE,
    ICON_STEP_BACK,
    ICON_STEP_ON,
    ICON_PREVIOUS,
    ICON_NEXT,
} Icon;

typedef struct {
    const char *label; /* shown unless there is an icon */
    Icon icon;
    Colour lit; /* its colour while it is on; 0 while it is off */
} UiChip;

UiResponse ui_chip(Ui *ui, Rect rect, UiChip chip);

/* A line of help that stands on `foot`, kept inside the window. */
void ui_tooltip(Ui *ui, Vec2 foot, const char *text);
