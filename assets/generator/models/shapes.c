#include "assets/generator/models/shapes.h"

#include <assert.h>

enum { MAX_CORNERS = 16 };

void draw_face(Pen pen, const Vec3 *corners, int count) {
    assert(count >= 3 && count <= MAX_CORNERS);
    Vec3 bottom = vec3_sub(corners[1], corners[0]), side = vec3_sub(corners[count - 1], corners[0]);
    Vec3 normal = vec3_normalize(vec3_cross(bottom, side));
    Vec3 right = vec3_normalize(bottom), up = vec3_cross(normal, right);
    Vec2 size = pen.texture_m > 0 ? (Vec2){pen.texture_m, pen.texture_m}
                                  : (Vec2){vec3_length(bottom), vec3_dot(side, up)};
    Vertex vertices[MAX_CORNERS];
    for (int i = 0; i < count; i++) {
        Vec3 offset = vec3_sub(corners[i], corners[0]);
        vertices[i] =
            (Vertex){corners[i],
                     normal,
                     {vec3_dot(offset, right) / size.x, 1 - vec3_dot(offset, up) / size.y},
                     grey(1)};
    }
    draw_polygon(pen, vertices, count);
}

void draw_sign(Pen pen, Vec3 centre, float width, float height, Vec2 top_left, Vec2 bottom_right) {
    Vertex vertices[4];
    for (int i = 0; i < 4; i++) {
        float right = i == 1 || i == 2, down = i < 2;
        Vec3 offset = {0, (right - 0.5f) * width, (0.5f - down) * height};
        vertices[i] = (Vertex){
            vec3_add(centre, offset),
            {1, 0, 0},
            {lerpf(top_left.x, bottom_right.x, right), lerpf(top_left.y, bottom_right.y, down)},
            grey(1)};
    }
    draw_polygon(pen, vertices, 4);
}

void draw_box(Pen pen, float x0, float y0, float z0, float x1, float y1, float z1) {
    const Vec2 plan[] = {{x0, y0}, {x1, y0}, {x1, y1}, {x0, y1}, {x0, y0}};
    for (int i = 0; i < 4; i++)
        draw_face(pen, POINTS(Vec3, vec3_from_xy(plan[i], z0), vec3_from_xy(plan[i + 1], z0),
                              vec3_from_xy(plan[i + 1], z1), vec3_from_xy(plan[i], z1)));
    draw_face(pen, POINTS(Vec3, {x0, y0, z1}, {x1, y0, z1}, {x1, y1, z1}, {x0, y1, z1}));
    if (z0 > 0 || (z0 < 0 && pen.shade_m == 0))
        draw_face(pen, POINTS(Vec3, {x0, y1, z0}, {x1, y1, z0}, {x1, y0, z0}, {x0, y0, z0}));
}

void draw_prism(Pen pen, const Vec2 *outline, int count, float y0, float y1) {
    Vec3 near[MAX_CORNERS], far[MAX_CORNERS];
    for (int i = 0; i < count; i++) {
        Vec2 a = outline[i], b = outline[(i + 1) % count];
        near[i] = (Vec3){a.x, y0, a.y};
        far[(count + 1 - i) % count] = (Vec3){a.x, y1, a.y};
        draw_face(pen,
                  POINTS(Vec3, {a.x, y0, a.y}, {a.x, y1, a.y}, {b.x, y1, b.y}, {b.x, y0, b.y}));
    }
    draw_face(pen, near, count);
    draw_face(pen, far, count);
}

/* The profile's normal on segment `segment`, at the end that it shares with segment `other`. */
static Vec2 profile_normal(const Vec2 *profile, int count, int segment, int other) {
    Vec2 own = vec2_normalize(vec2_sub(profile[segment + 1], profile[segment]));
    if (other >= 0 && other + 1 < count) {
        Vec2 next = vec2_normalize(vec2_sub(profile[other + 1], profile[other]));
        if (vec2_dot(own, next) > 0.45f)
            own = vec2_normalize(vec2_add(own, next));
    }
    return (Vec2){own.y, -own.x};
}

void draw_lathe(Pen pen, const Vec2 *profile, int count, int sides) {
    for (int segment = 0; segment + 1 < count; segment++) {
        for (int side = 0; side < sides; side++) {
            Vertex quad[4];
            for (int k = 0; k < 4; k++) {
                int upper = k >= 2, round = side + (k == 1 || k == 2);
                Vec2 way = vec2_from_angle(2 * PI * ((float)(round % sides) + 0.5f) / sides);
                Vec2 point = profile[segment + upper];
                Vec2 normal =
                    profile_normal(profile, count, segment, upper ? segment + 1 : segment - 1);
                quad[k] = (Vertex){vec3_from_xy(vec2_scale(way, point.x), point.y),
                                   vec3_from_xy(vec2_scale(way, normal.x), normal.y),
                                   {0},
                                   grey(1)};
            }
            draw_polygon(pen, quad, 4);
        }
    }
}

void draw_rod(Pen pen, Vec3 from, Vec3 to, float from_radius, float to_radius, int sides) {
    draw_lathe(pen_aim(pen, from, to),
               POINTS(Vec2, {from_radius, 0}, {to_radius, vec3_distance(from, to)}), sides);
}

Vec3 sphere_direction(float u, float v) {
    Vec2 tilt = vec2_from_angle(PI * (v - 0.5f));
    return vec3_from_xy(
        vec2_scale(vec2_from_angle(u == 1 ? 0 : 2 * PI * u), v > 0 && v < 1 ? tilt.x : 0), tilt.y);
}

static Vertex sphere_point(float u, float v, const void *context) {
    (void)context;
    Vec3 point = sphere_direction(u, v);
    return (Vertex){point, point, {u, 1 - v}, grey(1)};
}

void draw_ball(Pen pen, Vec3 centre, Vec3 radii, int sides) {
    pen = pen_scale(pen_move(pen, centre.x, centre.y, centre.z), radii.x, radii.y, radii.z);
    draw_sheet(pen, sphere_point, NULL, sides, (sides + 1) / 2);
}

Vertex sheet_vertex(SheetFunction *function, const void *context, float u, float v) {
    Vertex vertex = function(u, v, context);
    if (vec3_length(vertex.normal) > 0)
        return vertex;
    /* A little way in from the edges, where a sheet may close to a point. */
    const float step = 0.002f;
    u = clampf(u, 2 * step, 1 - 2 * step);
    v = clampf(v, step, 1 - step);
    Vec3 along_u =
        vec3_sub(function(u + step, v, context).position, function(u - step, v, context).position);
    Vec3 along_v =
        vec3_sub(function(u, v + step, context).position, function(u, v - step, context).position);
    vertex.normal = vec3_normalize(vec3_cross(along_u, along_v));
    return vertex;
}

void draw_sheet(Pen pen, SheetFunction *function, const void *context, int columns, int rows) {
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            Vertex quad[4];
            for (int k = 0; k < 4; k++)
                quad[k] =
                    sheet_vertex(function, context, (float)(column + (k == 1 || k == 2)) / columns,
                                 (float)(row + (k >= 2)) / rows);
            draw_polygon(pen, quad, 4);
        }
    }
}
