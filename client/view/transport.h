/* The playback clock: which race time is shown, and how it moves. */
#pragma once

#include <stdbool.h>

/* All zero plays forwards at normal speed. */
typedef struct {
    double time_s;
    double start_s, end_s; /* what there is to show */
    bool growing;          /* the end is still moving */
    bool live;             /* keeps up with it */
    bool paused, reverse;
    int notch; /* steps of speed above normal; negative is slow motion */
} Transport;

/* From 0.1 to 16, whatever the direction. */
double transport_speed(const Transport *transport);

/* Holds the time within the new span. */
void transport_set_span(Transport *transport, double start_s, double end_s, bool growing);

/* Plays for so long by the clock. It pauses at either end, but turns live at a growing one. */
void transport_advance(Transport *transport, double elapsed_s);

/* Plays or pauses. Playing with nothing left starts again from the start. */
void transport_toggle(Transport *transport);
/* Plays in the other direction. */
void transport_reverse(Transport *transport);
void transport_change_speed(Transport *transport, int notches);
void transport_seek(Transport *transport, double time_s);
/* Pauses exactly on a frame, so many from the present one. */
void transport_step(Transport *transport, int frames);
/* Plays forwards at normal speed from there. */
void transport_play_from(Transport *transport, double time_s);
/* Live if the race is still being run; otherwise its last frame. */
void transport_go_to_end(Transport *transport);
