/* Where solid shapes overlap. Geometry alone: nothing here moves or has mass. */
#pragma once

#include "common/base/vector.h"

enum { BOX_CORNERS = 8, MANIFOLD_POINTS = 8 };

/* Points this near to touching belong to a contact too, so that a flat side lands flat. */
#define CONTACT_MARGIN_M 0.05f

typedef struct {
    Vec3 centre;
    Mat3 axes;
    Vec3 half;
    bool round; /* the ellipsoid that fills the box, instead of the box */
} Shape;

typedef struct {
    Vec3 normal; /* the way out for the first shape */
    float depth; /* how far that is */
    int count;
    Vec3 points[MANIFOLD_POINTS];
    float depths[MANIFOLD_POINTS]; /* negative across a gap */
} Manifold;

/* Adds the point, if it is within the margin and there is room. */
void manifold_add(Manifold *manifold, Vec3 point, float depth);

/* How far a box reaches from its centre along a direction. */
static inline float box_extent(const Shape *box, Vec3 direction) {
    Vec3 local = vec3_mul(mat3_apply_transposed(&box->axes, direction), box->half);
    return fabsf(local.x) + fabsf(local.y) + fabsf(local.z);
}

Vec3 box_corner(const Shape *box, int corner);

/* Whether a box overlaps the other shape; if so, fills the manifold. */
bool box_overlaps(const Shape *box, const Shape *other, Manifold *manifold);

/* Finds where a box that has just come `travel` to its place first met the other shape, even if it
 * went right through. The depths include the rest of that travel. The points lie on the other
 * shape, and the box was then `*earlier` from its place. */
bool box_sweep(const Shape *box, Vec3 travel, const Shape *other, Manifold *manifold,
               Vec3 *earlier);
