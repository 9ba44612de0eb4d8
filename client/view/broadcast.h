/* A race as it is watched, live or from a file: the clock, the director and the viewer's choices.
 * It sets a view's moment, car and camera, and paints nothing. Each frame:
 *
 *     broadcast_catch_up;
 *     any commands, and broadcast_play;
 *     broadcast_show. */
#pragma once

#include "client/view/coverage.h"
#include "client/view/director.h"
#include "client/view/transport.h"
#include "client/view/view.h"

typedef enum {
    WATCH_NOTHING,
    WATCH_PLAY,
    WATCH_REVERSE,
    WATCH_SLOWER,
    WATCH_FASTER,
    WATCH_STEP_BACK,
    WATCH_STEP_ON,
    WATCH_SKIP_BACK,
    WATCH_SKIP_ON,
    WATCH_PREVIOUS_HIGHLIGHT,
    WATCH_NEXT_HIGHLIGHT,
    WATCH_START,
    WATCH_LIVE,
    WATCH_DRIVER_AHEAD,
    WATCH_DRIVER_BEHIND,
    WATCH_CAMERA,
    WATCH_DIRECTOR,
    WATCH_TOWER,
    WATCH_HIGHLIGHTS,
    WATCH_CLEAN,
    /* These are for the screen to carry out. */
    WATCH_ANALYSE,
    WATCH_MENU,
    WATCH_LEAVE,
} WatchCommand;

typedef struct {
    View *view;
    Transport transport;
    Coverage coverage;
    Highlights highlights;
    Director director;
    bool directed;                   /* otherwise the car and camera are the viewer's */
    double visit_from_s, visit_to_s; /* a highlight that the viewer went to: the director waits */
    bool clean;                      /* nothing is painted over the picture */
    bool full_tower, listing_highlights;
    int tower_scroll; /* rows, from where the followed car puts it */
} Broadcast;

/* At the start of the view's recording, with the director in charge. The view must outlive it. */
Broadcast broadcast_create(View *view);
void broadcast_free(Broadcast *broadcast);

/* Takes in what the recording has gained. The coverage says whether more is to come. */
void broadcast_catch_up(Broadcast *broadcast);

/* Moves the clock on, and over any hole in the recording. */
void broadcast_play(Broadcast *broadcast, double elapsed_s);

/* Sets the view to the clock's time, and to the director's shot if it is in charge. */
void broadcast_show(Broadcast *broadcast);

void broadcast_obey(Broadcast *broadcast, WatchCommand command);

/* The viewer's own choice of car, to which the director yields. */
void broadcast_follow(Broadcast *broadcast, int car);

/* Plays it from a little before, on its car. */
void broadcast_visit(Broadcast *broadcast, const Highlight *highlight);
