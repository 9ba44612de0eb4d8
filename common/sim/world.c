#include "common/sim/world.h"

#include <assert.h>

#include "common/sim/chassis.h"
#include "common/sim/neighbours.h"
#include "common/sim/physics.h"
#include "common/sim/surroundings.h"

/* A push can cause another, so the cars that one pass moved get a further pass, up to this many. */
enum { PASSES = 6 };

static const Touch car_touch = {IMPACT_CAR, .friction = 0.2f, .bounce = 0.15f};

static uint64_t bit(int index) {
    return UINT64_C(1) << index;
}

static void coast(CarState *state) {
    state->position = vec3_add_scaled(state->position, state->velocity, TICK_S);
    state->orientation = quat_integrate(state->orientation, vec3_scale(state->spin, TICK_S));
}

static bool collide_pair(Hull *a, Hull *b) {
    Vec3 travel = vec3_sub(a->travel, b->travel), earlier;
    Vec3 apart = vec3_sub(a->centre, b->centre);
    float reach = a->car->model->reach_m + b->car->model->reach_m + vec3_length(travel);
    Manifold manifold;
    if (vec3_dot(apart, apart) > reach * reach || (a->car->obstacle && b->car->obstacle) ||
        !box_sweep(&a->box, travel, &b->box, &manifold, &earlier) ||
        !contact_resolve(a, b, &manifold, earlier, car_touch))
        return false;
    for (int i = 0; i < 2; i++) {
        WorldCar *car = (i ? b : a)->car;
        car->touched |= bit((i ? a : b)->index);
        car->state->flags &= ~CAR_AT_REST;
        car->state->still_ticks = 0;
    }
    return true;
}

/* Resolves every pair that has one of the `moved` cars in it, in order of index. Returns the cars
 * that this moved. */
static uint64_t collide_cars(Hull *hulls, int count, uint64_t moved) {
    Neighbours before = {0};
    uint64_t pushed = 0;
    for (int i = 0; i < count; i++) {
        Hull *hull = &hulls[i];
        if (hull->car->ghost)
            continue;
        Vec2 midway = vec3_xy(vec3_add_scaled(hull->centre, hull->travel, -0.5f));
        float radius = hull->car->model->reach_m + vec3_length(hull->travel) / 2;
        uint64_t near = neighbours_find(&before, midway, radius);
        neighbours_add(&before, i, midway, radius);
        if (!(moved & bit(i)))
            near &= moved;
        while (near) {
            int other = take_lowest(&near);
            if (collide_pair(hull, &hulls[other]))
                pushed |= bit(i) | bit(other);
        }
    }
    return pushed;
}

static uint64_t collide_surroundings(const World *world, Hull *hulls, uint64_t moved) {
    uint64_t pushed = 0;
    while (moved) {
        Hull *hull = &hulls[take_lowest(&moved)];
        if (!hull->car->obstacle && surroundings_collide(world->track, hull))
            pushed |= bit(hull->index);
    }
    return pushed;
}

void world_step(const World *world, WorldCar *cars, int count) {
    assert(count <= LIMIT_CARS);
    Hull hulls[LIMIT_CARS];
    uint64_t moved = 0;
    for (int i = 0; i < count; i++) {
        WorldCar *car = &cars[i];
        Vec3 start = car->state->position;
        car->impact = (Impact){.kind = IMPACT_NONE};
        car->touched = 0;
        if (car->obstacle)
            coast(car->state);
        else
            chassis_advance(world, car);
        if (car->obstacle || !(car->state->flags & CAR_AT_REST))
            moved |= bit(i);
        hulls[i] = hull_of(car, i, start);
    }

    /* The surroundings have the last word, so that no crowd can press a car through a barrier. */
    for (int pass = 0; pass < PASSES && moved; pass++) {
        uint64_t pushed = count > 1 ? collide_cars(hulls, count, moved) : 0;
        moved = pushed | collide_surroundings(world, hulls, moved | pushed);
    }

    for (int i = 0; i < count; i++) {
        CarState *state = cars[i].state;
        state->position = vec3_clamp(state->position, CAR_RANGE_M);
        state->velocity = vec3_clamp(state->velocity, CAR_SPEED_MAX);
        state->spin = vec3_clamp(state->spin, CAR_SPIN_MAX);
    }
}

bool world_cars_overlap(const WorldCar *a, const WorldCar *b, float margin_m) {
    Shape grown = car_box(a->model, a->state), other = car_box(b->model, b->state);
    grown.half = vec3_add(grown.half, (Vec3){margin_m, margin_m, margin_m});
    Manifold unused;
    return box_overlaps(&grown, &other, &unused);
}
