#include "client/content/bounds.h"

Bounds bounds_add_point(Bounds bounds, Vec3 point) {
    return bounds_union(bounds, (Bounds){point, point});
}

Bounds bounds_union(Bounds a, Bounds b) {
    return (Bounds){{minf(a.low.x, b.low.x), minf(a.low.y, b.low.y), minf(a.low.z, b.low.z)},
                    {maxf(a.high.x, b.high.x), maxf(a.high.y, b.high.y), maxf(a.high.z, b.high.z)}};
}

Vec3 bounds_corner(Bounds bounds, int corner) {
    return (Vec3){corner & 1 ? bounds.high.x : bounds.low.x,
                  corner & 2 ? bounds.high.y : bounds.low.y,
                  corner & 4 ? bounds.high.z : bounds.low.z};
}

Bounds bounds_transform(Bounds bounds, const Transform *transform) {
    Bounds moved = BOUNDS_EMPTY;
    for (int corner = 0; corner < 8; corner++)
        moved = bounds_add_point(moved, transform_apply(transform, bounds_corner(bounds, corner)));
    return moved;
}

Bounds bounds_intersection(Bounds a, Bounds b) {
    Bounds crossed = bounds_union((Bounds){a.high, a.low}, (Bounds){b.high, b.low});
    return (Bounds){crossed.high, crossed.low};
}

bool bounds_overlap(Bounds a, Bounds b) {
    Bounds common = bounds_intersection(a, b);
    return common.low.x <= common.high.x && common.low.y <= common.high.y &&
           common.low.z <= common.high.z;
}

Vec3 bounds_centre(Bounds bounds) {
    return vec3_lerp(bounds.low, bounds.high, 0.5f);
}

float bounds_radius(Bounds bounds) {
    return vec3_distance(bounds.low, bounds.high) / 2;
}

float bounds_distance(Bounds bounds, Vec3 point) {
    return vec3_distance(point, (Vec3){clampf(point.x, bounds.low.x, bounds.high.x),
                                       clampf(point.y, bounds.low.y, bounds.high.y),
                                       clampf(point.z, bounds.low.z, bounds.high.z)});
}
