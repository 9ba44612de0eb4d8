/* The editor's place in the game: its own screen, the inspector that F1 lays over a race or a
 * replay, and test drives. It lasts while a race or its own screen shows. */
#pragma once

#include "client/editor/editor.h"
#include "client/game/screen.h"
#include "client/game/uplink.h"

typedef struct {
    Editor *editor;
    View *view; /* to draw while it is showing */
    bool looks_only;
    bool knows_race;    /* the editor has been given the game's view */
    bool inspecting;    /* and is showing over it */
    bool has_paused;    /* that race */
    EditorRequest test; /* the test drive that is on, if any */
    /* Where closing it leads, as a rule and this time; NULL ends the program. */
    const Screen *home, *destination;
    Plan next_plan;
    const Screen *next_origin;
} Workshop;

/* Readies editor_screen with a track, a car, another scene or a circuit; "" is a new track. */
bool workshop_open(Game *game, const char *name_or_file, Error *error);
void workshop_free(Game *game);
/* Call it before the game's view is freed. */
void workshop_forget_view(Game *game);

/* Whether the editor has the window, so that the screen beneath gets no events or frames. */
bool workshop_is_showing(const Game *game);

void workshop_event(Game *game, const SDL_Event *event);
/* Every frame, before the screen's update. */
void workshop_update(Game *game);
/* Every frame, after the screen's paint. */
void workshop_paint(Game *game);

/* Between frames. Holds up a change of screen, or the end of the program, that would lose unsaved
 * work, and asks about it. */
void workshop_guard(Game *game);
