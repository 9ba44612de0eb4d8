#include "client/input/controls.h"

#include <string.h>

#define ACTION(name, action, fallback, help)                                                       \
    { name, PROPERTY_TEXT, offsetof(Controls, bindings[action]), fallback, help, .list = true }

static const Property properties[] = {
    ACTION("Throttle", ACTION_THROTTLE, "key Up;pad righttrigger+", "Accelerates"),
    ACTION("Brake", ACTION_BRAKE, "key Down;pad lefttrigger+", "Brakes, and reverses from rest"),
    ACTION("SteerLeft", ACTION_LEFT, "key Left;pad leftx-", "Steers left"),
    ACTION("SteerRight", ACTION_RIGHT, "key Right;pad leftx+", "Steers right"),
    ACTION("Handbrake", ACTION_HANDBRAKE, "key Space;pad b", "Locks the rear wheels"),
    ACTION("Nitro", ACTION_NITRO, "key N;pad a", "Burns nitro"),
    ACTION("ShiftUp", ACTION_SHIFT_UP, "key E;pad rightshoulder", "Selects the next gear"),
    ACTION("ShiftDown", ACTION_SHIFT_DOWN, "key Q;pad leftshoulder", "Selects the previous gear"),
    ACTION("Reset", ACTION_RESET, "key R;pad back", "Puts the car back on the road"),
    ACTION("Camera", ACTION_CAMERA, "key C;pad y", "Changes to the next camera"),
    ACTION("LookBack", ACTION_LOOK_BACK, "key B;pad x", "Looks behind while held"),
    ACTION("Standings", ACTION_STANDINGS, "key Tab;pad dpup", "Shows every driver while held"),
    ACTION("Chat", ACTION_CHAT, "key T", "Writes to the other players"),
    {"StickDeadZone", PROPERTY_FLOAT, offsetof(Controls, stick_dead_zone), "0.12",
     "The share of a stick's travel that does nothing", .max = 0.5},
    {"WheelDeadZone", PROPERTY_FLOAT, offsetof(Controls, wheel_dead_zone), "0",
     "The share of a wheel's travel that does nothing", .max = 0.5},
    {"PedalDeadZone", PROPERTY_FLOAT, offsetof(Controls, pedal_dead_zone), "0.04",
     "The share at each end of a pedal's or trigger's travel that does nothing", .max = 0.3},
    {"StickCurve", PROPERTY_FLOAT, offsetof(Controls, stick_curve), "1.6",
     "Above 1, a stick steers more finely near its centre", .min = 1, .max = 3},
    {"Rumble", PROPERTY_FLOAT, offsetof(Controls, rumble), "0.8",
     "How strongly a gamepad or wheel shakes", .max = 1},
    {"MouseSensitivity", PROPERTY_FLOAT, offsetof(Controls, mouse_sensitivity), "1",
     "How fast the mouse turns the free camera", .min = 0.1, .max = 4},
    {"InvertMouse", PROPERTY_BOOL, offsetof(Controls, mouse_inverted), "off",
     "Swaps up and down for the free camera"},
};

static bool check(const void *values, Error *error) {
    const Controls *controls = values;
    Binding binding;
    for (int action = 0; action < ACTION_COUNT; action++)
        for (int i = 0; i < controls->bindings[action].count; i++)
            if (!binding_parse(controls->bindings[action].items[i], &binding, error))
                return error_prefix(error, "%s", properties[action].name);
    return true;
}

const EntityType controls_type = {"Controls", "Keys, gamepads, wheels and the mouse",
                                  ENTITY_TABLE(Controls, properties), .single = true,
                                  .check = check};

static bool nth_binding(const Controls *controls, Action action, int index, Binding *binding) {
    Error ignored;
    return binding_parse(controls->bindings[action].items[index], binding, &ignored);
}

static float shape(const Controls *controls, Action action, BindingKind kind, float travel) {
    if (kind != BINDING_PAD_AXIS && kind != BINDING_DEVICE_AXIS)
        return travel;
    if (action != ACTION_LEFT && action != ACTION_RIGHT)
        return clampf((travel - controls->pedal_dead_zone) / (1 - 2 * controls->pedal_dead_zone), 0,
                      1);
    bool stick = kind == BINDING_PAD_AXIS;
    float dead = stick ? controls->stick_dead_zone : controls->wheel_dead_zone;
    return powf(maxf((travel - dead) / (1 - dead), 0), stick ? controls->stick_curve : 1);
}

void actions_update(Actions *actions, const Controls *controls, const Devices *devices) {
    for (int action = 0; action < ACTION_COUNT; action++) {
        float amount = 0;
        Binding binding;
        for (int i = 0; i < controls->bindings[action].count; i++)
            if (nth_binding(controls, action, i, &binding))
                amount = maxf(amount, shape(controls, action, binding.kind,
                                            devices_travel(devices, &binding)));
        bool was_held = actions_held(actions, action);
        actions->amount[action] = amount;
        actions->pressed[action] = !was_held && actions_held(actions, action);
    }
}

CarInput actions_car_input(const Actions *actions) {
    static const uint8_t buttons[ACTION_COUNT] = {[ACTION_HANDBRAKE] = BUTTON_HANDBRAKE,
                                                  [ACTION_NITRO] = BUTTON_NITRO,
                                                  [ACTION_SHIFT_UP] = BUTTON_SHIFT_UP,
                                                  [ACTION_SHIFT_DOWN] = BUTTON_SHIFT_DOWN,
                                                  [ACTION_RESET] = BUTTON_RESET};
    const float *amount = actions->amount;
    CarInput input = {
        .steer = (int16_t)round_to_int((amount[ACTION_LEFT] - amount[ACTION_RIGHT]) * STEER_MAX),
        .throttle = (uint8_t)round_to_int(amount[ACTION_THROTTLE] * PEDAL_MAX),
        .brake = (uint8_t)round_to_int(amount[ACTION_BRAKE] * PEDAL_MAX)};
    for (int action = 0; action < ACTION_COUNT; action++)
        if (actions_held(actions, action))
            input.buttons |= buttons[action];
    return input;
}

static BindingFamily family_of(const Binding *binding) {
    if (binding->kind == BINDING_KEY)
        return FAMILY_KEYBOARD;
    return binding->kind <= BINDING_PAD_AXIS ? FAMILY_GAMEPAD : FAMILY_WHEEL;
}

BindingText controls_label(const Controls *controls, Action action, BindingFamily family) {
    Binding binding;
    for (int i = 0; i < controls->bindings[action].count; i++)
        if (nth_binding(controls, action, i, &binding) && family_of(&binding) == family)
            return binding_label(&binding);
    return (BindingText){""};
}

/* Whether one movement would work both: two calibrations of a pedal differ in their numbers. */
static bool overlap(const Binding *a, const Binding *b) {
    bool same_way = a->kind == BINDING_DEVICE_HAT ? a->full == b->full
                                                  : (a->full > a->rest) == (b->full > b->rest);
    return a->kind == b->kind && a->index == b->index && same_way &&
           memcmp(a->guid.data, b->guid.data, sizeof a->guid.data) == 0;
}

/* Lists may be shared with copies of the settings, so this makes a new one, with room for one
 * more. It drops the bindings of `family`, or only those that overlap `only` if that is given. */
static void drop_bindings(Controls *controls, Action action, BindingFamily family,
                          const Binding *only, Arena *arena) {
    TextList *list = &controls->bindings[action];
    TextList kept = {arena_alloc(arena, (size_t)(list->count + 1) * sizeof(char *))};
    Binding binding;
    for (int i = 0; i < list->count; i++)
        if (nth_binding(controls, action, i, &binding) &&
            (family_of(&binding) != family || (only && !overlap(&binding, only))))
            kept.items[kept.count++] = list->items[i];
    *list = kept;
}

void controls_unbind(Controls *controls, Action action, BindingFamily family, Arena *arena) {
    drop_bindings(controls, action, family, NULL, arena);
}

void controls_bind(Controls *controls, Action action, const Binding *binding, Arena *arena) {
    for (Action other = 0; other < ACTION_COUNT; other++)
        drop_bindings(controls, other, family_of(binding), other == action ? NULL : binding, arena);
    BindingText text = binding_format(binding);
    TextList *list = &controls->bindings[action];
    list->items[list->count++] = arena_text(arena, text.text, strlen(text.text));
}
