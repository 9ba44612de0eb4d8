/* The racing line of one kind of car on one track in one weather, and how fast it can be driven.
 * Drivers share it, and the view draws it. */
#pragma once

#include "common/race/setup.h"

typedef struct {
    Vec3 position;   /* on the road's surface */
    float offset_m;  /* left of the centre line */
    float slope;     /* change of `offset_m` with each metre along the track */
    float curvature; /* 1/m, left positive */
    float speed_mps; /* on a flying lap at the limit; where it falls, the car is braking */
    float limit_mps; /* the most from which the corners ahead can still be made */
} LinePoint;

typedef struct {
    const Track *track;
    LinePoint *points; /* point i is beside the centre line at i * spacing_m */
    int count;
    float spacing_m;
    float lap_s; /* of a point mass at `speed_mps` */
} RacingLine;

/* The set-up's track must outlive the line. */
RacingLine *racing_line_create(const RaceSetup *setup, const CarModel *model);
/* NULL is allowed. */
void racing_line_free(RacingLine *line);

/* Interpolated at any distance along the track, which wraps. */
LinePoint racing_line_at(const RacingLine *line, float distance_m);
