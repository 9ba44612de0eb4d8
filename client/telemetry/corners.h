/* A track's corners, found from its centre line, and how a lap took each of them. Places are
 * indices of road samples, and so of a trace's points. */
#pragma once

#include "client/telemetry/trace.h"

typedef struct {
    int start, apex, end;
    Side side;      /* to which it turns */
    float radius_m; /* at the apex */
    float angle;    /* turned from start to end, in radians */
} Corner;

/* In driving order: turn 1 is items[0]. Release with free(corners.items). */
typedef ARRAY(Corner) Corners;

Corners corners_find(const Track *track);

enum { NO_POINT = -1 };

typedef struct {
    int entry; /* where the car stopped gaining speed for it */
    int brake; /* where the brake went on, or NO_POINT */
    int slowest;
    int throttle; /* where the throttle was opened again, or NO_POINT if it never closed */
    float slowest_kmh, exit_kmh;
} CornerRun;

/* Fills one run for each corner. Their entries never go backwards. */
void corners_measure(const Corners *corners, const Trace *trace, CornerRun *runs);
