/* What the player can do, the settings that bind each action, and the car's input that results. */
#pragma once

#include "client/input/devices.h"
#include "common/scene/property.h"
#include "common/sim/input.h"

typedef enum {
    ACTION_THROTTLE,
    ACTION_BRAKE,
    ACTION_LEFT,
    ACTION_RIGHT,
    ACTION_HANDBRAKE,
    ACTION_NITRO,
    ACTION_SHIFT_UP,
    ACTION_SHIFT_DOWN,
    ACTION_RESET,
    ACTION_CAMERA,
    ACTION_LOOK_BACK,
    ACTION_STANDINGS,
    ACTION_CHAT,
    ACTION_COUNT,
} Action;

typedef struct {
    TextList bindings[ACTION_COUNT];
    float stick_dead_zone, wheel_dead_zone, pedal_dead_zone, stick_curve;
    float rumble;
    float mouse_sensitivity;
    bool mouse_inverted;
} Controls;

/* Its first properties are the actions, in order. */
extern const EntityType controls_type;

/* All zero is nothing pressed. */
typedef struct {
    float amount[ACTION_COUNT]; /* 0 to 1 */
    bool pressed[ACTION_COUNT]; /* since the previous update */
} Actions;

void actions_update(Actions *actions, const Controls *controls, const Devices *devices);

static inline bool actions_held(const Actions *actions, Action action) {
    return actions->amount[action] > 0.5f;
}

/* The steering, pedals and buttons; no assists. */
CarInput actions_car_input(const Actions *actions);

/* The three columns of the controls page. */
typedef enum { FAMILY_KEYBOARD, FAMILY_GAMEPAD, FAMILY_WHEEL, FAMILY_COUNT } BindingFamily;

/* The label of the action's first binding of a family; empty if it has none. */
BindingText controls_label(const Controls *controls, Action action, BindingFamily family);

/* Makes `binding` the action's only one of its family, and takes it from any other action. */
void controls_bind(Controls *controls, Action action, const Binding *binding, Arena *arena);
void controls_unbind(Controls *controls, Action action, BindingFamily family, Arena *arena);
