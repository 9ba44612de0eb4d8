#include "client/ui/ui.h"

#include <string.h>

#include "client/ui/events.h"

typedef struct {
    UiId id;
    Rect rect;
} Target;

typedef struct {
    UiId id;
    float value;
    bool used;
} Memory;

enum { MEMORIES = 64 };

typedef struct UiState {
    UiEvents events;
    ARRAY(Target) targets; /* this frame's widgets */
    UiId focus, preferred, grabbed;
    bool focus_next, prefer_next;
    bool focus_moved, focus_shown; /* by the keys; and that widget has been described */
    Rect focus_rect;
    bool covered, was_covered;
    Memory memories[MEMORIES];
} UiState;

Ui *ui_create(Error *error) {
    Painter *painter = painter_create(error);
    if (!painter)
        return NULL;
    Ui *ui = memory_alloc(1, sizeof *ui);
    ui->painter = painter;
    ui->state = memory_alloc(1, sizeof *ui->state);
    ui->state->events.pointer = (Vec2){-1, -1};
    return ui;
}

void ui_free(Ui *ui) {
    if (!ui)
        return;
    painter_free(ui->painter);
    free(ui->state->events.queue.items);
    free(ui->state->targets.items);
    free(ui->state);
    free(ui);
}

void ui_handle(Ui *ui, const SDL_Event *event, float pixels_per_point) {
    ui_events_add(&ui->state->events, event, pixels_per_point);
}

void ui_begin(Ui *ui, int width, int height, double now_s) {
    UiState *state = ui->state;
    painter_begin(ui->painter, width, height);
    ui->now_s = now_s;
    ui->disabled = false;
    ui->scope = 0;
    ui->editor.seen = false;
    ui_events_deal(&state->events, ui);
    state->targets.count = 0;
    state->preferred = 0;
    state->was_covered = state->covered;
    state->covered = state->focus_shown = false;
    for (int i = 0; i < MEMORIES; i++)
        state->memories[i] = state->memories[i].used
                                 ? (Memory){state->memories[i].id, state->memories[i].value}
                                 : (Memory){0};
}

static float gap_between(float a, float a_size, float b, float b_size) {
    return maxf(maxf(a - b - b_size, b - a - a_size), 0);
}

/* Lower is nearer. Widgets that lie behind come last, farthest first, so that a column wraps. */
static float cost_of_move(Rect from, Rect to, UiCommand direction) {
    bool vertical = direction <= UI_DOWN;
    if (vertical) {
        from = (Rect){from.y, from.x, from.height, from.width};
        to = (Rect){to.y, to.x, to.height, to.width};
    }
    float ahead = direction == UI_UP || direction == UI_LEFT ? from.x - to.x - to.width
                                                             : to.x - from.x - from.width;
    float aside =
        4 * gap_between(from.y, from.height, to.y, to.height) + 0.01f * fabsf(to.y - from.y);
    if (ahead > -2)
        return ahead + aside;
    return vertical ? 1e5f + ahead + aside : INFINITY;
}

static void move_focus(UiState *state, Rect from, UiCommand direction) {
    UiId focus = state->focus;
    float best = INFINITY;
    for (int i = 0; i < state->targets.count; i++) {
        const Target *target = &state->targets.items[i];
        float cost = cost_of_move(from, target->rect, direction);
        if (target->id != focus && cost < best) {
            best = cost;
            state->focus = target->id;
            state->focus_moved = true;
        }
    }
}

static void settle_focus(Ui *ui) {
    UiState *state = ui->state;
    const Target *targets = state->targets.items;
    int count = state->targets.count, at = 0;
    while (at < count && targets[at].id != state->focus)
        at++;
    if (at == count) {
        state->focus = state->preferred ? state->preferred : count ? targets[0].id : 0;
        state->focus_moved = true;
    } else if (ui->press.key == SDLK_TAB) {
        state->focus = targets[(at + (ui->press.modifiers ? count - 1 : 1)) % count].id;
        state->focus_moved = true;
    } else if (ui->press.command >= UI_UP && ui->press.command <= UI_RIGHT) {
        move_focus(state, targets[at].rect, ui->press.command);
    }
}

void ui_end(Ui *ui) {
    UiState *state = ui->state;
    state->focus_moved = false;
    if (!ui->editor.seen)
        ui->editor.id = 0;
    if (!ui->editor.id)
        settle_focus(ui);
    if (!(ui->mouse.held & SDL_BUTTON_LMASK))
        state->grabbed = 0;
}

void ui_reset(Ui *ui) {
    UiState *state = ui->state;
    state->focus = state->preferred = state->grabbed = ui->editor.id = 0;
    state->targets.count = 0;
    state->events.waiting = true;
    ui->press = (UiPress){0};
    memset(state->memories, 0, sizeof state->memories);
}

static bool take_if(Ui *ui, bool matches) {
    if (!matches || ui->disabled || ui->editor.id)
        return false;
    ui->press = (UiPress){0};
    return true;
}

bool ui_take(Ui *ui, UiCommand command) {
    return take_if(ui, ui->press.command == command ||
                           (command == UI_MENU && ui->press.key == SDLK_ESCAPE));
}

bool ui_take_key(Ui *ui, SDL_Keycode key, unsigned modifiers) {
    return take_if(ui, ui->press.key == key && ui->press.modifiers == modifiers);
}

void ui_press_later(Ui *ui, UiCommand command) {
    ui->state->events.promised = command;
}

UiId ui_id(const Ui *ui, const char *label) {
    return hash_bytes(hash_bytes(HASH_START, &ui->scope, sizeof ui->scope), label, strlen(label));
}

UiResponse ui_point(Ui *ui, UiId id, Rect rect) {
    UiState *state = ui->state;
    if (ui->disabled)
        return (UiResponse){0};
    bool inside =
        rect_contains(rect_intersect(rect, painter_clip(ui->painter)), ui->mouse.position);
    state->covered |= inside;
    if (inside && (ui->mouse.pressed & SDL_BUTTON_LMASK)) {
        ui->mouse.pressed = 0;
        state->grabbed = id;
    }
    bool grabbed = state->grabbed == id;
    return (UiResponse){.hovered = inside && (grabbed || !ui->mouse.held),
                        .held = grabbed && (ui->mouse.held & SDL_BUTTON_LMASK),
                        .activated = grabbed && inside && (ui->mouse.released & SDL_BUTTON_LMASK)};
}

UiResponse ui_interact(Ui *ui, UiId id, Rect rect) {
    UiState *state = ui->state;
    bool forced = state->focus_next, preferred = state->prefer_next;
    state->focus_next = state->prefer_next = false;
    UiResponse response = ui_point(ui, id, rect);
    if (ui->disabled)
        return response;
    *ARRAY_PUSH(state->targets) = (Target){id, rect};
    if (preferred)
        state->preferred = id;
    bool moved_onto = response.hovered && vec2_length(ui->mouse.motion) > 0 && !ui->editor.id;
    if (forced || moved_onto || response.held)
        state->focus = id;
    response.focused = state->focus == id;
    if (response.focused && (state->focus_moved || forced)) {
        state->focus_shown = true;
        state->focus_rect = rect;
    }
    response.activated |= response.focused && ui_take(ui, UI_ACCEPT);
    return response;
}

bool ui_is_focused(const Ui *ui, UiId id) {
    return ui->state->focus == id;
}

bool ui_find(const Ui *ui, UiId id, Rect *rect) {
    for (int i = 0; i < ui->state->targets.count; i++) {
        *rect = ui->state->targets.items[i].rect;
        if (ui->state->targets.items[i].id == id)
            return true;
    }
    return false;
}

void ui_focus_next(Ui *ui) {
    ui->state->focus_next = true;
}

void ui_prefer_next(Ui *ui) {
    ui->state->prefer_next = true;
}

void ui_cover(Ui *ui, Rect rect) {
    ui->state->covered |= rect_contains(rect, ui->mouse.position);
}

bool ui_has_mouse(const Ui *ui) {
    return ui->state->was_covered || ui->state->grabbed;
}

float *ui_memory(Ui *ui, UiId id) {
    Memory *memories = ui->state->memories, *found = &memories[0];
    for (int i = 0; i < MEMORIES && found->id != id; i++)
        if (memories[i].id == id || !memories[i].id)
            found = &memories[i];
    found->id = id;
    found->used = true;
    return &found->value;
}

bool ui_take_focus_rect(Ui *ui, Rect *rect) {
    bool shown = ui->state->focus_shown;
    ui->state->focus_shown = false;
    *rect = ui->state->focus_rect;
    return shown;
}
