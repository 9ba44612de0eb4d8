/* Finds the corners, and how fast a typical car comes to them: kerbs, gravel, tyre walls, braking
 * boards and grandstands all go by them. */
#include "common/track/draft.h"
#include "common/track/loop.h"

#define BEND_CURVATURE (1.0f / 320)
#define MIN_TURN_RAD (14 * DEGREE)
#define TIGHT_SHARE 0.3f /* of the sharpest curvature */
#define TOP_SPEED_MPS 78.0f
#define CORNERING_MPS2 14.0f
#define ACCELERATION_MPS2 4.5f

/* The speed at which a car would reach each sample if it never braked for what lies ahead. */
static float *arrival_speeds(const Track *track, const float *curvature) {
    int count = track->sample_count;
    float *speeds = memory_alloc((size_t)count, sizeof(float)), speed = TOP_SPEED_MPS;
    for (int i = 0; i < 2 * count; i++) {
        speed = sqrtf(speed * speed + 2 * ACCELERATION_MPS2 * track->spacing_m);
        speed = minf(speed, sqrtf(CORNERING_MPS2 / maxf(fabsf(curvature[i % count]), 1e-4f)));
        speeds[i % count] = speed = minf(speed, TOP_SPEED_MPS);
    }
    return speeds;
}

static int bend_of(float curvature) {
    return (curvature > BEND_CURVATURE) - (curvature < -BEND_CURVATURE);
}

static void add_corner(Draft *draft, const float *curvature, const float *speeds, int first,
                       int last) {
    int count = draft->track->sample_count;
    float turn = 0, sharpest = 0;
    for (int i = first; i <= last; i++) {
        turn += curvature[i % count] * draft->track->spacing_m;
        sharpest = maxf(sharpest, fabsf(curvature[i % count]));
    }
    if (fabsf(turn) < MIN_TURN_RAD)
        return;
    Corner corner = {.first = first, .last = last, .turn_in = first, .exit = last, .apex = first};
    while (fabsf(curvature[corner.turn_in % count]) < TIGHT_SHARE * sharpest)
        corner.turn_in++;
    while (fabsf(curvature[corner.exit % count]) < TIGHT_SHARE * sharpest)
        corner.exit--;
    for (float turned = 0; corner.apex < last; corner.apex++) {
        turned += fabsf(curvature[corner.apex % count]) * draft->track->spacing_m;
        if (turned >= fabsf(turn) / 2)
            break;
    }
    corner.inside = turn > 0 ? SIDE_LEFT : SIDE_RIGHT;
    corner.radius_m = 1 / sharpest;
    corner.approach_mps = speeds[(first + count - 1) % count];
    corner.slowest_mps = minf(sqrtf(CORNERING_MPS2 / sharpest), TOP_SPEED_MPS);
    *ARRAY_PUSH(draft->corners) = corner;
}

void draft_find_corners(Draft *draft) {
    const Track *track = draft->track;
    int count = track->sample_count, start = 0;
    float *curvature = memory_alloc((size_t)count, sizeof(float));
    for (int i = 0; i < count; i++)
        curvature[i] = track->samples[i].curvature;
    loop_blur(curvature, count, 8);
    float *speeds = arrival_speeds(track, curvature);

    while (start < count && bend_of(curvature[start]) == bend_of(curvature[count - 1]))
        start++;
    for (int first = start, i = start + 1; i <= start + count; i++) {
        int bend = bend_of(curvature[first % count]);
        if (i < start + count && bend_of(curvature[i % count]) == bend)
            continue;
        if (bend)
            add_corner(draft, curvature, speeds, first, i - 1);
        first = i;
    }
    free(speeds);
    free(curvature);
}
