/* The export command's formats, and the part of a recording that they are given. */
#pragma once

#include <stdio.h>

#include "client/analyst/inputs.h"
#include "client/telemetry/sample.h"
#include "common/replay/verify.h"

/* The ticks wanted of one car. */
typedef struct {
    int car;
    int32_t first_tick, last_tick;
} Stint;

typedef struct {
    const Request *request;
    Recording *recording;
    Stint stints[LIMIT_CARS];
    int stint_count;
    int32_t first_tick, last_tick; /* of them all */
    ProgressReport progress;
} Export;

/* Steps through the frames, reporting progress. Start from a spot that is all zero. */
bool export_next(const Export *export, FrameSpot *spot);

static inline bool stint_covers(const Stint *stint, const FrameSpot *spot) {
    return spot->frame->tick >= stint->first_tick && spot->frame->tick <= stint->last_tick;
}

/* One row for each car and tick. It stops early if the stream fails, which the caller checks. */
void export_csv(const Export *export, FILE *stream);

/* An .ld and an .ldx file for each car, whose paths are printed. */
bool export_motec(const Export *export, Error *error);
