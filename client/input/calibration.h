/* Learning a binding from what the player does. An axis of a wheel or a pedal is calibrated in the
 * same movement: where it was is its rest, and the farthest it goes before it returns is its full
 * travel. */
#pragma once

#include "client/input/devices.h"

/* Start with all zero. */
typedef struct {
    bool following; /* an axis has left its rest, and has to come back */
    SDL_JoystickID device;
    Binding binding;
} Calibration;

/* Takes an event before devices_handle does. Returns true once `binding` is complete. */
bool calibration_handle(Calibration *calibration, const Devices *devices, const SDL_Event *event);
