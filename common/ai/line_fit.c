/* Minimises the integral of curvature squared, plus a little of the length, by Gauss-Newton steps
 * inside a primal-dual interior-point method. A point's curvature depends on three offsets, so each
 * step solves one five-diagonal system, in time linear in the length of the track. */
#include "common/ai/line_fit.h"

enum { MOST_STEPS = 40 };

#define LENGTH_WEIGHT 4e-6 /* 1/m^2 */
#define HAIRPIN_RADIUS_M 35
#define FIRST_BARRIER 1e-5
#define LAST_BARRIER 2e-9
#define SETTLED_M 0.05

typedef struct {
    double offset;
    double push_low, push_high; /* the corridor's walls on the line: the dual variables */
    double band[3];             /* this row of the system: the diagonal and the two after it */
    double step;                /* first the right-hand side, then the solution */
    Vec2 direction;             /* of the segment to the next point */
    float length_m;
} Node;

typedef struct {
    const Track *track;
    const Corridor *corridor;
    Node *nodes;
    int count;
    double barrier;
} Fit;

static int wrap(const Fit *fit, int index) {
    return index < 0 ? index + fit->count : index >= fit->count ? index - fit->count : index;
}

static void measure_segments(Fit *fit) {
    for (int i = 0; i < fit->count; i++) {
        Node *node = &fit->nodes[i];
        Vec2 segment = line_segment(&fit->track->samples[i], (float)node->offset,
                                    (float)fit->nodes[wrap(fit, i + 1)].offset);
        node->length_m = maxf(vec2_length(segment), 0.01f);
        node->direction = vec2_scale(segment, 1 / node->length_m);

        const Corridor *corridor = &fit->corridor[i];
        double to_low = 1 / (node->offset - corridor->low_m);
        double to_high = 1 / (corridor->high_m - node->offset);
        node->band[0] = node->push_low * to_low + node->push_high * to_high + corridor->pull;
        node->band[1] = node->band[2] = 0;
        node->step =
            fit->barrier * (to_low - to_high) + corridor->pull * (corridor->aim_m - node->offset);
    }
}

/* Adds half of turn^2 / length at point i, and the weighted length of the segment after it. */
static void add_point(Fit *fit, int i) {
    int index[3] = {wrap(fit, i - 1), i, wrap(fit, i + 1)};
    Node *nodes[3] = {&fit->nodes[index[0]], &fit->nodes[i], &fit->nodes[index[2]]};
    Vec2 in = nodes[0]->direction, out = nodes[1]->direction, road[3];
    for (int k = 0; k < 3; k++)
        road[k] = fit->track->samples[index[k]].direction;
    double per_in = 1 / nodes[0]->length_m, per_out = 1 / nodes[1]->length_m;
    double per_length = 2 / (nodes[0]->length_m + nodes[1]->length_m);
    /* Twice the tangent of half the angle: the angle itself when small, and growing without end. */
    double turn = 2 * vec2_cross(in, out) / maxf(1 + vec2_dot(in, out), 0.01f);

    /* How the turn and the two lengths change as each of the three points moves to the left. */
    double turning[3] = {vec2_dot(in, road[0]) * per_in,
                         -vec2_dot(in, road[1]) * per_in - vec2_dot(out, road[1]) * per_out,
                         vec2_dot(out, road[2]) * per_out};
    double longer_in[3] = {-vec2_cross(road[0], in), vec2_cross(road[1], in), 0};
    double longer_out[3] = {0, -vec2_cross(road[1], out), vec2_cross(road[2], out)};
    /* Curvature alone would take a hairpin round its outside, which is smooth but long. */
    double curvature = fabs(turn) * per_length;
    double weight =
        LENGTH_WEIGHT + curvature * curvature * minf((float)curvature * HAIRPIN_RADIUS_M, 1);
    double slope[3];
    for (int k = 0; k < 3; k++)
        slope[k] = turning[k] - turn * per_length * (longer_in[k] + longer_out[k]) / 4;
    for (int k = 0; k < 3; k++) {
        nodes[k]->step -= slope[k] * turn * per_length + weight * longer_out[k];
        for (int other = k; other < 3; other++)
            nodes[k]->band[other - k] += slope[k] * slope[other] * per_length;
    }
    nodes[1]->band[0] += weight * per_out;
    nodes[2]->band[0] += weight * per_out;
    nodes[1]->band[1] -= weight * per_out;
}

/* Holding two neighbours still cuts the loop open, so that plain elimination solves it. */
static void solve(Fit *fit, int held) {
    int first = held + 2, rows = fit->count - 2;
    for (int row = 0; row < rows; row++) {
        Node *node = &fit->nodes[wrap(fit, first + row)];
        Node *next = &fit->nodes[wrap(fit, first + row + 1)];
        Node *after = &fit->nodes[wrap(fit, first + row + 2)];
        node->band[0] = 1 / node->band[0];
        double to_next = node->band[1] * node->band[0], to_after = node->band[2] * node->band[0];
        next->band[0] -= to_next * node->band[1];
        next->band[1] -= to_next * node->band[2];
        next->step -= to_next * node->step;
        after->band[0] -= to_after * node->band[2];
        after->step -= to_after * node->step;
    }
    double next = 0, after = 0;
    for (int row = rows - 1; row >= 0; row--) {
        Node *node = &fit->nodes[wrap(fit, first + row)];
        node->step = (node->step - node->band[1] * next - node->band[2] * after) * node->band[0];
        after = next;
        next = node->step;
    }
    fit->nodes[held].step = fit->nodes[held + 1].step = 0;
}

/* The dual variable after a full step that changes its slack by `change`, kept well above zero. */
static double next_push(double push, double slack, double change, double barrier) {
    double next = (barrier - push * change) / slack;
    return next > push / 10 ? next : push / 10;
}

/* Goes as far along the step as the corridor allows. Returns the furthest that a point wanted to
 * move. */
static double advance(Fit *fit) {
    double fraction = 1, furthest = 0, pressure = 0;
    for (int i = 0; i < fit->count; i++) {
        const Node *node = &fit->nodes[i];
        double wall = node->step > 0 ? fit->corridor[i].high_m : fit->corridor[i].low_m;
        double room = 0.95 * fabs(wall - node->offset), wanted = fabs(node->step);
        if (wanted * fraction > room)
            fraction = room / wanted;
        if (wanted > furthest)
            furthest = wanted;
    }
    for (int i = 0; i < fit->count; i++) {
        Node *node = &fit->nodes[i];
        double low = node->offset - fit->corridor[i].low_m;
        double high = fit->corridor[i].high_m - node->offset, moved = fraction * node->step;
        node->push_low = next_push(node->push_low, low, node->step, fit->barrier);
        node->push_high = next_push(node->push_high, high, -node->step, fit->barrier);
        node->offset += moved;
        pressure += node->push_low * (low + moved) + node->push_high * (high - moved);
    }
    fit->barrier = 0.3 * pressure / (2 * fit->count);
    if (fit->barrier < LAST_BARRIER)
        fit->barrier = LAST_BARRIER;
    return furthest;
}

void line_fit(const Track *track, const Corridor *corridor, float *offsets_m) {
    int count = track->sample_count;
    Fit fit = {track, corridor, memory_alloc(count, sizeof(Node)), count, FIRST_BARRIER};
    for (int i = 0; i < count; i++) {
        double half_width = (corridor[i].high_m - corridor[i].low_m) / 2;
        fit.nodes[i].offset = corridor[i].low_m + half_width;
        fit.nodes[i].push_low = fit.nodes[i].push_high = fit.barrier / half_width;
    }
    for (int step = 0; step < MOST_STEPS; step++) {
        measure_segments(&fit);
        for (int i = 0; i < count; i++)
            add_point(&fit, i);
        /* The cut moves about, so that no point is held for long. */
        solve(&fit, (count - 2) * (step * 5 % 13) / 13);
        if (advance(&fit) < SETTLED_M && fit.barrier <= LAST_BARRIER)
            break;
    }
    for (int i = 0; i < count; i++)
        offsets_m[i] = (float)fit.nodes[i].offset;
    free(fit.nodes);
}
