#include "client/ui/events.h"

#include <string.h>

#define REPEAT_DELAY_S 0.4
#define REPEAT_INTERVAL_S 0.09
enum { STICK_PUSHED = 20000, STICK_RELEASED = 12000, QUEUE_LIMIT = 512 };

static const struct {
    UiCommand command;
    SDL_Keycode key;
    int pad_button, hat;
} commands[] = {
    {UI_UP, SDLK_UP, SDL_CONTROLLER_BUTTON_DPAD_UP, SDL_HAT_UP},
    {UI_DOWN, SDLK_DOWN, SDL_CONTROLLER_BUTTON_DPAD_DOWN, SDL_HAT_DOWN},
    {UI_LEFT, SDLK_LEFT, SDL_CONTROLLER_BUTTON_DPAD_LEFT, SDL_HAT_LEFT},
    {UI_RIGHT, SDLK_RIGHT, SDL_CONTROLLER_BUTTON_DPAD_RIGHT, SDL_HAT_RIGHT},
    {UI_ACCEPT, SDLK_RETURN, SDL_CONTROLLER_BUTTON_A, -1},
    {UI_ACCEPT, SDLK_KP_ENTER, -1, -1},
    {UI_BACK, SDLK_ESCAPE, SDL_CONTROLLER_BUTTON_B, -1},
    {UI_MENU, SDLK_MENU, SDL_CONTROLLER_BUTTON_START, -1},
    {UI_PREVIOUS, SDLK_PAGEUP, SDL_CONTROLLER_BUTTON_LEFTSHOULDER, -1},
    {UI_NEXT, SDLK_PAGEDOWN, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, -1},
    {UI_ERASE, SDLK_DELETE, SDL_CONTROLLER_BUTTON_X, -1},
};

static UiCommand command_of(const SDL_Event *event) {
    if (event->type == SDL_JOYBUTTONDOWN)
        return event->jbutton.button == 0 ? UI_ACCEPT : UI_BACK;
    for (int i = 0; i < COUNT_OF(commands); i++)
        if (event->type == SDL_KEYDOWN        ? event->key.keysym.sym == commands[i].key
            : event->type == SDL_JOYHATMOTION ? event->jhat.value == commands[i].hat
                                              : event->cbutton.button == commands[i].pad_button)
            return commands[i].command;
    return UI_NONE;
}

static bool is_wanted(const UiEvents *events, const SDL_Event *event) {
    switch (event->type) {
    case SDL_KEYDOWN:
        return !event->key.repeat || events->queue.count == 0;
    case SDL_CONTROLLERAXISMOTION:
        return event->caxis.axis <= SDL_CONTROLLER_AXIS_LEFTY;
    case SDL_JOYHATMOTION: /* gamepads send these too, as well as their own */
        return !SDL_GameControllerFromInstanceID(event->jhat.which);
    case SDL_JOYBUTTONDOWN:
        return !SDL_GameControllerFromInstanceID(event->jbutton.which) && event->jbutton.button < 2;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        return event->button.button <= SDL_BUTTON_RIGHT;
    case SDL_TEXTINPUT:
    case SDL_MOUSEMOTION:
    case SDL_MOUSEWHEEL:
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
    case SDL_JOYDEVICEREMOVED:
        return true;
    default:
        return false;
    }
}

void ui_events_add(UiEvents *events, const SDL_Event *event, float pixels_per_point) {
    if (!is_wanted(events, event) || events->queue.count == QUEUE_LIMIT)
        return;
    SDL_Event copy = *event;
    if (event->type == SDL_MOUSEMOTION) {
        copy.motion.x = round_to_int((float)event->motion.x * pixels_per_point);
        copy.motion.y = round_to_int((float)event->motion.y * pixels_per_point);
        int last = events->queue.count - 1;
        events->queue.count -= last >= 0 && events->queue.items[last].type == SDL_MOUSEMOTION;
    }
    *ARRAY_PUSH(events->queue) = copy;
}

static bool press_pad(UiEvents *events, Ui *ui, UiCommand command) {
    events->direction = command <= UI_RIGHT ? command : UI_NONE;
    events->repeat_s = ui->now_s + REPEAT_DELAY_S;
    ui->press = (UiPress){command};
    ui->gamepad = true;
    return command != UI_NONE;
}

static bool move_stick(UiEvents *events, Ui *ui, const SDL_ControllerAxisEvent *stick) {
    UiCommand negative = stick->axis == SDL_CONTROLLER_AXIS_LEFTX ? UI_LEFT : UI_UP;
    if (abs(stick->value) > STICK_PUSHED && events->direction == UI_NONE)
        return press_pad(events, ui, negative + (stick->value > 0));
    if (abs(stick->value) < STICK_RELEASED &&
        (events->direction == negative || events->direction == negative + 1))
        events->direction = UI_NONE;
    return false;
}

static bool press_key(Ui *ui, const SDL_Event *event) {
    SDL_Keysym key = event->key.keysym;
    unsigned modifiers =
        (key.mod & KMOD_CTRL ? KMOD_CTRL : 0) | (key.mod & KMOD_SHIFT ? KMOD_SHIFT : 0);
    bool types = key.sym >= ' ' && key.sym != SDLK_DELETE && !(key.sym & SDLK_SCANCODE_MASK) &&
                 !(modifiers & KMOD_CTRL);
    bool modifies = key.scancode >= SDL_SCANCODE_LCTRL && key.scancode <= SDL_SCANCODE_RGUI;
    UiCommand command = command_of(event);
    ui->gamepad = false;
    if (modifies || (types && ui->editor.id) || (command == UI_ACCEPT && event->key.repeat))
        return false;
    ui->press = (UiPress){command, key.sym, modifiers};
    return true;
}

/* Returns whether the event is the frame's last. */
static bool deal(UiEvents *events, Ui *ui, const SDL_Event *event) {
    switch (event->type) {
    case SDL_KEYDOWN:
        return press_key(ui, event);
    case SDL_TEXTINPUT:
        SDL_strlcat(ui->typed, event->text.text, sizeof ui->typed);
        return strlen(ui->typed) + sizeof event->text.text >= sizeof ui->typed;
    case SDL_MOUSEMOTION:
        events->pointer = (Vec2){(float)event->motion.x, (float)event->motion.y};
        return false;
    case SDL_MOUSEWHEEL:
        ui->mouse.wheel += (float)event->wheel.y;
        return false;
    case SDL_MOUSEBUTTONDOWN:
        ui->gamepad = false;
        ui->mouse.clicks = event->button.clicks;
        ui->mouse.pressed = SDL_BUTTON(event->button.button);
        ui->mouse.held |= ui->mouse.pressed;
        return true;
    case SDL_MOUSEBUTTONUP:
        ui->mouse.released = SDL_BUTTON(event->button.button);
        ui->mouse.held &= ~ui->mouse.released;
        return true;
    case SDL_CONTROLLERAXISMOTION:
        return move_stick(events, ui, &event->caxis);
    case SDL_CONTROLLERBUTTONUP:
    case SDL_JOYDEVICEREMOVED:
        events->direction = UI_NONE;
        return false;
    default:
        return press_pad(events, ui, command_of(event));
    }
}

void ui_events_deal(UiEvents *events, Ui *ui) {
    Vec2 before = events->pointer;
    ui->mouse = (UiMouse){.held = ui->mouse.held};
    ui->press = (UiPress){events->promised};
    ui->typed[0] = '\0';

    int dealt = 0;
    bool last = events->waiting || events->promised != UI_NONE;
    events->waiting = false;
    events->promised = UI_NONE;
    while (dealt < events->queue.count && !last)
        last = deal(events, ui, &events->queue.items[dealt++]);
    events->queue.count -= dealt;
    if (dealt)
        memmove(events->queue.items, events->queue.items + dealt,
                (size_t)events->queue.count * sizeof(SDL_Event));

    if (!last && events->direction && ui->now_s >= events->repeat_s) {
        ui->press = (UiPress){events->direction};
        events->repeat_s = ui->now_s + REPEAT_INTERVAL_S;
    }
    float units_per_pixel = 1 / painter_scale(ui->painter);
    ui->mouse.position = vec2_scale(events->pointer, units_per_pixel);
    ui->mouse.motion = vec2_scale(vec2_sub(events->pointer, before), units_per_pixel);
}
