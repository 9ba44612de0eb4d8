#include "common/sim/shapes.h"

/* A sweep looks this often: well under the size of the smallest car. An ellipsoid's normal is true
 * only near its surface, so a thin one is looked for more often. */
#define SWEEP_STEP_M 0.2f
enum { SWEEP_STEPS_MAX = 128 };

/* A car is lower than it is wide, but the way out of a crush is not upwards. */
#define CLIMB_COST 3

/* A box's axis, at its half length. */
typedef struct {
    Vec3 direction;
    float half;
} Axis;

static Axis shape_axis(const Shape *shape, int index) {
    const Axis axes[] = {{shape->axes.x, shape->half.x},
                         {shape->axes.y, shape->half.y},
                         {shape->axes.z, shape->half.z}};
    return axes[index % 3];
}

Vec3 box_corner(const Shape *box, int corner) {
    Vec3 signs = {corner & 1 ? -1 : 1, corner & 2 ? -1 : 1, corner & 4 ? 1 : -1};
    return vec3_add(box->centre, mat3_apply(&box->axes, vec3_mul(box->half, signs)));
}

void manifold_add(Manifold *manifold, Vec3 point, float depth) {
    if (depth < -CONTACT_MARGIN_M || manifold->count == MANIFOLD_POINTS)
        return;
    manifold->depth = manifold->count == 0 ? depth : maxf(manifold->depth, depth);
    manifold->points[manifold->count] = point;
    manifold->depths[manifold->count++] = depth;
}

typedef struct {
    Vec3 points[MANIFOLD_POINTS];
    int count;
} Polygon;

/* The part whose points are no further than `limit` along the direction. */
static Polygon polygon_clip(const Polygon *polygon, Vec3 direction, float limit) {
    Polygon kept = {.count = 0};
    for (int i = 0; i < polygon->count; i++) {
        Vec3 from = polygon->points[i], to = polygon->points[(i + 1) % polygon->count];
        float from_out = vec3_dot(from, direction) - limit,
              to_out = vec3_dot(to, direction) - limit;
        if (from_out <= 0 && kept.count < MANIFOLD_POINTS)
            kept.points[kept.count++] = from;
        if ((from_out <= 0) != (to_out <= 0) && kept.count < MANIFOLD_POINTS)
            kept.points[kept.count++] = vec3_lerp(from, to, from_out / (from_out - to_out));
    }
    return kept;
}

/* The face of a box that looks most nearly along `direction`, as seen from `origin`. */
static Polygon box_face(const Shape *box, Vec3 direction, Vec3 origin) {
    Vec3 local = mat3_apply_transposed(&box->axes, direction);
    float x = fabsf(local.x), y = fabsf(local.y), z = fabsf(local.z);
    int index = x >= y && x >= z ? 0 : y >= z ? 1 : 2;
    Axis out = shape_axis(box, index), u = shape_axis(box, index + 1),
         v = shape_axis(box, index + 2);
    Vec3 middle = vec3_add_scaled(vec3_sub(box->centre, origin), out.direction,
                                  copysignf(out.half, vec3_dot(out.direction, direction)));
    Polygon face = {.count = 4};
    for (int i = 0; i < 4; i++)
        face.points[i] =
            vec3_add_scaled(vec3_add_scaled(middle, u.direction, i < 2 ? u.half : -u.half),
                            v.direction, i % 3 == 0 ? v.half : -v.half);
    return face;
}

/* Adds the points at which `incident` presses into the face of `reference` on axis `index`. */
static void press_face(const Shape *reference, int index, Vec3 outwards, const Shape *incident,
                       Manifold *manifold) {
    Polygon face = box_face(incident, vec3_scale(outwards, -1), reference->centre);
    for (int side = 0; side < 4; side++) {
        Axis axis = shape_axis(reference, index + 1 + side / 2);
        face = polygon_clip(&face, vec3_scale(axis.direction, side % 2 ? -1 : 1), axis.half);
    }
    for (int i = 0; i < face.count; i++)
        manifold_add(manifold, vec3_add(reference->centre, face.points[i]),
                     shape_axis(reference, index).half - vec3_dot(face.points[i], outwards));
}

/* The separating axis test. Edges against edges can part two boxes, but the way out is always
 * through a face, which keeps a slide along one smooth. */
static bool box_overlaps_box(const Shape *box, const Shape *other, Manifold *manifold) {
    Vec3 apart = vec3_sub(box->centre, other->centre);
    float least = INFINITY;
    int best = 0;
    for (int i = 0; i < 6; i++) {
        Axis axis = shape_axis(i < 3 ? other : box, i);
        float depth = axis.half + box_extent(i < 3 ? box : other, axis.direction) -
                      fabsf(vec3_dot(apart, axis.direction));
        if (depth <= 0)
            return false;
        if (fabsf(axis.direction.z) > 0.7f)
            depth *= CLIMB_COST;
        if (depth < least) {
            least = depth;
            best = i;
        }
    }
    for (int i = 0; i < 9; i++) {
        Vec3 across = vec3_cross(shape_axis(box, i).direction, shape_axis(other, i / 3).direction);
        if (fabsf(vec3_dot(apart, across)) >
            box_extent(box, across) + box_extent(other, across) + 1e-4f)
            return false;
    }

    Vec3 normal = shape_axis(best < 3 ? other : box, best).direction;
    manifold->normal = vec3_scale(normal, vec3_dot(apart, normal) < 0 ? -1 : 1);
    manifold->count = 0;
    if (best < 3)
        press_face(other, best, manifold->normal, box, manifold);
    else
        press_face(box, best, vec3_scale(manifold->normal, -1), other, manifold);
    return manifold->count > 0;
}

static Vec3 nearer(Vec3 a, Vec3 b) {
    return vec3_dot(b, b) < vec3_dot(a, a) ? b : a;
}

/* The point nearest the origin of the segment from middle - u to middle + u. */
static Vec3 nearest_on_edge(Vec3 middle, Vec3 u) {
    return vec3_add_scaled(middle, u, clampf(-vec3_dot(middle, u) / vec3_dot(u, u), -1, 1));
}

/* The same for a parallelogram, leaving out the two edges that run along v. */
static Vec3 nearest_on_face(Vec3 middle, Vec3 u, Vec3 v) {
    Vec3 normal = vec3_cross(u, v);
    float area = vec3_dot(normal, normal);
    if (fabsf(vec3_dot(vec3_cross(middle, v), normal)) < area &&
        fabsf(vec3_dot(vec3_cross(middle, u), normal)) < area)
        return vec3_scale(normal, vec3_dot(middle, normal) / area);
    return nearer(nearest_on_edge(vec3_add(middle, v), u), nearest_on_edge(vec3_sub(middle, v), u));
}

/* In the axes in which the ellipsoid is the unit sphere the box is skewed, and overlaps if its
 * surface comes within 1 of the origin, or it holds the origin. */
static bool box_overlaps_ellipsoid(const Shape *box, const Shape *other, Manifold *manifold) {
    Vec3 shrink = {1 / other->half.x, 1 / other->half.y, 1 / other->half.z};
    Vec3 apart = vec3_sub(box->centre, other->centre);
    Vec3 middle = vec3_mul(mat3_apply_transposed(&other->axes, apart), shrink), edges[3];
    bool inside = true;
    for (int i = 0; i < 3; i++) {
        Axis axis = shape_axis(box, i);
        edges[i] = vec3_scale(vec3_mul(mat3_apply_transposed(&other->axes, axis.direction), shrink),
                              axis.half);
        inside &= fabsf(vec3_dot(apart, axis.direction)) < axis.half;
    }
    Vec3 nearest = inside ? (Vec3){0, 0, 0} : middle;
    for (int i = 0; i < 6; i++) {
        Vec3 face = vec3_add_scaled(middle, edges[i % 3], i < 3 ? 1 : -1);
        nearest = nearer(nearest, nearest_on_face(face, edges[(i + 1) % 3], edges[(i + 2) % 3]));
    }
    float distance = vec3_length(nearest);
    if (distance >= 1)
        return false;

    /* With the centre inside the box there is no nearest side, so the box leaves the way it lies.
     */
    Vec3 outwards = distance > 0.01f ? nearest : vec3_length(middle) > 0 ? middle : (Vec3){0, 0, 1};
    Vec3 normal = vec3_normalize(vec3_mul(outwards, shrink));
    manifold->normal = mat3_apply(&other->axes, normal);
    manifold->count = 0;
    float depth = vec3_length(vec3_mul(normal, other->half)) + box_extent(box, manifold->normal) -
                  vec3_dot(apart, manifold->normal);
    Vec3 point = mat3_apply(&other->axes, vec3_mul(nearest, other->half));
    manifold_add(manifold, vec3_add(other->centre, point), depth);
    return manifold->count > 0;
}

bool box_overlaps(const Shape *box, const Shape *other, Manifold *manifold) {
    return other->round ? box_overlaps_ellipsoid(box, other, manifold)
                        : box_overlaps_box(box, other, manifold);
}

bool box_sweep(const Shape *box, Vec3 travel, const Shape *other, Manifold *manifold,
               Vec3 *earlier) {
    float thinnest = minf(other->half.x, minf(other->half.y, other->half.z));
    float step = other->round ? minf(thinnest / 3, SWEEP_STEP_M) : SWEEP_STEP_M;
    int steps = 1 + (int)minf(vec3_length(travel) / step, SWEEP_STEPS_MAX);
    Shape moving = *box;
    for (int left = steps - 1; left >= 0; left--) {
        *earlier = vec3_scale(travel, -(float)left / (float)steps);
        moving.centre = vec3_add(box->centre, *earlier);
        if (!box_overlaps(&moving, other, manifold))
            continue;
        float further = vec3_dot(*earlier, manifold->normal);
        if (manifold->depth + further <= 0)
            continue;
        manifold->depth += further;
        for (int i = 0; i < manifold->count; i++)
            manifold->depths[i] += further;
        return true;
    }
    return false;
}
