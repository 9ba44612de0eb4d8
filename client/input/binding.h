/* A binding: one key, button or half of an axis, and the text that names it in the settings.
 *
 *     key Left Shift                    a physical key, named as on a US keyboard
 *     pad a, pad leftx-                 a button, or half an axis, of any gamepad
 *     device GUID axis 2 32767 -32768   an axis of one device, from rest to full travel
 *     device GUID button 3
 *     device GUID hat 0 1 */
#pragma once

#include <SDL.h>

#include "common/base/error.h"

enum { DEVICE_AXES = 32, DEVICE_BUTTONS = 128, DEVICE_HATS = 4 };

typedef enum {
    BINDING_KEY,
    BINDING_PAD_BUTTON,
    BINDING_PAD_AXIS,
    BINDING_DEVICE_AXIS,
    BINDING_DEVICE_BUTTON,
    BINDING_DEVICE_HAT,
} BindingKind;

typedef struct {
    BindingKind kind;
    int index;      /* the scancode, button, axis or hat */
    int rest, full; /* an axis's values; `full` is also a hat's direction */
    SDL_JoystickGUID guid;
} Binding;

typedef struct {
    char text[80];
} BindingText;

bool binding_parse(const char *text, Binding *binding, Error *error);
BindingText binding_format(const Binding *binding);

/* What the player sees: for a key, what is printed on it in the current layout. */
BindingText binding_label(const Binding *binding);
