/* How far from the truth a driver's client draws the cars: its pictures against the server's frames
 * at the same race time. */
#pragma once

#include "common/base/memory.h"
#include "common/frame/frame.h"

typedef struct {
    Vec3 position;
    int resets;
    bool shaken; /* by a contact in the last second */
} TruePlace;

typedef struct {
    double tick;
    int car;
    Vec3 position;
} DrawnPlace;

/* Start with the number of cars and the client's own. */
typedef struct {
    int car_count, own;
    ARRAY(TruePlace) truth; /* by tick, then car */
    ARRAY(DrawnPlace) drawn;
    ARRAY(RaceEvent) contacts;
} Tracking;

/* Every frame of the server's from tick 0, in order; and its events. */
void tracking_add_frame(Tracking *tracking, const Frame *frame);
void tracking_add_events(Tracking *tracking, const RaceEvent *events, int count);

void tracking_add_drawn(Tracking *tracking, double tick, int car, Vec3 position);

/* 99th percentiles, from the green light on. */
typedef struct {
    double own_m;
    double rivals_m;       /* of those within 30 m */
    double clear_rivals_m; /* of those of them with no contact in the last second */
    double rivals_near;    /* how many were within 30 m, on average */
    int contacts;
} TrackingErrors;

TrackingErrors tracking_errors(Tracking *tracking);

void tracking_free(Tracking *tracking);
