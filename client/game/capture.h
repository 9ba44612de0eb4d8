/* What is taken from finished frames: --screenshot, --benchmark and the frame-rate display. */
#pragma once

#include "client/game/options.h"
#include "client/ui/text.h"

typedef struct {
    const Options *options;
    bool started;   /* the race time asked for has come */
    bool done;      /* and the program may end */
    double shown_s; /* the latest race time */
    double last_frame_s;
    float smooth_frame_s;
    ARRAY(double) frames_s;
    double total_s, triangles, draw_calls;
} Capture;

Capture capture_create(const Options *options);
void capture_free(Capture *capture);

/* A screen says what race time its next frame shows. */
void capture_showing(Capture *capture, double time_s);
/* Whether the next frame is the screenshot. */
bool capture_is_shooting(const Capture *capture);

/* Takes what is wanted from the frame, and ends it. */
bool capture_end_frame(Capture *capture, Renderer *renderer, Error *error);
/* As the program ends: prints the benchmark's figures, or says why there is nothing to show. */
bool capture_finish(Capture *capture, const Renderer *renderer, Error *error);

void capture_paint_frame_rate(const Capture *capture, Painter *painter, const Renderer *renderer);
