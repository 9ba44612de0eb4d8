#include "common/track/outline.h"

#include "common/track/index.h"

#define MIN_POINT_GAP_M 2.5f /* closer points are a GPS receiver's jitter, or repeats */
#define NODE_GAP_M 3.0f
#define STEP_M 0.5f

/* A place that the curve passes through. */
typedef struct {
    Vec2 position;
    const TrackPoint *point; /* the one that applies here, or NULL */
} Node;

typedef ARRAY(Node) Nodes;

static Node node_at(const Nodes *nodes, int index) {
    return nodes->items[(index + nodes->count) % nodes->count];
}

static void add_node(Nodes *nodes, Vec2 position, const TrackPoint *point) {
    if (nodes->count && vec2_distance(node_at(nodes, -1).position, position) < 0.1f) {
        if (point)
            nodes->items[nodes->count - 1].point = point;
        return;
    }
    *ARRAY_PUSH(*nodes) = (Node){position, point};
}

static Nodes distinct_points(const TrackPoint *points, int count) {
    Nodes kept = {0};
    for (int i = 0; i < count; i++) {
        Vec2 position = vec3_xy(points[i].position);
        if (!kept.count || vec2_distance(node_at(&kept, -1).position, position) >= MIN_POINT_GAP_M)
            add_node(&kept, position, &points[i]);
    }
    while (kept.count > 1 &&
           vec2_distance(node_at(&kept, -1).position, kept.items[0].position) < MIN_POINT_GAP_M)
        kept.count--;
    return kept;
}

static bool check_length(double length_m, Error *error) {
    if (length_m > LIMIT_TRACK_M)
        return error_set(error, "the lap is %.0f m long, and the limit is %d km", length_m,
                         LIMIT_TRACK_M / 1000);
    return true;
}

/* The signed angle by which the polygon turns at a point. */
static float turn_at(const Nodes *points, int index) {
    Vec2 here = node_at(points, index).position;
    Vec2 in = vec2_sub(here, node_at(points, index - 1).position);
    Vec2 out = vec2_sub(node_at(points, index + 1).position, here);
    return clampf(det_atan2(vec2_cross(in, out), vec2_dot(in, out)), -3, 3);
}

/* How far before and after a corner its arc would meet the straights. */
static float wanted_setback(const Nodes *points, int index) {
    float half = fabsf(turn_at(points, index)) / 2;
    return maxf(0, node_at(points, index).point->radius_m) * det_sin(half) / det_cos(half);
}

/* The same, shrunk where two corners would overlap. */
static float setback(const Nodes *points, int index) {
    float wanted_m = wanted_setback(points, index), share = 1;
    for (int other = index - 1; wanted_m > 0 && other <= index + 1; other += 2) {
        float edge_m =
            vec2_distance(node_at(points, index).position, node_at(points, other).position);
        share = minf(share, edge_m / (wanted_m + wanted_setback(points, other)));
    }
    return wanted_m * share;
}

static void add_arc(Nodes *nodes, const Nodes *points, int index) {
    Node corner = node_at(points, index);
    float turn = turn_at(points, index), setback_m = setback(points, index);
    if (setback_m < 1 || fabsf(turn) < 1e-3f) {
        add_node(nodes, corner.position, corner.point);
        return;
    }
    Vec2 in = vec2_normalize(vec2_sub(corner.position, node_at(points, index - 1).position));
    Vec2 start = vec2_add_scaled(corner.position, in, -setback_m);
    float radius_m = setback_m * det_cos(turn / 2) / det_sin(turn / 2); /* negative to the right */
    int half_count = 1 + (int)(radius_m * turn / (2 * NODE_GAP_M));
    for (int i = 0; i <= 2 * half_count; i++) {
        float angle = turn * (float)i / (float)(2 * half_count), sine = det_sin(angle / 2);
        Vec2 position = vec2_add_scaled(start, in, radius_m * det_sin(angle));
        add_node(nodes, vec2_add_scaled(position, vec2_left(in), 2 * radius_m * sine * sine),
                 i == half_count ? corner.point : NULL);
    }
}

/* Nodes close together hold the curve to the straight that leads to or from a corner. */
static void add_straight(Nodes *nodes, const Nodes *points, int index) {
    Node from = node_at(points, index), to = node_at(points, index + 1);
    if (from.point->radius_m <= 0 && to.point->radius_m <= 0)
        return;
    Vec2 direction = vec2_normalize(vec2_sub(to.position, from.position));
    float start_m = setback(points, index);
    float length_m =
        vec2_distance(from.position, to.position) - start_m - setback(points, index + 1);
    int count = (int)(length_m / NODE_GAP_M);
    for (int i = 1; i < count; i++) {
        float along_m = start_m + length_m * (float)i / (float)count;
        add_node(nodes, vec2_add_scaled(from.position, direction, along_m), NULL);
    }
}

/* The centripetal Catmull-Rom tangent, which neither loops nor overshoots however unevenly the
 * nodes are spaced. Its parameter advances by the square root of distance. */
static Vec2 tangent_at(const Nodes *nodes, int index) {
    Vec2 here = node_at(nodes, index).position;
    Vec2 in = vec2_sub(here, node_at(nodes, index - 1).position);
    Vec2 out = vec2_sub(node_at(nodes, index + 1).position, here);
    float before = sqrtf(vec2_length(in)), after = sqrtf(vec2_length(out));
    return vec2_lerp(vec2_scale(in, 1 / before), vec2_scale(out, 1 / after),
                     before / (before + after));
}

static void add_step(Outline *outline, Vec2 position) {
    if (outline->steps.count)
        outline->length_m +=
            vec2_distance(outline->steps.items[outline->steps.count - 1].position, position);
    *ARRAY_PUSH(outline->steps) = (OutlineStep){position, outline->length_m};
}

static void trace_curve(Outline *outline, const Nodes *nodes) {
    int first = 0;
    while (!nodes->items[first].point)
        first++;
    for (int i = first; i < first + nodes->count; i++) {
        Node from = node_at(nodes, i);
        Vec2 chord = vec2_sub(node_at(nodes, i + 1).position, from.position);
        float span = sqrtf(vec2_length(chord));
        Vec2 leaving = vec2_scale(tangent_at(nodes, i), span);
        Vec2 arriving = vec2_scale(tangent_at(nodes, i + 1), span);
        add_step(outline, from.position);
        if (from.point)
            *ARRAY_PUSH(outline->knots) = (OutlineKnot){from.point, outline->length_m};
        int count = 1 + (int)(span * span / STEP_M);
        for (int step = 1; step < count; step++) {
            float t = (float)step / (float)count, s = 1 - t;
            Vec2 moved = vec2_scale(chord, t * t * (3 - 2 * t));
            moved =
                vec2_add_scaled(vec2_add_scaled(moved, leaving, t * s * s), arriving, -t * t * s);
            add_step(outline, vec2_add(from.position, moved));
        }
    }
    add_step(outline, nodes->items[first].position);
}

static bool trace_points(Outline *outline, const Nodes *points, Error *error) {
    if (points->count < 3)
        return error_set(error, "a circuit needs at least 3 points %.1f m or more apart, not %d",
                         MIN_POINT_GAP_M, points->count);
    double polygon_m = 0;
    for (int i = 0; i < points->count; i++)
        polygon_m += vec2_distance(node_at(points, i).position, node_at(points, i + 1).position);
    /* Rounded corners shorten the polygon, so only the finished line is held to the limit. */
    if (polygon_m > 2 * LIMIT_TRACK_M)
        return check_length(polygon_m, error);

    Nodes nodes = {0};
    for (int i = 0; i < points->count; i++) {
        add_arc(&nodes, points, i);
        add_straight(&nodes, points, i);
    }
    if (vec2_distance(node_at(&nodes, -1).position, nodes.items[0].position) < 0.1f)
        nodes.count--;
    trace_curve(outline, &nodes);
    free(nodes.items);
    if (outline->length_m < TRACK_MIN_LENGTH_M)
        return error_set(error, "the lap is %.0f m long, and the grid needs %d m",
                         outline->length_m, TRACK_MIN_LENGTH_M);
    return check_length(outline->length_m, error);
}

bool outline_trace(Outline *outline, const TrackPoint *points, int count, Error *error) {
    Nodes distinct = distinct_points(points, count);
    bool ok = trace_points(outline, &distinct, error);
    free(distinct.items);
    return ok;
}

void outline_free(Outline *outline) {
    free(outline->steps.items);
    free(outline->knots.items);
}
