/* The racing line of one kind of car on one track in one weather, and how fast it can be driven.
 * Drivers share it, and the view draws it. Beside it run two more lines, on which cars pass and
 * race abreast. */
#pragma once

#include "common/race/par.h"

typedef struct {
    Vec3 position;   /* on the road's surface */
    float offset_m;  /* left of the centre line */
    float angle;     /* radians to the left of the road's direction */
    float curvature; /* 1/m, left positive */
    float stretch;   /* metres of line for each metre of track */
    float speed_mps; /* on a flying lap at the limit; where it falls, the car is braking */
    float limit_mps; /* the most from which the corners ahead can still be made */
} LinePoint;

typedef struct {
    const Track *track;
    Par par;           /* the car's ability, and its speeds along the centre line */
    LinePoint *points; /* point i is beside the centre line at i * spacing_m */
    LinePoint *beside[SIDE_COUNT];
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

/* The same in a lane: 0 is the racing line, 1 the line on its left, -1 that on its right, and the
 * values between blend them. `position` is left out. */
LinePoint racing_line_lane(const RacingLine *line, float distance_m, float lane);

/* Only that point's offset. */
float racing_line_offset(const RacingLine *line, float distance_m, float lane);
