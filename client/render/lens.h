/* A lens: a projection, and the planes that bound what it sees. */
#pragma once

#define CGLM_ALL_UNALIGNED
#include <cglm/struct.h>

#include "client/content/bounds.h"
#include "common/base/memory.h"

/* The points p at which dot(normal, p) + offset is 0. */
typedef struct {
    Vec3 normal;
    float offset;
} Plane;

typedef struct {
    mat4s view, projection, matrix; /* `matrix` is both, from the world to clip space */
    Plane planes[6];
    Vec3 eye, forward, right, up;
    float tan_half_fov; /* from top to bottom; 0 for a parallel projection */
    bool flipped;       /* its picture is a mirror image */
} Lens;

typedef struct {
    Vec3 eye, forward, up;
    float fov_y_deg, aspect;
    float half_size_m; /* of a parallel projection, which has no field of view */
    float near_m, far_m;
    bool flipped;
} LensOptions;

Lens lens_create(const LensOptions *options);
/* What the lens sees in a mirror, each thing at the pixel where it shows. */
Lens lens_reflect(const Lens *lens, Plane mirror);

/* To x and y from -1 to 1 across the picture; false if the point is behind the eye. */
bool lens_project(const Lens *lens, Vec3 point, Vec2 *projected);
/* The direction through such a place, of a lens that is not parallel. */
Vec3 lens_ray(const Lens *lens, Vec2 projected);

static inline float plane_distance(Plane plane, Vec3 point) {
    return vec3_dot(plane.normal, point) + plane.offset;
}

static inline bool lens_sees(const Lens *lens, Bounds bounds) {
    for (int i = 0; i < COUNT_OF(lens->planes); i++) {
        Vec3 normal = lens->planes[i].normal;
        Vec3 innermost = {normal.x > 0 ? bounds.high.x : bounds.low.x,
                          normal.y > 0 ? bounds.high.y : bounds.low.y,
                          normal.z > 0 ? bounds.high.z : bounds.low.z};
        if (plane_distance(lens->planes[i], innermost) < 0)
            return false;
    }
    return true;
}

static inline bool lens_sees_ball(const Lens *lens, Vec3 centre, float radius_m) {
    float inside_m = INFINITY;
    for (int i = 0; i < COUNT_OF(lens->planes); i++)
        inside_m = minf(inside_m, plane_distance(lens->planes[i], centre));
    return inside_m > -radius_m;
}

static inline vec4s vec4_from(Vec3 v, float w) {
    return (vec4s){{v.x, v.y, v.z, w}};
}
