/* Simple solids, drawn with a pen. */
#pragma once

#include "assets/generator/models/figure.h"

/* A literal list of points, followed by their count. */
#define POINTS(Type, ...) (const Type[]){__VA_ARGS__}, COUNT_OF(((const Type[]){__VA_ARGS__}))

/* A flat convex face, anticlockwise from its front. The first edge is its texture's bottom. */
void draw_face(Pen pen, const Vec3 *corners, int count);

/* An upright rectangle that faces x, showing the texture from `top_left` to `bottom_right`. */
void draw_sign(Pen pen, Vec3 centre, float width, float height, Vec2 top_left, Vec2 bottom_right);

/* Between two corners. One that stands on z = 0, or is sunk into a prop's ground, has no
 * underside. */
void draw_box(Pen pen, float x0, float y0, float z0, float x1, float y1, float z1);

/* A convex outline in x and z, anticlockwise with x to the right, drawn out from y0 to y1. */
void draw_prism(Pen pen, const Vec2 *outline, int count, float y0, float y1);

/* A profile of (radius, z) turned about z, smooth but for its sharp corners. Going up, it faces
 * out. */
void draw_lathe(Pen pen, const Vec2 *profile, int count, int sides);

/* A tapering rod with open ends. */
void draw_rod(Pen pen, Vec3 from, Vec3 to, float from_radius, float to_radius, int sides);

/* On the unit sphere: u of the way round it, and v of the way from its bottom to its top. */
Vec3 sphere_direction(float u, float v);

void draw_ball(Pen pen, Vec3 centre, Vec3 radii, int sides);

/* A surface over u and v from 0 to 1. Seen from its front, v runs to the left of u. */
typedef Vertex SheetFunction(float u, float v, const void *context);

/* The vertex there; where the function gives no normal, it is found from the surface's slope. */
Vertex sheet_vertex(SheetFunction *function, const void *context, float u, float v);
void draw_sheet(Pen pen, SheetFunction *function, const void *context, int columns, int rows);
