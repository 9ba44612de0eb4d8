/* The state of the keyboard, gamepads, wheels and pedals, kept from SDL's events. Devices may come
 * and go at any time. */
#pragma once

#include "client/input/binding.h"
#include "common/base/memory.h"

typedef struct {
    SDL_JoystickID id;
    SDL_JoystickGUID guid;
    SDL_Joystick *joystick;
    SDL_GameController *pad; /* NULL unless SDL knows it as a gamepad */
    int16_t pad_axes[SDL_CONTROLLER_AXIS_MAX];
    uint8_t pad_buttons[SDL_CONTROLLER_BUTTON_MAX];
    int16_t axes[DEVICE_AXES];
    bool axis_heard[DEVICE_AXES]; /* its first event tells where it rests */
    bool axis_moved[DEVICE_AXES]; /* from 0; until then, a pedal's 0 is not half of its travel */
    uint8_t buttons[DEVICE_BUTTONS], hats[DEVICE_HATS];
} Device;

/* All zero is a keyboard with no key down. */
typedef struct {
    uint8_t keys[SDL_NUM_SCANCODES];
    ARRAY(Device) plugged;
    SDL_JoystickID last_used;
} Devices;

void devices_free(Devices *devices);

/* Call before each frame's events. Until then, something pressed and let go again still counts as
 * down, so that a slow frame cannot swallow a tap. */
void devices_begin_frame(Devices *devices);
void devices_handle(Devices *devices, const SDL_Event *event);

/* The device that an event names, or NULL. */
Device *devices_find(const Devices *devices, SDL_JoystickID id);

/* How far the control is from rest: 0 to 1, and 0 if its device is absent. */
float devices_travel(const Devices *devices, const Binding *binding);

/* Shakes the device last used for a moment: the heavy and the light motor, each 0 to 1. */
void devices_rumble(Devices *devices, float heavy, float light);
