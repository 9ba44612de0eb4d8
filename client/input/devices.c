#include "client/input/devices.h"

#include <string.h>

#include "common/base/scalar.h"

enum { HELD = 1, TAPPED = 2, RUMBLE_MS = 150 };

static void close_device(Device *device) {
    if (device->pad)
        SDL_GameControllerClose(device->pad);
    SDL_JoystickClose(device->joystick);
}

void devices_free(Devices *devices) {
    for (int i = 0; i < devices->plugged.count; i++)
        close_device(&devices->plugged.items[i]);
    free(devices->plugged.items);
    *devices = (Devices){0};
}

Device *devices_find(const Devices *devices, SDL_JoystickID id) {
    for (int i = 0; i < devices->plugged.count; i++)
        if (devices->plugged.items[i].id == id)
            return &devices->plugged.items[i];
    return NULL;
}

static void plug(Devices *devices, int index) {
    SDL_JoystickID id = SDL_JoystickGetDeviceInstanceID(index);
    SDL_Joystick *joystick = devices_find(devices, id) ? NULL : SDL_JoystickOpen(index);
    if (joystick)
        *ARRAY_PUSH(devices->plugged) =
            (Device){id, SDL_JoystickGetGUID(joystick), joystick,
                     SDL_IsGameController(index) ? SDL_GameControllerOpen(index) : NULL};
}

static void forget_taps(uint8_t *states, int count) {
    for (int i = 0; i < count; i++)
        states[i] &= HELD;
}

void devices_begin_frame(Devices *devices) {
    forget_taps(devices->keys, SDL_NUM_SCANCODES);
    for (int i = 0; i < devices->plugged.count; i++) {
        forget_taps(devices->plugged.items[i].pad_buttons, SDL_CONTROLLER_BUTTON_MAX);
        forget_taps(devices->plugged.items[i].buttons, DEVICE_BUTTONS);
    }
}

static void press(uint8_t *states, int count, int index, bool down) {
    if (index >= 0 && index < count)
        states[index] = down ? HELD | TAPPED : states[index] & TAPPED;
}

static void handle_device_event(Devices *devices, Device *device, const SDL_Event *event) {
    devices->last_used = device->id;
    switch (event->type) {
    case SDL_JOYDEVICEREMOVED:
        close_device(device);
        *device = devices->plugged.items[--devices->plugged.count];
        break;
    case SDL_JOYAXISMOTION:
        if (event->jaxis.axis < DEVICE_AXES) {
            device->axes[event->jaxis.axis] = event->jaxis.value;
            device->axis_heard[event->jaxis.axis] = true;
            device->axis_moved[event->jaxis.axis] |= event->jaxis.value != 0;
        }
        break;
    case SDL_JOYHATMOTION:
        if (event->jhat.hat < DEVICE_HATS)
            device->hats[event->jhat.hat] = event->jhat.value;
        break;
    case SDL_JOYBUTTONDOWN:
    case SDL_JOYBUTTONUP:
        press(device->buttons, DEVICE_BUTTONS, event->jbutton.button, event->jbutton.state);
        break;
    case SDL_CONTROLLERAXISMOTION:
        if (event->caxis.axis < SDL_CONTROLLER_AXIS_MAX)
            device->pad_axes[event->caxis.axis] = event->caxis.value;
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        press(device->pad_buttons, SDL_CONTROLLER_BUTTON_MAX, event->cbutton.button,
              event->cbutton.state);
        break;
    default:
        break;
    }
}

void devices_handle(Devices *devices, const SDL_Event *event) {
    if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP) {
        if (!event->key.repeat)
            press(devices->keys, SDL_NUM_SCANCODES, event->key.keysym.scancode, event->key.state);
    } else if (event->type == SDL_WINDOWEVENT) {
        if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST)
            memset(devices->keys, 0, sizeof devices->keys);
    } else if (event->type == SDL_JOYDEVICEADDED) {
        plug(devices, event->jdevice.which);
    } else if (event->type >= SDL_JOYAXISMOTION && event->type <= SDL_CONTROLLERBUTTONUP) {
        /* All of these events begin alike, with the device's id. */
        Device *device = devices_find(devices, event->jdevice.which);
        if (device)
            handle_device_event(devices, device, event);
    }
}

static float axis_travel(const Binding *binding, int value) {
    return clampf((float)(value - binding->rest) / (float)(binding->full - binding->rest), 0, 1);
}

static float device_travel(const Device *device, const Binding *binding) {
    int index = binding->index;
    if (binding->kind == BINDING_PAD_BUTTON)
        return device->pad_buttons[index] != 0;
    if (binding->kind == BINDING_PAD_AXIS)
        return axis_travel(binding, device->pad_axes[index]);
    if (memcmp(device->guid.data, binding->guid.data, sizeof binding->guid.data) != 0)
        return 0;
    if (binding->kind == BINDING_DEVICE_AXIS)
        return device->axis_moved[index] ? axis_travel(binding, device->axes[index]) : 0;
    if (binding->kind == BINDING_DEVICE_BUTTON)
        return device->buttons[index] != 0;
    return (device->hats[index] & binding->full) != 0;
}

float devices_travel(const Devices *devices, const Binding *binding) {
    if (binding->kind == BINDING_KEY)
        return devices->keys[binding->index] != 0;
    float travel = 0;
    for (int i = 0; i < devices->plugged.count; i++)
        travel = maxf(travel, device_travel(&devices->plugged.items[i], binding));
    return travel;
}

void devices_rumble(Devices *devices, float heavy, float light) {
    Device *device = devices_find(devices, devices->last_used);
    if (device)
        SDL_JoystickRumble(device->joystick, (Uint16)(clampf(heavy, 0, 1) * UINT16_MAX),
                           (Uint16)(clampf(light, 0, 1) * UINT16_MAX), RUMBLE_MS);
}
