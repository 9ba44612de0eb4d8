/* Two laps of one track side by side: where the second wins and loses time against the first. Every
 * delta is the second lap's time minus the first's, so positive is time lost. */
#pragma once

#include "client/telemetry/corners.h"

typedef struct {
    Corner corner;
    CornerRun runs[2];
    /* From the earlier of the laps' entries to the next corner's: braking for a corner, and the
     * speed carried down the straight after it, both count against that corner. */
    int from, to;
    int32_t delta_ms;
} CornerComparison;

typedef struct {
    const Trace *laps[2];
    int32_t delta_ms;       /* exactly the difference of the lap times */
    int32_t start_delta_ms; /* from the line to the first corner; with the corners', it is all */
    int corner_count;
    CornerComparison *corners;
} Comparison;

/* False if either lap is of another track. The traces must outlive the comparison. */
bool comparison_make(Comparison *comparison, const Track *track, const Trace *first,
                     const Trace *second, Error *error);
/* All zero is allowed. */
void comparison_free(Comparison *comparison);

/* The delta so far at one of the traces' points, or at any distance. */
double comparison_delta_ms(const Comparison *comparison, int point);
double comparison_delta_at_ms(const Comparison *comparison, float distance_m);

/* Appends a sentence or two on where the slower lap lost the most time, and how. */
void comparison_explain(const Comparison *comparison, Buffer *text);
