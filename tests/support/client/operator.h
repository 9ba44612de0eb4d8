/* A person at the game. The game runs in this process, in a window of a private Xvfb, and gets
 * real mouse and key events from xdotool. Each action returns once the game has dealt with all of
 * it, so nothing depends on timing, and the test can then look at its state. */
#pragma once

#include "client/editor/state.h"
#include "client/game/game.h"
#include "tests/support/process.h"

typedef struct {
    Game game;
    Options options;
    Process *display;
    bool running, typing;
    bool caught_up; /* with the events sent */
    int frames_owed;
} Operator;

/* Starts `chicane` with these arguments, in a window of that size. */
Operator *operator_start(const char *size, const char *const *arguments);
/* Ends the game with no questions, and returns its exit status. */
int operator_stop(Operator *user);

void operator_frame(Operator *user);
/* Runs frames until the screen is that one. */
void operator_await(Operator *user, const Screen *screen);
/* The editor, which must be showing. */
Editor *operator_editor(const Operator *user);

/* xdotool's commands, separated by spaces: "key ctrl+z". */
void operator_do(Operator *user, const char *format, ...) PRINTF_LIKE(2);
/* Types into the field that is being edited, and presses Enter. */
void operator_enter(Operator *user, const char *text);

/* Spots are in the interface's units. `then` is more commands, or "". */
void operator_point(Operator *user, Vec2 spot, const char *then);
void operator_drag(Operator *user, Vec2 from, Vec2 to);
/* The middle of the widget with that label. */
Vec2 operator_widget(const Operator *user, const char *label);
void operator_click(Operator *user, const char *label);
/* Where a point of the world shows in the viewport. */
Vec2 operator_spot(const Operator *user, Vec3 point);

/* Clicks a field, and enters text in it. */
void operator_type_into(Operator *user, const char *label, const char *text);
/* Selects an entity by way of the tree's search. */
void operator_search(Operator *user, const char *name);
/* "" is nothing. */
void operator_assert_selected(const Operator *user, const char *name);
/* Those of an entity in the present tab, which must be there. */
void *operator_values(const Operator *user, const char *name);
