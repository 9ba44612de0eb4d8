#include "client/editor/handle.h"

#define GRASP 8.0f /* how near the pointer must come */
#define PAD_RADIUS 9.0f
#define EDGE_COLOUR 0x0b0e16a0u

enum { RING_SIDES = 48 };

const Colour handle_axis_colours[3] = {0xff5a52ff, 0x5fe06bff, 0x4fa8ffff};

typedef struct {
    Vec2 spots[RING_SIDES + 1];
    int count; /* 0 if it is out of sight */
} Figure;

static Figure figure_of(const Handle *handle, const Eye *eye) {
    float size_m = HANDLE_LENGTH * eye_unit_m(eye, handle->origin);
    bool is_dot = handle->kind == HANDLE_PAD || handle->kind == HANDLE_KNOB;
    Figure figure = {.count = handle->kind == HANDLE_RING ? RING_SIDES + 1 : is_dot ? 1 : 2};
    Vec3 other = fabsf(handle->axis.z) < 0.9f ? (Vec3){0, 0, 1} : (Vec3){1, 0, 0};
    Vec3 across = vec3_normalize(vec3_cross(handle->axis, other));
    for (int i = 0; i < figure.count; i++) {
        Vec3 way =
            handle->kind == HANDLE_RING
                ? quat_apply(quat_from_axis(handle->axis, 2 * PI * (float)i / RING_SIDES), across)
                : vec3_scale(handle->axis, (float)i);
        if (!eye_project(eye, vec3_add_scaled(handle->origin, way, size_m), &figure.spots[i]))
            figure.count = 0;
    }
    /* An arrow that points at the eye cannot be dragged with any care. */
    if (figure.count == 2 && vec2_distance(figure.spots[0], figure.spots[1]) < 2 * PAD_RADIUS)
        figure.count = 0;
    return figure;
}

static float distance_to(const Figure *figure, Vec2 pointer) {
    if (figure->count == 1)
        return vec2_distance(figure->spots[0], pointer) - PAD_RADIUS;
    float least = INFINITY;
    for (int i = 1; i < figure->count; i++) {
        Vec2 step = vec2_sub(figure->spots[i], figure->spots[i - 1]);
        Vec2 apart = vec2_sub(pointer, figure->spots[i - 1]);
        float t = clampf(vec2_dot(apart, step) / maxf(vec2_dot(step, step), 1e-6f), 0, 1.1f);
        least = minf(least, vec2_distance(apart, vec2_scale(step, t)));
    }
    return least;
}

int handles_pick(const Handle *handles, int count, const Eye *eye, Vec2 pointer) {
    int picked = -1;
    float least = GRASP;
    for (int i = 0; i < count; i++) {
        Figure figure = figure_of(&handles[i], eye);
        float distance = distance_to(&figure, pointer);
        if (distance < least) {
            least = distance;
            picked = i;
        }
    }
    return picked;
}

void handle_paint_dot(Painter *painter, Vec2 spot, float radius, Colour colour) {
    paint_disc(painter, spot, radius + 1.5f, EDGE_COLOUR);
    paint_disc(painter, spot, radius, colour);
}

static void paint_edged(Painter *painter, const Vec2 *spots, int count, float width,
                        Colour colour) {
    paint_polyline(painter, spots, count, width + 2, EDGE_COLOUR);
    paint_polyline(painter, spots, count, width, colour);
}

void handle_paint_line(Painter *painter, const Eye *eye, Vec3 from, Vec3 to, float width,
                       Colour colour) {
    Vec2 spots[2];
    if (eye_project(eye, from, &spots[0]) && eye_project(eye, to, &spots[1]))
        paint_edged(painter, spots, 2, width, colour);
}

static void paint_handle(Painter *painter, HandleKind kind, const Figure *figure, Colour colour) {
    Vec2 tip = figure->spots[figure->count - 1];
    if (figure->count > 1)
        paint_edged(painter, figure->spots, figure->count, 3, colour);
    if (kind == HANDLE_PAD) {
        handle_paint_dot(painter, tip, PAD_RADIUS, colour);
    } else if (kind == HANDLE_ARROW) {
        Vec2 way = vec2_normalize(vec2_sub(tip, figure->spots[0])),
             base = vec2_add_scaled(tip, way, -6);
        const Vec2 head[] = {vec2_add_scaled(tip, way, 12),
                             vec2_add_scaled(base, vec2_left(way), 7),
                             vec2_add_scaled(base, vec2_left(way), -7)};
        paint_polygon(painter, head, COUNT_OF(head), colour);
    } else if (kind != HANDLE_RING) {
        Rect block = {tip.x - 6, tip.y - 6, 12, 12};
        paint_rect(painter, rect_inset(block, -1.5f, -1.5f), EDGE_COLOUR);
        paint_rect(painter, block, colour);
    }
}

void handles_paint(const Handle *handles, int count, int lit, const Eye *eye, Painter *painter) {
    for (int i = count - 1; i >= 0; i--) {
        Figure figure = figure_of(&handles[i], eye);
        if (figure.count)
            paint_handle(painter, handles[i].kind, &figure,
                         i == lit ? COLOUR_TEXT : handles[i].colour);
    }
}

/* On the screen rather than in the ring's plane, which may be seen edge on. */
static bool turn(const Handle *handle, const Eye *eye, Vec2 from, Vec2 to, HandleMove *move) {
    Vec2 centre;
    if (!eye_project(eye, handle->origin, &centre))
        return false;
    from = vec2_sub(from, centre);
    to = vec2_sub(to, centre);
    float clockwise = atan2f(vec2_cross(from, to), vec2_dot(from, to));
    bool points_away = vec3_dot(handle->axis, vec3_sub(handle->origin, eye->lens.eye)) > 0;
    *move = (HandleMove){.radians = points_away ? clockwise : -clockwise};
    return true;
}

bool handle_move(const Handle *handle, const Eye *eye, Vec2 from, Vec2 to, HandleMove *move) {
    if (handle->kind == HANDLE_RING)
        return turn(handle, eye, from, to, move);
    Vec3 normal = handle->axis, start, end;
    if (handle->kind != HANDLE_PAD) { /* the plane through the axis that faces the eye most */
        Vec3 sight = vec3_sub(handle->origin, eye->lens.eye);
        normal = vec3_add_scaled(sight, handle->axis, -vec3_dot(sight, handle->axis));
    }
    if (!eye_hit_plane(eye, from, handle->origin, normal, &start) ||
        !eye_hit_plane(eye, to, handle->origin, normal, &end))
        return false;
    Vec3 shift = vec3_sub(end, start);
    float along_m = vec3_dot(shift, handle->axis);
    Vec3 along = vec3_scale(handle->axis, along_m);
    *move = (HandleMove){handle->kind == HANDLE_PAD ? vec3_sub(shift, along) : along, along_m};
    return true;
}
