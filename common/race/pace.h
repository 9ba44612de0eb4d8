/* How fast a car can go along a closed path, taken as a point mass. The rules measure a cut against
 * it, and computer drivers find their braking points with it. */
#pragma once

#include "common/race/setup.h"

/* Accelerations in m/s^2 at one speed; see sim/performance.h. */
typedef struct {
    float cornering, braking, traction, drive, drag;
} Ability;

enum { ENVELOPE_STEP_MPS = 2, ENVELOPE_SPEEDS = 76 };

#define PACE_MAX_MPS ((float)(ENVELOPE_STEP_MPS * (ENVELOPE_SPEEDS - 2)))
#define PACE_MIN_MPS 2.f

/* A car's ability at every speed. */
typedef struct {
    Ability at[ENVELOPE_SPEEDS];
} Envelope;

void envelope_init(Envelope *envelope, const CarModel *model, Weather weather);

static inline Ability envelope_at(const Envelope *envelope, float speed_mps) {
    float steps = clampf(speed_mps, 0, PACE_MAX_MPS) / ENVELOPE_STEP_MPS;
    const Ability *a = &envelope->at[(int)steps], *b = a + 1;
    float t = steps - (float)(int)steps;
    return (Ability){lerpf(a->cornering, b->cornering, t), lerpf(a->braking, b->braking, t),
                     lerpf(a->traction, b->traction, t), lerpf(a->drive, b->drive, t),
                     lerpf(a->drag, b->drag, t)};
}

typedef struct {
    float step_m;    /* to the next point */
    float curvature; /* 1/m, left positive */
    float bank, grade;
    float dip; /* curvature in the upright plane, 1/m: negative over a crest */

    /* Set by pace_plan. */
    float limit_mps; /* the most from which the corners ahead can still be made */
    float speed_mps; /* on a flying lap */
} PacePoint;

/* A point of a path that passes road sample `sample`, with the road's slopes there. */
PacePoint pace_point(const Track *track, int sample, float step_m, float curvature);

/* The car's ability on the slopes of that point. */
Ability pace_ability(const Envelope *envelope, const PacePoint *point, float speed_mps);

/* The shares of the car's grip that a plan may use. */
typedef struct {
    float cornering, braking;
    float turning_in; /* of the braking that is given up, as the cornering nears its limit */
} GripShare;

/* Sets the speeds round a closed path, and returns the time of a lap in seconds. */
float pace_plan(const Envelope *envelope, GripShare share, PacePoint *points, int count);

/* The speed after a point's step at full throttle, or before it under full braking. */
float pace_accelerate(const Envelope *envelope, GripShare share, const PacePoint *point,
                      float speed_mps);
float pace_before_braking(const Envelope *envelope, GripShare share, const PacePoint *point,
                          float speed_mps);
