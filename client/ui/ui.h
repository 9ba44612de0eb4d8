/* The core of the immediate-mode interface: events, focus and the pointer. A screen describes its
 * widgets again each frame, between ui_begin and ui_end. One of them has the focus, which the mouse
 * carries with it and the arrow keys or a gamepad move to the nearest widget in that direction. */
#pragma once

#include <SDL.h>

#include "client/ui/painter.h"
#include "common/base/limits.h"

typedef enum {
    UI_NONE,
    UI_UP,
    UI_DOWN,
    UI_LEFT,
    UI_RIGHT,
    UI_ACCEPT,   /* Enter, A */
    UI_BACK,     /* Esc, B */
    UI_MENU,     /* Esc, Start */
    UI_PREVIOUS, /* Page Up, left bumper */
    UI_NEXT,     /* Page Down, right bumper */
    UI_ERASE,    /* Delete, X */
} UiCommand;

typedef uint64_t UiId;

typedef struct {
    Vec2 position, motion; /* in painter units */
    float wheel;           /* notches away from the user; zero it to use it up */
    /* SDL_BUTTON_LMASK and its kin. A press is used up by the widget that takes it. */
    unsigned held, pressed, released;
    int clicks; /* 2 if the press was a double click */
} UiMouse;

/* One key press or gamepad command. A frame gets one at most; the rest wait their turn. */
typedef struct {
    UiCommand command;
    SDL_Keycode key; /* 0 from a gamepad */
    unsigned modifiers;
} UiPress;

/* The text field that is being edited. */
typedef struct {
    UiId id; /* 0 for none */
    char text[CHAT_BYTES];
    int cursor; /* in bytes */
    bool fresh; /* all is selected, so typing replaces it */
    bool seen;
} UiEditor;

typedef struct {
    Painter *painter;
    double now_s;
    bool gamepad; /* was used last, so hints should name its buttons */
    UiMouse mouse;
    UiPress press;
    char typed[256];
    UiEditor editor;

    /* A screen may set these; ui_begin clears them. */
    bool disabled; /* widgets draw but do not respond, as under a dialogue */
    int scope;     /* tells apart widgets with the same label, such as the rows of a list */

    struct UiState *state;
} Ui;

Ui *ui_create(Error *error);
/* NULL is allowed. */
void ui_free(Ui *ui);

/* Queues an event. Mouse positions are multiplied by `pixels_per_point`. */
void ui_handle(Ui *ui, const SDL_Event *event, float pixels_per_point);

void ui_begin(Ui *ui, int width, int height, double now_s);
/* Moves the focus by a command that no widget took. */
void ui_end(Ui *ui);

/* Forgets the focus, any edit and scroll positions, for a new screen or dialogue. */
void ui_reset(Ui *ui);

/* Each is true once if this frame's press was that, and uses it up. `modifiers` is 0, KMOD_CTRL,
 * KMOD_SHIFT or both. While text is being edited, only its field gets presses. */
bool ui_take(Ui *ui, UiCommand command);
bool ui_take_key(Ui *ui, SDL_Keycode key, unsigned modifiers);

/* For writing widgets. */

/* Makes a command the next frame's press. */
void ui_press_later(Ui *ui, UiCommand command);

UiId ui_id(const Ui *ui, const char *label);

typedef struct {
    bool hovered, focused;
    bool held;      /* the left button went down on it and is still down, wherever it is now */
    bool activated; /* clicked, or accepted while focused */
} UiResponse;

/* Makes a rectangle a widget that can have the focus. */
UiResponse ui_interact(Ui *ui, UiId id, Rect rect);
/* The same for the mouse alone. */
UiResponse ui_point(Ui *ui, UiId id, Rect rect);

bool ui_is_focused(const Ui *ui, UiId id);
/* Where a widget is, if it has been described since ui_begin, so that a test can click it. */
bool ui_find(const Ui *ui, UiId id, Rect *rect);

/* The next widget takes the focus: now, or only if nothing else has it. */
void ui_focus_next(Ui *ui);
void ui_prefer_next(Ui *ui);

/* Marks a panel, so that the mouse over it does not work the scene behind it. */
void ui_cover(Ui *ui, Rect rect);
/* Whether the mouse is on, or dragging from, a widget or a panel, as of the last frame. */
bool ui_has_mouse(const Ui *ui);

/* A number that lasts from frame to frame for as long as it is asked for, starting at 0. */
float *ui_memory(Ui *ui, UiId id);

/* Where the widget is that the keys have just moved the focus to, if it has been described yet in
 * this frame; the first caller takes it. Scrolling regions use it to follow the focus. */
bool ui_take_focus_rect(Ui *ui, Rect *rect);
