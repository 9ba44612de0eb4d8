/* Boxes along the axes, round whatever is drawn. */
#pragma once

#include "common/base/vector.h"

typedef struct {
    Vec3 low, high;
} Bounds;

#define BOUNDS_EMPTY ((Bounds){{1e30f, 1e30f, 1e30f}, {-1e30f, -1e30f, -1e30f}})

/* The least that hold both. */
Bounds bounds_add_point(Bounds bounds, Vec3 point);
Bounds bounds_union(Bounds a, Bounds b);
/* The bounds of the box after the transform. */
Bounds bounds_transform(Bounds bounds, const Transform *transform);
/* From 0 to 7; its bits choose the high x, y and z. */
Vec3 bounds_corner(Bounds bounds, int corner);
/* Touching counts. */
bool bounds_overlap(Bounds a, Bounds b);
/* Inside out if they do not overlap. */
Bounds bounds_intersection(Bounds a, Bounds b);
/* Of the sphere through its corners. */
Vec3 bounds_centre(Bounds bounds);
float bounds_radius(Bounds bounds);
/* To its nearest point; 0 inside. */
float bounds_distance(Bounds bounds, Vec3 point);
