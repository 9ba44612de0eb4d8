#include "common/sim/contact.h"

enum { ROUNDS = 8 };

#define BOUNCE_MPS 1.f /* a gentler meeting does not bounce */
#define LEVEL_NORMAL_Z 0.5f
#define UPRIGHT_Z 0.8f

/* One side of a contact. The unmoving world is all zero. */
typedef struct {
    Vec3 velocity, spin;
    float inverse_mass;
    Vec3 inverse_inertia;
    Mat3 axes;
    Vec3 arms[MANIFOLD_POINTS];
} Party;

Shape car_box(const CarModel *model, const CarState *state) {
    Transform pose = {mat3_from_quat(state->orientation), state->position};
    return (Shape){transform_apply(&pose, model->box_centre), pose.basis, model->box_half};
}

Hull hull_of(WorldCar *car, int index, Vec3 start) {
    Shape box = car_box(car->model, car->state);
    Vec3 origin = car->state->position;
    return (Hull){car, index, box,
                  vec3_add(origin, mat3_apply(&box.axes, car->model->centre_of_mass)),
                  vec3_sub(origin, start)};
}

/* A box stands in for bodywork that meets things at about bumper height. So a blow to the side or
 * the end of an upright car is taken as level, and level with its centre of mass: it turns the car,
 * but neither flips it nor makes a queue of them buckle and climb. */
static bool is_level_blow(const Hull *hull, const Hull *other, Vec3 normal) {
    return fabsf(normal.z) < LEVEL_NORMAL_Z && hull->box.axes.z.z > UPRIGHT_Z &&
           (!other || other->box.axes.z.z > UPRIGHT_Z);
}

static Party party_of(const Hull *hull, const Manifold *manifold, Vec3 earlier, bool level) {
    const CarModel *model = hull->car->model;
    Vec3 inertia = model->inertia;
    Party party = {.velocity = hull->car->state->velocity,
                   .spin = hull->car->state->spin,
                   .inverse_mass = 1 / model->spec.mass_kg,
                   .inverse_inertia = {1 / inertia.x, 1 / inertia.y, 1 / inertia.z},
                   .axes = hull->box.axes};
    for (int i = 0; i < manifold->count; i++) {
        party.arms[i] = vec3_sub(vec3_sub(manifold->points[i], hull->centre), earlier);
        if (level)
            party.arms[i].z = 0;
    }
    return party;
}

static Vec3 spin_from(const Party *party, int point, Vec3 impulse) {
    Vec3 local = mat3_apply_transposed(&party->axes, vec3_cross(party->arms[point], impulse));
    return mat3_apply(&party->axes, vec3_mul(local, party->inverse_inertia));
}

/* Of the first party's point, as the second's sees it. */
static Vec3 relative_velocity(const Party parties[2], int point) {
    Vec3 first = vec3_add(parties[0].velocity, vec3_cross(parties[0].spin, parties[0].arms[point]));
    Vec3 second =
        vec3_add(parties[1].velocity, vec3_cross(parties[1].spin, parties[1].arms[point]));
    return vec3_sub(first, second);
}

/* The impulse that changes that velocity by 1 m/s along a direction. */
static float effective_mass(const Party parties[2], int point, Vec3 direction) {
    float give = 0;
    for (const Party *party = parties; party < parties + 2; party++) {
        Vec3 swing = vec3_cross(spin_from(party, point, direction), party->arms[point]);
        give += party->inverse_mass + vec3_dot(swing, direction);
    }
    return 1 / give;
}

static void apply(Party parties[2], int point, Vec3 impulse) {
    for (Party *party = parties; party < parties + 2; party++) {
        party->velocity = vec3_add_scaled(party->velocity, impulse, party->inverse_mass);
        party->spin = vec3_add(party->spin, spin_from(party, point, impulse));
        impulse = vec3_scale(impulse, -1);
    }
}

/* Finds the pushes that stop each point closing, or closing by more than its gap in a tick. */
static void stop_closing(Party parties[2], const Manifold *manifold, float pushes[]) {
    float masses[MANIFOLD_POINTS];
    for (int i = 0; i < manifold->count; i++)
        masses[i] = effective_mass(parties, i, manifold->normal);
    for (int round = 0; round < (manifold->count > 1 ? ROUNDS : 1); round++) {
        for (int i = 0; i < manifold->count; i++) {
            float allowed = minf(manifold->depths[i], 0) / TICK_S;
            float closing = allowed - vec3_dot(relative_velocity(parties, i), manifold->normal);
            float push = maxf(closing * masses[i], -pushes[i]);
            if (push != 0)
                apply(parties, i, vec3_scale(manifold->normal, push));
            pushes[i] += push;
        }
    }
}

/* Coulomb's friction, which at most stops the sliding. */
static void rub(Party parties[2], Vec3 normal, int point, float most) {
    Vec3 velocity = relative_velocity(parties, point);
    Vec3 sliding = vec3_add_scaled(velocity, normal, -vec3_dot(velocity, normal));
    float speed = vec3_length(sliding);
    if (speed < 1e-4f)
        return;
    Vec3 direction = vec3_scale(sliding, 1 / speed);
    float impulse = minf(speed * effective_mass(parties, point, direction), most);
    apply(parties, point, vec3_scale(direction, -impulse));
}

static void settle(Hull *hull, const Party *party, Vec3 shift, Impact impact) {
    WorldCar *car = hull->car;
    car->state->velocity = party->velocity;
    car->state->spin = party->spin;
    car->state->position = vec3_add(car->state->position, shift);
    hull->box.centre = vec3_add(hull->box.centre, shift);
    hull->centre = vec3_add(hull->centre, shift);
    hull->travel = vec3_add(hull->travel, shift);
    if (car->impact.kind == IMPACT_NONE || impact.speed_mps > car->impact.speed_mps)
        car->impact = impact;
}

bool contact_resolve(Hull *hull, Hull *other, Manifold *manifold, Vec3 earlier, Touch touch) {
    bool level = is_level_blow(hull, other, manifold->normal);
    if (level)
        manifold->normal = vec3_from_xy(vec2_normalize(vec3_xy(manifold->normal)), 0);
    Party parties[2] = {party_of(hull, manifold, earlier, level)};
    if (other)
        parties[1] = party_of(other, manifold, (Vec3){0, 0, 0}, level);
    Vec3 normal = manifold->normal;
    Impact impact = {.kind = touch.kind, .point = manifold->points[0]};
    for (int i = 0; i < manifold->count; i++) {
        float closing = -vec3_dot(relative_velocity(parties, i), normal);
        if (closing > impact.speed_mps && manifold->depths[i] >= 0) {
            impact.speed_mps = closing;
            impact.point = manifold->points[i];
        }
    }
    float overlap = maxf(manifold->depth - CONTACT_SLOP_M, 0);
    if (impact.speed_mps < 1e-3f && overlap < 1e-3f)
        return false;

    float pushes[MANIFOLD_POINTS] = {0};
    stop_closing(parties, manifold, pushes);
    float bounce = impact.speed_mps > BOUNCE_MPS ? touch.bounce : 0;
    for (int i = 0; i < manifold->count; i++)
        apply(parties, i, vec3_scale(normal, pushes[i] * bounce));
    for (int i = 0; i < manifold->count; i++)
        rub(parties, normal, i, pushes[i] * (1 + bounce) * touch.friction);

    float shift = overlap / (parties[0].inverse_mass + parties[1].inverse_mass);
    impact.other = other ? other->index : 0;
    settle(hull, &parties[0], vec3_scale(normal, shift * parties[0].inverse_mass), impact);
    if (other) {
        impact.other = hull->index;
        settle(other, &parties[1], vec3_scale(normal, -shift * parties[1].inverse_mass), impact);
    }
    return true;
}
