/* From an outline to evenly spaced samples, smooth enough to drive at speed. */
#include <string.h>

#include "common/track/draft.h"
#include "common/track/loop.h"
#include "common/track/outline.h"

#define MIN_RADIUS_M 4.5f
#define MAX_BANKING_DEG 40.0f
#define MAX_GRADE 0.6f

typedef enum { LINE_X, LINE_Y, LINE_Z, LINE_BANKING, LINE_LEFT, LINE_RIGHT, LINE_CHANNELS } Channel;

/* The line as one array for each channel. */
typedef struct {
    float *values[LINE_CHANNELS];
    int count;
} Line;

static float knot_value(const TrackSpec *spec, const Outline *outline, int index, Channel channel) {
    const TrackPoint *point =
        outline->knots.items[(index + outline->knots.count) % outline->knots.count].point;
    if (channel == LINE_Z)
        return point->position.z;
    if (channel == LINE_BANKING)
        return point->banking_deg;
    float width_m = channel == LINE_LEFT ? point->left_m : point->right_m;
    return width_m > 0 ? width_m : spec->width_m / 2;
}

static float knot_gap(const Outline *outline, int index) {
    index = (index + outline->knots.count) % outline->knots.count;
    const OutlineKnot *knot = &outline->knots.items[index];
    double end_m = index + 1 < outline->knots.count ? knot[1].distance_m : outline->length_m;
    return (float)(end_m - knot->distance_m);
}

/* The harmonic mean of two slopes, or 0 at a peak: a cubic with these tangents never overshoots. */
static float monotone_tangent(float a, float b) {
    return a * b > 0 ? 2 * a * b / (a + b) : 0;
}

static float between_knots(const TrackSpec *spec, const Outline *outline, int index, float past_m,
                           Channel channel) {
    float values[4], slopes[3];
    for (int i = 0; i < 4; i++)
        values[i] = knot_value(spec, outline, index + i - 1, channel);
    for (int i = 0; i < 3; i++)
        slopes[i] = (values[i + 1] - values[i]) / knot_gap(outline, index + i - 1);
    float gap_m = knot_gap(outline, index), t = past_m / gap_m, s = 1 - t;
    float bend =
        s * monotone_tangent(slopes[0], slopes[1]) - t * monotone_tangent(slopes[1], slopes[2]);
    return lerpf(values[1], values[2], t * t * (3 - 2 * t)) + gap_m * t * s * bend;
}

static void sample_outline(Line *line, const TrackSpec *spec, const Outline *outline) {
    line->count = samples_in((float)outline->length_m);
    for (int channel = 0; channel < LINE_CHANNELS; channel++)
        line->values[channel] = memory_alloc((size_t)line->count, sizeof(float));
    const OutlineStep *step = outline->steps.items;
    for (int i = 0, knot = 0; i < line->count; i++) {
        double distance_m = outline->length_m * i / line->count;
        while (step[1].distance_m <= distance_m)
            step++;
        while (knot + 1 < outline->knots.count &&
               outline->knots.items[knot + 1].distance_m <= distance_m)
            knot++;
        double t = (distance_m - step->distance_m) / (step[1].distance_m - step->distance_m);
        Vec2 position = vec2_lerp(step->position, step[1].position, (float)t);
        line->values[LINE_X][i] = position.x;
        line->values[LINE_Y][i] = position.y;
        float past_m = (float)(distance_m - outline->knots.items[knot].distance_m);
        for (Channel channel = LINE_Z; channel < LINE_CHANNELS; channel++)
            line->values[channel][i] = between_knots(spec, outline, knot, past_m, channel);
    }
}

static float value_at(const Line *line, Channel channel, int index) {
    return line->values[channel][(index + line->count) % line->count];
}

static Vec2 step_after(const Line *line, int index) {
    return (Vec2){value_at(line, LINE_X, index + 1) - value_at(line, LINE_X, index),
                  value_at(line, LINE_Y, index + 1) - value_at(line, LINE_Y, index)};
}

static float curvature_at(const Line *line, int index) {
    Vec2 in = step_after(line, index - 1), out = step_after(line, index);
    return 2 * det_atan2(vec2_cross(in, out), vec2_dot(in, out)) /
           maxf(vec2_length(in) + vec2_length(out), 0.01f);
}

static float vertical_curvature_at(const Line *line, int index) {
    float here = value_at(line, LINE_Z, index);
    return ((value_at(line, LINE_Z, index - 1) - here) +
            (value_at(line, LINE_Z, index + 1) - here)) /
           (SAMPLE_SPACING_M * SAMPLE_SPACING_M);
}

/* Whether a curvature ripples over much of the lap, as a measured trace's does. A real corner
 * changes it only at its two ends. */
static bool is_noisy(const Line *line, float (*curvature)(const Line *, int), float tolerance) {
    float *trend = memory_alloc(2 * (size_t)line->count, sizeof(float)), *raw = trend + line->count;
    for (int i = 0; i < line->count; i++)
        trend[i] = raw[i] = curvature(line, i);
    loop_denoise(trend, line->count, 24);
    int rough = 0;
    for (int i = 0; i < line->count; i++)
        rough += fabsf(raw[i] - trend[i]) > tolerance;
    free(trend);
    return rough > line->count * 2 / 5;
}

/* Opens out any bend too tight to drive. */
static void ease_kinks(Line *line) {
    for (int pass = 0, eased = 1; eased && pass < 60; pass++) {
        eased = 0;
        for (int i = 0; i < line->count; i++) {
            if (fabsf(curvature_at(line, i)) <= 1 / MIN_RADIUS_M)
                continue;
            eased++;
            for (int near = i - 2; near <= i + 2; near++)
                for (Channel channel = LINE_X; channel <= LINE_Y; channel++)
                    line->values[channel][(near + line->count) % line->count] =
                        (value_at(line, channel, near - 1) + value_at(line, channel, near + 1)) / 2;
        }
    }
}

/* Smooths hard wherever that moves the line no farther than a receiver's error: so along straights
 * and sweeps, but not in corners. */
static void straighten(Line *line, int passes) {
    size_t count = (size_t)line->count;
    float *x = memory_alloc(3 * count, sizeof(float)), *y = x + count, *share = y + count;
    memcpy(x, line->values[LINE_X], count * sizeof(float));
    memcpy(y, line->values[LINE_Y], count * sizeof(float));
    loop_denoise(x, line->count, passes);
    loop_denoise(y, line->count, passes);
    for (int i = 0; i < line->count; i++) {
        Vec2 move = {x[i] - line->values[LINE_X][i], y[i] - line->values[LINE_Y][i]};
        share[i] =
            smoothstepf(1.4f, 0.7f, fabsf(vec2_cross(vec2_normalize(step_after(line, i)), move)));
    }
    loop_limit_step(share, line->count, 0.04f);
    loop_blur(share, line->count, 32);
    for (int i = 0; i < line->count; i++) {
        line->values[LINE_X][i] = lerpf(line->values[LINE_X][i], x[i], share[i]);
        line->values[LINE_Y][i] = lerpf(line->values[LINE_Y][i], y[i], share[i]);
    }
    free(x);
}

static void smooth(Line *line) {
    int passes = 2;
    do {
        loop_denoise(line->values[LINE_X], line->count, passes);
        loop_denoise(line->values[LINE_Y], line->count, passes);
        passes *= 2;
    } while (passes <= 32 && is_noisy(line, curvature_at, 0.001f));
    if (passes > 8) {
        straighten(line, 150);
        straighten(line, 800);
    }
    ease_kinks(line);
    passes = 32;
    do {
        loop_denoise(line->values[LINE_Z], line->count, passes);
        passes *= 2;
    } while (passes <= 512 && is_noisy(line, vertical_curvature_at, 0.00002f));
    loop_blur(line->values[LINE_BANKING], line->count, 32);
    loop_blur(line->values[LINE_LEFT], line->count, 4);
    loop_blur(line->values[LINE_RIGHT], line->count, 4);
}

/* The uniform Catmull-Rom curve between one value and the next. */
static float value_between(const Line *line, Channel channel, int index, float t) {
    float here = value_at(line, channel, index), before = value_at(line, channel, index - 1) - here;
    float next = value_at(line, channel, index + 1) - here;
    float after = value_at(line, channel, index + 2) - here;
    float cubic = after - 3 * next - before, square = 2 * before + 4 * next - after;
    return here + t / 2 * (next - before + t * (square + t * cubic));
}

static RoadSample sample_between(const Line *line, int index, float t) {
    float values[LINE_CHANNELS];
    for (Channel channel = 0; channel < LINE_CHANNELS; channel++)
        values[channel] = value_between(line, channel, index, t);
    float banking = values[LINE_BANKING] * DEGREE;
    return (RoadSample){.position = {values[LINE_X], values[LINE_Y], values[LINE_Z]},
                        .bank = -det_sin(banking) / det_cos(banking),
                        .sides = {{.edge_m = values[LINE_LEFT]}, {.edge_m = values[LINE_RIGHT]}}};
}

/* Smoothing has moved the values along the line, so they are spaced out again, from the start. */
static void lay_samples(Track *track, const Line *line, float start_m) {
    double length_m = 0;
    for (int i = 0; i < line->count; i++)
        length_m += vec2_length(step_after(line, i));
    track->sample_count = samples_in((float)length_m);
    track->spacing_m = (float)(length_m / track->sample_count);
    track->samples = memory_alloc((size_t)track->sample_count + 1, sizeof(RoadSample));
    double past_m = fmodf(start_m, (float)length_m);
    if (past_m < 0)
        past_m += length_m;
    for (int i = 0, index = 0; i < track->sample_count; i++) {
        float step_m;
        while (past_m >= (step_m = vec2_length(step_after(line, index)))) {
            past_m -= step_m;
            index = (index + 1) % line->count;
        }
        track->samples[i] = sample_between(line, index, (float)(past_m / step_m));
        past_m += length_m / track->sample_count;
    }
    road_derive(track);
}

static bool check_points(const TrackPoint *points, int count, Error *error) {
    if (count > LIMIT_TRACK_POINTS)
        return error_set(error, "there are %d points, and the limit is %d", count,
                         LIMIT_TRACK_POINTS);
    for (int i = 0; i < count; i++) {
        const TrackPoint *point = &points[i];
        if (fabsf(point->banking_deg) > MAX_BANKING_DEG)
            return error_set(error, "point %d: a banking of %g is more than %g degrees", i + 1,
                             point->banking_deg, MAX_BANKING_DEG);
        if (minf(point->left_m, point->right_m) < 0 || maxf(point->left_m, point->right_m) > 100)
            return error_set(error, "point %d: each side's width must be from 0 to 100 m", i + 1);
        if (fabsf(point->position.z) > 9000)
            return error_set(error, "point %d: a height must be within 9000 m of 0", i + 1);
    }
    return true;
}

static bool check_samples(const Track *track, Error *error) {
    if (track->length_m < TRACK_MIN_LENGTH_M)
        return error_set(error, "the smoothed lap is %.0f m long, and the grid needs %d m",
                         track->length_m, TRACK_MIN_LENGTH_M);
    for (const RoadSample *at = track->samples; at < track->samples + track->sample_count; at++) {
        const char *fault = fabsf(at->curvature) > 1.5f / MIN_RADIUS_M ? "doubles back on itself"
                            : fabsf(at->grade) > MAX_GRADE             ? "is steeper than 60%"
                                                                       : NULL;
        if (fault)
            return error_set(error, "the road %s near x = %.0f, y = %.0f", fault, at->position.x,
                             at->position.y);
    }
    return true;
}

bool centre_line_build(Draft *draft, const TrackPoint *points, int count, Error *error) {
    Outline outline = {0};
    bool ok = check_points(points, count, error) && outline_trace(&outline, points, count, error);
    if (ok) {
        Line line;
        sample_outline(&line, draft->spec, &outline);
        smooth(&line);
        lay_samples(draft->track, &line, draft->spec->start_m);
        for (int channel = 0; channel < LINE_CHANNELS; channel++)
            free(line.values[channel]);
    }
    outline_free(&outline);
    return ok && check_samples(draft->track, error) && road_index(draft->track, error);
}
