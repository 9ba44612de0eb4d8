/* The screens: the states of the game. Each has a file of its own, and a block of state that is
 * zeroed when it is entered and freed when it is left. */
#pragma once

#include <SDL.h>
#include <stdbool.h>

typedef struct Game Game;

/* What several screens share. It is kept from one to the next while they need it. */
typedef enum {
    NEEDS_SHOWROOM = 1 << 0, /* the menus' backdrop */
    NEEDS_UPLINK = 1 << 1,   /* if there is one */
    NEEDS_RACE = 1 << 2,     /* the view, and the race or file that it shows */
    NEEDS_WORKSHOP = 1 << 3, /* the editor, which a race keeps too */
} ScreenNeeds;

/* Any function may be NULL. */
typedef struct {
    const char *title; /* for the window */
    size_t state_size;
    unsigned needs;
    void (*enter)(Game *game, void *state);
    /* Sees each event first, and returns true to keep it from the controls and the interface. */
    bool (*event)(Game *game, void *state, const SDL_Event *event);
    /* Before the frame begins: moves time on, and sets up the view. */
    void (*update)(Game *game, void *state);
    /* Once the view is staged: describes the interface over it. */
    void (*paint)(Game *game, void *state);
    void (*leave)(Game *game, void *state);
    /* With no view: draws what lies beneath the interface. */
    void (*draw)(Game *game, void *state);
} Screen;

extern const Screen editor_screen, startup_screen, intro_screen, main_menu_screen;
extern const Screen quick_race_screen, time_trial_screen, host_screen, ghosts_screen;
extern const Screen join_screen, spectate_screen, replays_screen, garage_screen, settings_screen;
extern const Screen loading_screen, lobby_screen, race_screen, results_screen, watch_screen;
