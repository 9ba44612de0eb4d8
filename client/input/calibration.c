#include "client/input/calibration.h"

/* Of an axis's range of 65535. */
enum { DELIBERATE_TRAVEL = 8000, PAD_TRAVEL = 20000 };
#define RETURNED_SHARE 0.15f

static bool learn(Calibration *calibration, Binding binding) {
    calibration->binding = binding;
    return true;
}

/* Whichever axis moves is followed, until one has moved too far for it to be noise. */
static bool follow_axis(Calibration *calibration, const Device *device, int axis, int value) {
    Binding *binding = &calibration->binding;
    bool same = binding->kind == BINDING_DEVICE_AXIS && calibration->device == device->id &&
                binding->index == axis;
    if (!same) {
        if (calibration->following || axis >= DEVICE_AXES || !device->axis_heard[axis])
            return false;
        int rest = device->axes[axis];
        *binding = (Binding){BINDING_DEVICE_AXIS, axis, rest, rest, device->guid};
        calibration->device = device->id;
    }
    int travel = abs(value - binding->rest);
    if (travel > abs(binding->full - binding->rest))
        binding->full = value;
    int farthest = abs(binding->full - binding->rest);
    calibration->following = farthest > DELIBERATE_TRAVEL;
    return calibration->following && (float)travel < RETURNED_SHARE * (float)farthest;
}

static bool handle_device(Calibration *calibration, const Device *device, const SDL_Event *event) {
    if (event->type == SDL_JOYAXISMOTION)
        return follow_axis(calibration, device, event->jaxis.axis, event->jaxis.value);
    if (event->type == SDL_JOYBUTTONDOWN && event->jbutton.button < DEVICE_BUTTONS)
        return learn(calibration,
                     (Binding){BINDING_DEVICE_BUTTON, event->jbutton.button, .guid = device->guid});
    if (event->type == SDL_JOYHATMOTION && event->jhat.hat < DEVICE_HATS &&
        __builtin_popcount(event->jhat.value) == 1)
        return learn(calibration, (Binding){BINDING_DEVICE_HAT, event->jhat.hat,
                                            .full = event->jhat.value, .guid = device->guid});
    return false;
}

bool calibration_handle(Calibration *calibration, const Devices *devices, const SDL_Event *event) {
    switch (event->type) {
    case SDL_KEYDOWN:
        return !event->key.repeat && *SDL_GetScancodeName(event->key.keysym.scancode) &&
               learn(calibration, (Binding){BINDING_KEY, event->key.keysym.scancode});
    case SDL_CONTROLLERBUTTONDOWN:
        return learn(calibration, (Binding){BINDING_PAD_BUTTON, event->cbutton.button});
    case SDL_CONTROLLERAXISMOTION:
        return abs(event->caxis.value) > PAD_TRAVEL &&
               learn(calibration,
                     (Binding){BINDING_PAD_AXIS, event->caxis.axis,
                               .full = event->caxis.value > 0 ? INT16_MAX : INT16_MIN});
    case SDL_JOYAXISMOTION:
    case SDL_JOYBUTTONDOWN:
    case SDL_JOYHATMOTION: {
        const Device *device = devices_find(devices, event->jdevice.which);
        return device && !device->pad && handle_device(calibration, device, event);
    }
    default:
        return false;
    }
}
