#include "common/sim/surroundings.h"

#include "common/sim/chassis.h"
#include "common/sim/physics.h"

#define BARRIER_REACH_M 1.5f /* a car further above or below a barrier passes it */
#define BEND_GRAZE_M 0.05f

static const Touch barrier_touches[BARRIER_KIND_COUNT] = {
    [BARRIER_RAIL] = {IMPACT_BARRIER, .friction = 0.22f, .bounce = 0.12f},
    [BARRIER_TYRES] = {IMPACT_BARRIER, .friction = 0.4f, .bounce = 0.2f},
    [BARRIER_WALL] = {IMPACT_BARRIER, .friction = 0.26f, .bounce = 0.1f},
};
static const Touch scenery_touch = {IMPACT_SCENERY, .friction = 0.3f, .bounce = 0.12f};
static const Touch ground_touch = {IMPACT_GROUND, .friction = 0.55f, .bounce = 0.1f};

static const Vec3 in_place = {0, 0, 0};

/* The car's corners against a barrier's face. A corner has hit the face that lies between it and
 * the middle of the car as the tick began, so no speed carries it through; and the push is always
 * square to that face, so the joints between faces cannot catch it. */
static bool meet_face(const Hull *hull, const Vec3 corners[], const Barrier *barrier,
                      Manifold *manifold) {
    Vec2 from = vec3_xy(barrier->from), along = vec2_sub(vec3_xy(barrier->to), from);
    Vec2 start = vec2_sub(vec3_xy(vec3_sub(hull->box.centre, hull->travel)), from);
    float clear = vec2_dot(start, barrier->normal), length_squared = vec2_dot(along, along);
    if (clear <= CONTACT_MARGIN_M)
        return false;
    manifold->normal = vec3_from_xy(barrier->normal, 0);
    manifold->count = 0;
    for (int i = 0; i < BOX_CORNERS; i++) {
        Vec2 corner = vec2_sub(vec3_xy(corners[i]), from);
        float depth = -vec2_dot(corner, barrier->normal);
        if (depth < -CONTACT_MARGIN_M)
            continue;
        float crossing =
            vec2_dot(vec2_lerp(start, corner, minf(clear / (clear + depth), 1)), along);
        if (crossing >= -0.01f * length_squared && crossing <= 1.01f * length_squared)
            manifold_add(manifold, corners[i], depth);
    }
    return manifold->count > 0 && manifold->depth > 0;
}

static const Barrier *next_barrier(const Track *track, const Barrier *barrier) {
    const Barrier *first = track->barriers, *next = barrier + 1;
    if (next < first + track->barrier_count && next->side == barrier->side)
        return next;
    while (first->side != barrier->side)
        first++;
    return first;
}

/* The car's sides against the bend at a barrier's end, which can reach them only where it points
 * at the road, and only a side that faces between its two faces. */
static bool meet_bend(const Hull *hull, const Barrier *barrier, const Barrier *next,
                      Manifold *manifold) {
    const Shape *box = &hull->box;
    Vec3 bend = {barrier->to.x, barrier->to.y, box->centre.z};
    Vec2 in = vec2_normalize(vec3_xy(vec3_sub(barrier->to, barrier->from)));
    Vec2 out = vec2_normalize(vec3_xy(vec3_sub(next->to, next->from)));
    if (vec2_dot(out, barrier->normal) > -1e-3f)
        return false;
    Vec3 apart = vec3_sub(box->centre, bend), start = vec3_sub(apart, hull->travel);
    const Vec3 axes[] = {box->axes.x, box->axes.y};
    const float halves[] = {box->half.x, box->half.y};
    manifold->depth = INFINITY;
    for (int i = 0; i < 2; i++) {
        Vec3 normal = vec3_scale(axes[i], vec3_dot(start, axes[i]) < 0 ? -1 : 1);
        Vec2 facing = vec3_xy(normal);
        float depth = halves[i] - vec3_dot(apart, normal);
        if (depth <= 0)
            return false;
        bool beside = fabsf(vec3_dot(apart, axes[1 - i])) < halves[1 - i] - BEND_GRAZE_M;
        bool between = vec2_dot(facing, in) >= 0 && vec2_dot(facing, out) <= 0;
        if (beside && between && depth < manifold->depth && fabsf(normal.z) < 0.7f)
            *manifold = (Manifold){normal, depth, 1, {bend}, {depth}};
    }
    return manifold->depth < INFINITY;
}

static void find_corners(const Shape *box, Vec3 corners[]) {
    for (int i = 0; i < BOX_CORNERS; i++)
        corners[i] = box_corner(box, i);
}

/* Whether the box is level with the barrier, and reaches its plane. */
static bool within_reach(const Shape *box, const Barrier *barrier) {
    Vec3 normal = vec3_from_xy(barrier->normal, 0);
    return vec3_dot(vec3_sub(box->centre, barrier->from), normal) < box_extent(box, normal) &&
           box->centre.z > minf(barrier->from.z, barrier->to.z) - BARRIER_REACH_M &&
           box->centre.z <
               maxf(barrier->from.z, barrier->to.z) + barrier->height_m + BARRIER_REACH_M;
}

static bool collide_barriers(const Track *track, const Nearby *nearby, Hull *hull) {
    bool hit = false;
    for (int i = 0; i < nearby->barrier_count; i++) {
        const Barrier *barrier = nearby->barriers[i];
        if (!within_reach(&hull->box, barrier))
            continue;
        Vec3 corners[BOX_CORNERS];
        Manifold manifold;
        Touch touch = barrier_touches[barrier->kind];
        find_corners(&hull->box, corners);
        if (meet_face(hull, corners, barrier, &manifold))
            hit |= contact_resolve(hull, NULL, &manifold, in_place, touch);
        if (meet_bend(hull, barrier, next_barrier(track, barrier), &manifold))
            hit |= contact_resolve(hull, NULL, &manifold, in_place, touch);
    }
    return hit;
}

static bool collide_scenery(const Nearby *nearby, Hull *hull) {
    bool hit = false;
    for (int i = 0; i < nearby->collider_count; i++) {
        const Collider *collider = nearby->colliders[i];
        Shape shape = {collider->centre, mat3_from_quat(collider->orientation),
                       collider->half_size_m, .round = collider->shape != COLLIDER_BOX};
        Manifold manifold;
        Vec3 earlier;
        if (box_sweep(&hull->box, hull->travel, &shape, &manifold, &earlier))
            hit |= contact_resolve(hull, NULL, &manifold, earlier, scenery_touch);
    }
    return hit;
}

/* The corners that are in the ground all push the way that the deepest does. */
static bool collide_ground(const Track *track, Hull *hull) {
    Vec3 corners[BOX_CORNERS];
    Manifold manifold = {.count = 0};
    find_corners(&hull->box, corners);
    for (int i = 0; i < BOX_CORNERS; i++) {
        Ground ground = ground_under(track, corners[i], hull->car->state->sample);
        float depth = (ground.height_m - corners[i].z) * ground.normal.z;
        if (manifold.count == 0 || depth > manifold.depth)
            manifold.normal = ground.normal;
        manifold_add(&manifold, corners[i], depth);
    }
    return manifold.depth > 0 && contact_resolve(hull, NULL, &manifold, in_place, ground_touch);
}

bool surroundings_collide(const Track *track, Hull *hull) {
    const WorldCar *car = hull->car;
    bool hit = chassis_may_ground(car->model, car->state) && collide_ground(track, hull);
    Vec3 midway = vec3_add_scaled(hull->centre, hull->travel, -0.5f);
    float radius = car->model->reach_m + vec3_length(hull->travel) / 2;
    Nearby nearby;
    if (track && track_nearby(track, midway, radius, car->state->sample, &nearby)) {
        hit |= collide_barriers(track, &nearby, hull);
        hit |= collide_scenery(&nearby, hull);
    }
    return hit;
}
