/* The interface's queue of events. It deals out one press or click to a frame, so that none is lost
 * or reordered however slowly frames come, and turns gamepads and wheels into repeating commands.
 */
#pragma once

#include "client/ui/ui.h"

/* All zero is empty. */
typedef struct {
    ARRAY(SDL_Event) queue;
    Vec2 pointer;        /* in pixels */
    UiCommand direction; /* held on a gamepad */
    double repeat_s;     /* when it next acts */
    bool waiting;        /* a frame, for the widgets of a new screen to be known */
    UiCommand promised;  /* for the next frame */
} UiEvents;

void ui_events_add(UiEvents *events, const SDL_Event *event, float pixels_per_point);

/* Sets the interface's mouse, press and typed text for a new frame. */
void ui_events_deal(UiEvents *events, Ui *ui);
