/* The few cars that matter to one driver now, as seen from its own. */
#pragma once

#include "common/ai/plan.h"

enum { SIGHTINGS_AHEAD = 6, SIGHTINGS_BEHIND = 3 };

#define ROOM_M 0.7f /* that a driver keeps between the sides of two cars */

typedef struct {
    RoadCar on_road;
    float ahead_m;     /* from centre to centre along the road; negative behind */
    float left_m;      /* likewise across it */
    float left_mps;    /* the driver's own velocity to the left that would keep `left_m` as it is */
    float gap_m;       /* between the bumpers; negative where the cars overlap */
    float span_m;      /* the `left_m` at which the sides touch */
    float closing_mps; /* the rate at which `ahead_m` shrinks towards 0 */
    float curvature;   /* of its path */
    float slowing;     /* m/s^2, as its brake lights suggest */
    int laps_ahead;    /* in the race, of the driver */
    bool alongside;    /* overlapping, or about to be, in another lane */
    bool stranded;     /* stopped, spun or crawling: not racing */
} Sighting;

typedef struct {
    Sighting cars[SIGHTINGS_AHEAD + SIGHTINGS_BEHIND];
    int count;
} Lookout;

static inline const Sighting *lookout_end(const Lookout *lookout) {
    return lookout->cars + lookout->count;
}

/* Whether the driver's nose could hit its tail. */
static inline bool sighting_is_ahead(const Sighting *other) {
    return other->ahead_m > 0 && other->gap_m > -0.5f;
}

/* In order along the road, from the furthest behind. Ghosts are left out. */
void lookout_scan(const Situation *situation, const Traffic *traffic, Lookout *lookout);
