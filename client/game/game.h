/* The running game: its window, settings and devices, the present screen, and the frame loop. */
#pragma once

#include "client/game/capture.h"
#include "client/game/ghost.h"
#include "client/game/messages.h"
#include "client/game/options.h"
#include "client/game/report.h"
#include "client/game/screen.h"
#include "client/game/settings.h"
#include "client/game/showroom.h"
#include "client/game/uplink.h"
#include "client/game/workshop.h"

struct Game {
    const Options *options;
    Settings settings;
    Display *display;
    Renderer *renderer;
    Ui *ui;
    Devices devices;
    Actions actions;
    Messages messages;
    Capture capture;
    Speakers speakers;
    Film *film; /* with --video */
    double now_s;
    float frame_s;   /* since the last frame */
    bool unattended; /* nobody is there to press a key, so it ends after the results */

    const Screen *screen, *previous_screen, *next_screen;
    void *screen_state;
    /* Where a failure, or leaving a race, goes back to; NULL ends the program. */
    const Screen *origin;
    bool quitting;
    int exit_status;

    /* Chosen in the menus, and never saved. */
    char password[CHAT_BYTES];
    Ghost *ghost; /* for a time trial; NULL for the player's best lap */

    /* NEEDS_SHOWROOM */
    Showroom *showroom;
    /* NEEDS_UPLINK */
    Uplink *uplink;
    Report report;
    /* NEEDS_RACE: a view of the link's race, or of a file. */
    View *view;
    LinkRace *race;
    Recording *file;
    Path file_path;
    /* NEEDS_WORKSHOP; NULL until the editor is first opened. */
    Workshop *workshop;
};

/* Runs the command, and returns the exit status. */
int game_run(const Options *options);

/* The same in parts, for a caller with a loop of its own. After game_open fails, or game_frame
 * returns false, game_close gives the exit status. */
bool game_open(Game *game, const Options *options);
bool game_frame(Game *game);
int game_close(Game *game);

/* Changes screen before the next frame. */
void game_go(Game *game, const Screen *screen);
/* Goes back to the origin. */
void game_leave(Game *game);
/* The same with a message for the player; if that ends the program, its status is 1. */
void game_fail(Game *game, const Error *error);
/* Tells the player of something that changes nothing. */
void game_warn(Game *game, const char *text);
void game_save_settings(Game *game);
