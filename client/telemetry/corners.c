#include "client/telemetry/corners.h"

#define SMOOTHING_M 10.0f /* either side */

/* Part of a straight: what is wider than this, or turns less; and a kink, which is both wide and
 * short. */
#define WIDEST_RADIUS_M 400
#define LEAST_ANGLE (15 * DEGREE)
#define KINK_RADIUS_M 200
#define KINK_ANGLE (30 * DEGREE)

/* Bends this close that go the same way are one if both are sweeps, or the second is a short tail.
 */
#define JOINING_GAP_M 100
#define SWEEP_RADIUS_M 130
#define TAIL_RADIUS_M 100
#define TAIL_ANGLE (60 * DEGREE)

#define OPENING_SHARE 0.35f /* of the curvature on both sides, for one bend to count as two */
#define BRAKING_PERCENT 10
#define THROTTLE_PERCENT 50
#define ENTRY_MARGIN_M 8.0f /* the brake goes on a little before the speed peaks */

static float *smooth_curvature(const Track *track) {
    int reach = maxi(1, (int)(SMOOTHING_M / track->spacing_m));
    float *curvature = memory_alloc((size_t)track->sample_count, sizeof *curvature);
    for (int i = 0; i < track->sample_count; i++)
        for (int step = -reach; step <= reach; step++)
            curvature[i] += track_sample(track, i + step)->curvature / (float)(2 * reach + 1);
    return curvature;
}

/* The bend that begins at `start`. It ends where the road straightens or turns the other way, or
 * where it has opened out between two tight parts. */
static Corner follow_bend(const Track *track, const float *curvature, int start) {
    Corner corner = {start, start, start, curvature[start] > 0 ? SIDE_LEFT : SIDE_RIGHT};
    float sign = side_sign(corner.side), tightest = 0;
    int loosest = start; /* since the apex */
    for (int i = start; i < track->sample_count; i++) {
        float bend = sign * curvature[i], opened = sign * curvature[loosest];
        if (bend < 1.0f / WIDEST_RADIUS_M)
            break;
        if (opened < OPENING_SHARE * minf(tightest, bend)) {
            corner.end = loosest;
            break;
        }
        if (bend > tightest) {
            tightest = bend;
            corner.apex = loosest = i;
        } else if (bend < opened) {
            loosest = i;
        }
        corner.end = i;
    }
    for (int i = corner.start; i <= corner.end; i++)
        corner.angle += sign * curvature[i] * track->spacing_m;
    corner.radius_m = 1 / tightest;
    return corner;
}

/* A long curve that was surveyed or drawn by hand wavers, and so does the way out of a corner. */
static bool carries_on(const Corner *corner, const Corner *bend, float spacing_m) {
    bool sweep = minf(bend->radius_m, corner->radius_m) >= SWEEP_RADIUS_M;
    bool tail = bend->radius_m > maxf(corner->radius_m, TAIL_RADIUS_M) && bend->angle < TAIL_ANGLE;
    return (sweep || tail) && bend->side == corner->side &&
           (float)(bend->start - corner->end) * spacing_m <= JOINING_GAP_M;
}

static void extend(Corner *corner, const Corner *bend) {
    if (bend->radius_m < corner->radius_m) {
        corner->radius_m = bend->radius_m;
        corner->apex = bend->apex;
    }
    corner->end = bend->end;
    corner->angle += bend->angle;
}

static void drop_kinks(Corners *corners) {
    int kept = 0;
    for (int i = 0; i < corners->count; i++)
        if (corners->items[i].radius_m < KINK_RADIUS_M || corners->items[i].angle >= KINK_ANGLE)
            corners->items[kept++] = corners->items[i];
    corners->count = kept;
}

Corners corners_find(const Track *track) {
    Corners corners = {0};
    float *curvature = smooth_curvature(track);
    for (int i = 0; i < track->sample_count; i++) {
        if (fabsf(curvature[i]) < 1.0f / WIDEST_RADIUS_M)
            continue;
        Corner bend = follow_bend(track, curvature, i);
        i = bend.end;
        if (bend.angle < LEAST_ANGLE)
            continue;
        Corner *last = corners.count ? &corners.items[corners.count - 1] : NULL;
        if (last && carries_on(last, &bend, track->spacing_m))
            extend(last, &bend);
        else
            *ARRAY_PUSH(corners) = bend;
    }
    free(curvature);
    drop_kinks(&corners);
    return corners;
}

static float value_at(const Trace *trace, int point, TraceId id) {
    return trace->points[point].values[id];
}

/* The first point of the least speed (`sign` 1) or the greatest (-1) from `from` to `to`. */
static int extreme_speed(const Trace *trace, int from, int to, float sign) {
    int found = from;
    for (int i = from; i <= to; i++)
        if (sign * value_at(trace, i, TRACE_SPEED) < sign * value_at(trace, found, TRACE_SPEED))
            found = i;
    return found;
}

/* The start of the first spell of braking between two points, which may lie before them. */
static int find_brake(const Trace *trace, int from, int to) {
    int i = from;
    while (i <= to && value_at(trace, i, TRACE_BRAKE) < BRAKING_PERCENT)
        i++;
    if (i > to)
        return NO_POINT;
    while (i > 0 && value_at(trace, i - 1, TRACE_BRAKE) >= BRAKING_PERCENT)
        i--;
    return i;
}

/* The start of the spell of throttle that the car is in at its slowest, or of the next one. */
static int find_throttle(const Trace *trace, int entry, int slowest, int limit) {
    int i = slowest;
    while (i >= entry && value_at(trace, i, TRACE_THROTTLE) >= THROTTLE_PERCENT)
        i--;
    if (i < entry)
        return NO_POINT;
    while (i < limit && value_at(trace, i, TRACE_THROTTLE) < THROTTLE_PERCENT)
        i++;
    return i;
}

static bool is_slowing(const Trace *trace, int point) {
    return value_at(trace, point + 1, TRACE_SPEED) < value_at(trace, point, TRACE_SPEED);
}

/* A car that is still slowing when the corner ends has overshot it, unless it goes on slowing all
 * the way to the next. */
static int find_slowest(const Trace *trace, const Corner *corner, int next_start) {
    int within = extreme_speed(trace, corner->start, corner->end, 1), beyond = within;
    while (beyond >= corner->end && beyond < next_start && is_slowing(trace, beyond))
        beyond++;
    return beyond < next_start ? beyond : within;
}

void corners_measure(const Corners *corners, const Trace *trace, CornerRun *runs) {
    int margin = (int)(ENTRY_MARGIN_M / trace->spacing_m), line = trace->point_count - 1;
    for (int i = 0; i < corners->count; i++) {
        const Corner *corner = &corners->items[i];
        bool last = i + 1 == corners->count;
        int earliest = i ? corner[-1].apex : 0;
        if (i && !is_slowing(trace, runs[i - 1].slowest))
            earliest = maxi(earliest, runs[i - 1].slowest);
        int fastest = extreme_speed(trace, earliest, corner->apex, -1);
        CornerRun *run = &runs[i];
        run->entry = maxi(earliest, mini(fastest - margin, corner->start));
        run->slowest = find_slowest(trace, corner, last ? line : corner[1].start);
        run->slowest_kmh = value_at(trace, run->slowest, TRACE_SPEED);
        run->exit_kmh = value_at(trace, corner->end, TRACE_SPEED);
        run->brake = find_brake(trace, run->entry, run->slowest);
        run->throttle =
            find_throttle(trace, run->entry, run->slowest, last ? line : corner[1].apex);
    }
}
