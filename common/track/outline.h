/* A track's points joined up in plan: a curve through the plain ones, and straights and arcs at
 * those with a corner radius. It is quick, so the editor shows it during a drag. */
#pragma once

#include "common/scene/track_types.h"

typedef struct {
    Vec2 position;
    double distance_m;
} OutlineStep;

/* Where a point's height, widths and banking apply. */
typedef struct {
    const TrackPoint *point;
    double distance_m;
} OutlineKnot;

typedef struct {
    ARRAY(OutlineStep) steps; /* about half a metre apart; the last repeats the first */
    ARRAY(OutlineKnot) knots; /* the first is at distance 0 */
    double length_m;
} Outline;

/* Refuses a line that is too short or too long. Keeps pointers to the points. The outline must be
 * all zero, and be freed either way. */
bool outline_trace(Outline *outline, const TrackPoint *points, int count, Error *error);
void outline_free(Outline *outline);
