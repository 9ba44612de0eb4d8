#include "client/input/binding.h"

#include <stdio.h>
#include <string.h>

#include "common/base/memory.h"

enum { GUID_DIGITS = 32 };

static const char *after(const char *text, const char *prefix) {
    size_t length = strlen(prefix);
    return strncmp(text, prefix, length) == 0 ? text + length : NULL;
}

static bool parse_key(const char *name, Binding *binding) {
    *binding = (Binding){BINDING_KEY, SDL_GetScancodeFromName(name)};
    return binding->index != SDL_SCANCODE_UNKNOWN;
}

static bool parse_pad(const char *text, Binding *binding) {
    char name[32];
    size_t length = strcspn(text, "+-");
    snprintf(name, sizeof name, "%.*s", (int)length, text);
    if (!text[length])
        *binding = (Binding){BINDING_PAD_BUTTON, SDL_GameControllerGetButtonFromString(name)};
    else
        *binding = (Binding){BINDING_PAD_AXIS, SDL_GameControllerGetAxisFromString(name),
                             .full = text[length] == '+' ? INT16_MAX : INT16_MIN};
    return binding->index >= 0;
}

static bool read_int(const char **text, long min, long max, int *value) {
    char *end;
    long number = strtol(*text, &end, 10);
    bool ok = end != *text && number >= min && number <= max;
    *value = (int)number;
    *text = end;
    return ok;
}

static bool parse_device(const char *text, Binding *binding) {
    char guid[GUID_DIGITS + 1];
    if (strspn(text, "0123456789abcdef") != GUID_DIGITS)
        return false;
    snprintf(guid, sizeof guid, "%s", text);
    *binding = (Binding){.guid = SDL_JoystickGetGUIDFromString(guid)};
    const char *axis = after(text + GUID_DIGITS, " axis ");
    const char *button = after(text + GUID_DIGITS, " button ");
    const char *hat = after(text + GUID_DIGITS, " hat ");
    if (axis) {
        binding->kind = BINDING_DEVICE_AXIS;
        return read_int(&axis, 0, DEVICE_AXES - 1, &binding->index) &&
               read_int(&axis, INT16_MIN, INT16_MAX, &binding->rest) &&
               read_int(&axis, INT16_MIN, INT16_MAX, &binding->full) &&
               binding->rest != binding->full && !*axis;
    }
    if (button) {
        binding->kind = BINDING_DEVICE_BUTTON;
        return read_int(&button, 0, DEVICE_BUTTONS - 1, &binding->index) && !*button;
    }
    binding->kind = BINDING_DEVICE_HAT;
    return hat && read_int(&hat, 0, DEVICE_HATS - 1, &binding->index) &&
           read_int(&hat, SDL_HAT_UP, SDL_HAT_LEFT, &binding->full) && !*hat;
}

bool binding_parse(const char *text, Binding *binding, Error *error) {
    static const struct {
        const char *prefix;
        bool (*parse)(const char *rest, Binding *binding);
    } forms[] = {{"key ", parse_key}, {"pad ", parse_pad}, {"device ", parse_device}};
    for (int i = 0; i < COUNT_OF(forms); i++) {
        const char *rest = after(text, forms[i].prefix);
        if (rest && forms[i].parse(rest, binding))
            return true;
    }
    return error_set(error,
                     "\"%s\" is not a key or control; write one like \"key Space\", "
                     "\"pad a\" or \"pad leftx-\"",
                     text);
}

BindingText binding_format(const Binding *binding) {
    BindingText out;
    char guid[GUID_DIGITS + 1];
    SDL_JoystickGetGUIDString(binding->guid, guid, sizeof guid);
    int index = binding->index;
    switch (binding->kind) {
    case BINDING_KEY:
        snprintf(out.text, sizeof out.text, "key %s", SDL_GetScancodeName(index));
        break;
    case BINDING_PAD_BUTTON:
        snprintf(out.text, sizeof out.text, "pad %s", SDL_GameControllerGetStringForButton(index));
        break;
    case BINDING_PAD_AXIS:
        snprintf(out.text, sizeof out.text, "pad %s%c", SDL_GameControllerGetStringForAxis(index),
                 binding->full > 0 ? '+' : '-');
        break;
    case BINDING_DEVICE_AXIS:
        snprintf(out.text, sizeof out.text, "device %s axis %d %d %d", guid, index, binding->rest,
                 binding->full);
        break;
    case BINDING_DEVICE_BUTTON:
        snprintf(out.text, sizeof out.text, "device %s button %d", guid, index);
        break;
    case BINDING_DEVICE_HAT:
        snprintf(out.text, sizeof out.text, "device %s hat %d %d", guid, index, binding->full);
        break;
    }
    return out;
}

static const char *pad_label(const Binding *binding) {
    static const char *const buttons[] = {
        "A button",     "B button",     "X button",         "Y button",          "Back button",
        "Guide button", "Start button", "Left stick press", "Right stick press", "Left bumper",
        "Right bumper", "D-pad up",     "D-pad down",       "D-pad left",        "D-pad right"};
    static const char *const axes[SDL_CONTROLLER_AXIS_MAX][2] = {
        {"Left stick left", "Left stick right"},   {"Left stick up", "Left stick down"},
        {"Right stick left", "Right stick right"}, {"Right stick up", "Right stick down"},
        {"Left trigger", "Left trigger"},          {"Right trigger", "Right trigger"}};
    if (binding->kind == BINDING_PAD_AXIS)
        return axes[binding->index][binding->full > 0];
    return binding->index < COUNT_OF(buttons)
               ? buttons[binding->index]
               : SDL_GameControllerGetStringForButton(binding->index);
}

BindingText binding_label(const Binding *binding) {
    BindingText out;
    int number = binding->index + 1;
    switch (binding->kind) {
    case BINDING_KEY: {
        const char *printed = SDL_GetKeyName(SDL_GetKeyFromScancode(binding->index));
        snprintf(out.text, sizeof out.text, "%s",
                 *printed ? printed : SDL_GetScancodeName(binding->index));
        break;
    }
    case BINDING_PAD_BUTTON:
    case BINDING_PAD_AXIS:
        snprintf(out.text, sizeof out.text, "%s", pad_label(binding));
        break;
    case BINDING_DEVICE_AXIS:
        snprintf(out.text, sizeof out.text, "Axis %d %c", number,
                 binding->full > binding->rest ? '+' : '-');
        break;
    case BINDING_DEVICE_BUTTON:
        snprintf(out.text, sizeof out.text, "Button %d", number);
        break;
    case BINDING_DEVICE_HAT:
        snprintf(out.text, sizeof out.text, "Hat %d/%d", number, binding->full);
        break;
    }
    return out;
}
