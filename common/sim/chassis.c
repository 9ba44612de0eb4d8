/* The work is done in the car's axes, with the wheels side by side in arrays of four, which the
 * compiler turns into vector instructions. The ground under each wheel is looked up once a tick,
 * and is a plane for its steps. */
#include "common/sim/chassis.h"

#include "common/sim/drivetrain.h"
#include "common/sim/physics.h"

#define SLIPSTREAM_SHELTER 0.4f /* the share of drag that a full slipstream saves */

/* The bump stop, for each kilogram of corner mass. Its damping comes in over the first 2 cm. */
#define STOP_SPRING 3600.f
#define STOP_DAMPER 80.f
#define STOP_ONSET_M 0.02f
#define LOAD_RATIO_MAX 40.f

/* Slip is a speed over the rolling speed, or over these if they are more. */
#define SLIP_FLOOR_MPS 1.f
#define SHOWN_SLIP_FLOOR_MPS 3.f
#define ASSIST_SLACK_MPS 0.2f /* the assists always allow this much */

/* A car that stays within these for STILL_TICKS, and that something holds, comes to rest. */
#define STILL_MPS 0.06f
#define STILL_RADPS 0.03f
enum { STILL_TICKS = 12 };

/* A vector for each wheel. */
typedef struct {
    float x[WHEELS], y[WHEELS], z[WHEELS];
} Vec3s;

static inline Vec3 get(const Vec3s *vectors, int i) {
    return (Vec3){vectors->x[i], vectors->y[i], vectors->z[i]};
}

static inline void put(Vec3s *vectors, int i, Vec3 v) {
    vectors->x[i] = v.x;
    vectors->y[i] = v.y;
    vectors->z[i] = v.z;
}

static inline float sum(const float values[WHEELS]) {
    return (values[0] + values[1]) + (values[2] + values[3]);
}

static inline Vec3 total(const Vec3s *vectors) {
    return (Vec3){sum(vectors->x), sum(vectors->y), sum(vectors->z)};
}

typedef struct {
    Quat orientation;
    Mat3 axes;
    Vec3 moved;    /* of the centre of mass since the tick began, in the world's axes */
    Vec3 velocity; /* in the world's axes */
    Vec3 spin;     /* in the car's */
} Body;

/* What holds for a whole tick. */
typedef struct {
    Vec3s normal;         /* of the ground, in the world's axes */
    float height[WHEELS]; /* of the centre of mass above it, along that normal */
    float grip[WHEELS], rolling[WHEELS], sinkage[WHEELS];
    float heading_x[WHEELS], heading_y[WHEELS]; /* where the wheel points, at any length */
} Footing;

/* Where each tyre meets the ground in this step. */
typedef struct {
    Vec3s arm, normal, ahead, left;
    float travel[WHEELS], load[WHEELS];
    float rolling_speed[WHEELS], sliding_speed[WHEELS]; /* along `ahead` and `left` */
    /* The tyre's force for each m/s of slip, and the most that it can give. */
    float ahead_gain[WHEELS], left_gain[WHEELS], limit[WHEELS];
} Patches;

static void find_footing(const World *world, const WorldCar *car, const Body *body,
                         Footing *footing) {
    const CarModel *model = car->model;
    const WheelConstants *wheels = &model->wheels;
    CarState *state = car->state;
    Vec3 centre = vec3_add(state->position, mat3_apply(&body->axes, model->centre_of_mass));
    Vec3 midway = vec3_scale(body->velocity, (TICK_S - STEP_S) / 2);
    float rolling = rolling_resistance(&model->spec.tyres, vec3_dot(body->velocity, body->axes.x));
    int hint = state->sample;
    for (int i = 0; i < WHEELS; i++) {
        Vec3 arm = {wheels->x[i], wheels->y[i], -model->spec.mass_height_m};
        Vec3 probe = vec3_add(centre, vec3_add(mat3_apply(&body->axes, arm), midway));
        Ground ground = ground_under(world->track, probe, hint);
        const SurfaceFeel *feel = surface_feel(ground.surface);
        probe.z = ground.height_m;
        put(&footing->normal, i, ground.normal);
        footing->height[i] = vec3_dot(vec3_sub(centre, probe), ground.normal);
        footing->grip[i] = wheels->grip[i] * feel->grip[world->wet];
        footing->rolling[i] = (rolling + feel->rolling) * model->spec.wheel_radius_m * STEP_S;
        footing->sinkage[i] = feel->sinkage;
        state->surface[i] = (uint8_t)ground.surface;
        hint = ground.sample;
    }
    state->sample = hint;

    /* Ackermann's geometry: all four axles point at the centre of the turn. */
    Vec2 turn = vec2_from_angle(state->steer_angle);
    for (int i = 0; i < WHEELS; i++) {
        bool steered = i < WHEEL_RL;
        footing->heading_x[i] =
            steered ? turn.x - turn.y * wheels->y[i] / model->spec.wheelbase_m : 1;
        footing->heading_y[i] = steered ? turn.y : 0;
    }
}

/* Finds each patch, how it moves, and the load that the suspension puts on it. */
static void press_springs(const CarModel *model, const Body *body, const Footing *footing,
                          Patches *restrict patches) {
    const WheelConstants *wheels = &model->wheels;
    Vec3 velocity = mat3_apply_transposed(&body->axes, body->velocity);
    float depth[WHEELS], closing[WHEELS];
    for (int i = 0; i < WHEELS; i++) {
        Vec3 up = get(&footing->normal, i), normal = mat3_apply_transposed(&body->axes, up);
        Vec3 rest = {wheels->x[i], wheels->y[i], -model->spec.mass_height_m};
        depth[i] = -footing->height[i] - vec3_dot(up, body->moved) - vec3_dot(normal, rest);
        patches->travel[i] = clampf(depth[i], -wheels->droop_m[i], CAR_TRAVEL_MAX);
        Vec3 arm = vec3_add_scaled(rest, normal, patches->travel[i]);
        Vec3 motion = vec3_add(velocity, vec3_cross(body->spin, arm));
        Vec3 left = vec3_cross(normal, (Vec3){footing->heading_x[i], footing->heading_y[i], 0});
        left = vec3_scale(left, 1 / sqrtf(vec3_dot(left, left) + 1e-12f));
        Vec3 ahead = vec3_cross(left, normal);
        put(&patches->arm, i, arm);
        put(&patches->normal, i, normal);
        put(&patches->ahead, i, ahead);
        put(&patches->left, i, left);
        patches->rolling_speed[i] = vec3_dot(motion, ahead);
        patches->sliding_speed[i] = vec3_dot(motion, left);
        closing[i] = -vec3_dot(motion, normal);
    }

    const float *travel = patches->travel;
    const float opposite[WHEELS] = {travel[WHEEL_FR], travel[WHEEL_FL], travel[WHEEL_RR],
                                    travel[WHEEL_RL]};
    float heaviest = LOAD_RATIO_MAX * GRAVITY / WHEELS * model->spec.mass_kg;
    for (int i = 0; i < WHEELS; i++) {
        float squashed = maxf(travel[i] - wheels->bump_m[i], 0);
        float stop = STOP_SPRING * squashed +
                     STOP_DAMPER / STOP_ONSET_M * minf(squashed, STOP_ONSET_M) * closing[i];
        float load = wheels->weight_n[i] + wheels->spring[i] * travel[i] +
                     wheels->anti_roll[i] * (travel[i] - opposite[i]) +
                     wheels->damper[i] * closing[i] + stop * model->corner_mass_kg;
        load = clampf(load, 0, heaviest);
        patches->load[i] = depth[i] < travel[i] ? 0 : load;
    }
}

/* Turns each tyre's place on its curve into a gain on slip speed, which the wheel's spin can then
 * be solved against. */
static void grip_road(const CarModel *model, const CarState *state, const Footing *footing,
                      Patches *restrict patches, WheelLoads *restrict loads) {
    /* The share of the peak slip that the assists allow when braking: straight, and at the limit
     * of cornering. The rear keeps more of its grip for holding the car straight. */
    static const float straight[WHEELS] = {1, 1, 0.8f, 0.8f};
    static const float cornering[WHEELS] = {0.65f, 0.65f, 0.1f, 0.1f};
    static const float driving[WHEELS] = {0.7f, 0.7f, 0.25f, 0.25f};

    const TyreSpec *tyres = &model->spec.tyres;
    float radius = model->spec.wheel_radius_m, per_radius = 1 / radius;
    float per_slip = 1 / tyres->peak_slip, per_angle = 1 / model->tyre.peak_tangent;
    float per_speed[WHEELS], slip[WHEELS], secant[WHEELS];
    for (int i = 0; i < WHEELS; i++) {
        float speed = fabsf(patches->rolling_speed[i]);
        per_speed[i] = 1 / maxf(speed, SLIP_FLOOR_MPS);
        float along = (state->wheel_spin[i] * radius - patches->rolling_speed[i]) * per_slip;
        float across = patches->sliding_speed[i] * per_angle;
        slip[i] = sqrtf(along * along + across * across) * per_speed[i];

        float turning = minf(fabsf(across) * per_speed[i] * 1.3f, 1);
        float peak = speed * tyres->peak_slip;
        float drive = peak * lerpf(1, driving[i], turning * turning);
        float brake = peak * lerpf(straight[i], cornering[i], turning);
        loads->drive_slack[i] = maxf(drive, ASSIST_SLACK_MPS) * per_radius;
        loads->brake_slack[i] = maxf(brake, ASSIST_SLACK_MPS) * per_radius;
    }
    for (int i = 0; i < WHEELS; i++)
        secant[i] = tyre_secant(&model->tyre, slip[i]);

    float per_mean_load = WHEELS / GRAVITY / model->spec.mass_kg;
    float stiffest = model->corner_mass_kg / STEP_S;
    for (int i = 0; i < WHEELS; i++) {
        float load = patches->load[i];
        patches->limit[i] = load * footing->grip[i] *
                            tyre_load_factor(tyres->load_sensitivity, load * per_mean_load);
        float gain = patches->limit[i] * secant[i] * per_speed[i];
        patches->ahead_gain[i] = minf(gain * (tyres->lengthwise_grip * per_slip), stiffest);
        patches->left_gain[i] = minf(gain * per_angle, stiffest);

        float held = patches->ahead_gain[i] * (radius * radius * STEP_S);
        loads->road[i] = patches->rolling_speed[i] * per_radius;
        loads->compliance[i] = 1 / (tyres->inertia + held);
        loads->free[i] =
            (tyres->inertia * state->wheel_spin[i] + held * loads->road[i]) * loads->compliance[i];
        loads->rolling[i] = footing->rolling[i] * load;
    }
}

typedef struct {
    Vec3 force, torque; /* in the car's axes, about its centre of mass */
} Push;

static Push tyres_push(const CarModel *model, const CarState *state, const Footing *footing,
                       const Patches *patches) {
    float per_lengthwise = 1 / model->spec.tyres.lengthwise_grip;
    float stiffest = model->corner_mass_kg / STEP_S / 4;
    Vec3s forces, torques;
    for (int i = 0; i < WHEELS; i++) {
        float rolling = patches->rolling_speed[i], sliding = patches->sliding_speed[i];
        float ahead =
            patches->ahead_gain[i] * (state->wheel_spin[i] * model->spec.wheel_radius_m - rolling);
        float left = -patches->left_gain[i] * sliding, round = ahead * per_lengthwise;
        /* Slip that grew within the step must not take the force outside the friction ellipse. */
        float within = minf(patches->limit[i] / sqrtf(round * round + left * left + 1e-6f), 1);
        float plough = minf(footing->sinkage[i] * patches->load[i], stiffest);
        Vec3 force = vec3_scale(get(&patches->normal, i), patches->load[i]);
        force = vec3_add_scaled(force, get(&patches->ahead, i), ahead * within - plough * rolling);
        force = vec3_add_scaled(force, get(&patches->left, i), left * within - plough * sliding);
        put(&forces, i, force);
        put(&torques, i, vec3_cross(get(&patches->arm, i), force));
    }
    return (Push){total(&forces), total(&torques)};
}

/* Drag acts at the centre of mass, and downforce at each axle. They change too slowly to need
 * more than one look a tick. */
static Push air_push(const WorldCar *car, const Body *body) {
    const CarSpec *spec = &car->model->spec;
    const float *x = car->model->wheels.x;
    Vec3 velocity = mat3_apply_transposed(&body->axes, body->velocity);
    float shelter =
        SLIPSTREAM_SHELTER / SLIPSTREAM_MAX * (float)mini(car->slipstream, SLIPSTREAM_MAX);
    float area = spec->drag_coefficient * spec->frontal_area_m2 * (1 - shelter);
    Vec3 force = vec3_scale(velocity, -air_force(area, 1) * vec3_length(velocity));
    float front = air_force(spec->front.downforce_m2, maxf(velocity.x, 0));
    float rear = air_force(spec->rear.downforce_m2, maxf(velocity.x, 0));
    force.z -= front + rear;
    return (Push){force, {0, front * x[WHEEL_FL] + rear * x[WHEEL_RL], 0}};
}

/* Semi-implicit Euler. Gyroscopic torque is left out: it matters only in a tumble, where stepping
 * it would add energy. */
static void move_body(const CarModel *model, Push tyres, Push air, Body *body) {
    Vec3 force = mat3_apply(&body->axes, vec3_add(tyres.force, air.force));
    Vec3 inertia = model->inertia;
    Vec3 ease = {STEP_S / inertia.x, STEP_S / inertia.y, STEP_S / inertia.z};
    body->velocity = vec3_add_scaled(body->velocity, force, STEP_S / model->spec.mass_kg);
    body->velocity.z -= GRAVITY * STEP_S;
    body->spin = vec3_add(body->spin, vec3_mul(vec3_add(tyres.torque, air.torque), ease));
    body->moved = vec3_add_scaled(body->moved, body->velocity, STEP_S);
    Vec3 half = vec3_scale(body->spin, STEP_S / 2);
    body->orientation =
        quat_normalize(quat_mul(body->orientation, (Quat){half.x, half.y, half.z, 1}));
    body->axes = mat3_from_quat(body->orientation);
}

static void report_wheels(const CarModel *model, const Patches *patches, CarState *state) {
    for (int i = 0; i < WHEELS; i++) {
        float rolling = patches->rolling_speed[i];
        float speed = maxf(fabsf(rolling), SHOWN_SLIP_FLOOR_MPS);
        float slip = (state->wheel_spin[i] * model->spec.wheel_radius_m - rolling) / speed;
        bool touching = patches->load[i] > 0;
        state->travel_m[i] = patches->travel[i];
        state->load_n[i] = patches->load[i];
        state->slip_ratio[i] = touching ? clampf(slip, -CAR_SLIP_MAX, CAR_SLIP_MAX) : 0;
        state->slip_angle[i] = touching ? det_atan2(-patches->sliding_speed[i], speed) : 0;
    }
    state->flags &= ~CAR_AIRBORNE;
    if (sum(patches->load) == 0)
        state->flags |= CAR_AIRBORNE;
}

/* Whether the car would stay where it is: it is off its wheels, or nothing drives it and the brakes
 * and rolling resistance outweigh the slope. */
static bool is_restrained(const CarModel *model, const CarState *state, const Controls *controls) {
    const CarSpec *spec = &model->spec;
    if (controls->throttle > 0 && !controls->declutched)
        return false;
    float torque = controls->brake * spec->brakes.torque_nm +
                   (controls->handbrake ? spec->brakes.handbrake_nm : 0);
    float slope = fabsf(car_forward(state).z) - spec->tyres.rolling;
    return state->flags & CAR_AIRBORNE ||
           torque >= slope * spec->mass_kg * GRAVITY * spec->wheel_radius_m;
}

/* A tyre makes force only from slip, so on a slope it would creep for ever. Instead, a car that has
 * all but stopped is stopped. Returns whether it is. */
static bool come_to_rest(const CarModel *model, CarState *state, const Controls *controls) {
    bool still = vec3_dot(state->velocity, state->velocity) < STILL_MPS * STILL_MPS &&
                 vec3_dot(state->spin, state->spin) < STILL_RADPS * STILL_RADPS &&
                 is_restrained(model, state, controls);
    if (!still) {
        state->flags &= ~CAR_AT_REST;
        state->still_ticks = 0;
    } else if (state->flags & CAR_AT_REST || ++state->still_ticks >= STILL_TICKS) {
        state->flags |= CAR_AT_REST;
        state->velocity = state->spin = (Vec3){0, 0, 0};
        for (int i = 0; i < WHEELS; i++)
            state->wheel_spin[i] = state->slip_ratio[i] = state->slip_angle[i] = 0;
    }
    return state->flags & CAR_AT_REST;
}

void chassis_advance(const World *world, const WorldCar *car) {
    const CarModel *model = car->model;
    CarState *state = car->state;
    Controls controls = controls_advance(world, car);
    Drivetrain drivetrain = drivetrain_prepare(model, state, &controls);
    if (come_to_rest(model, state, &controls)) {
        for (int step = 0; step < STEPS_PER_TICK; step++)
            drivetrain_idle(&drivetrain, state);
        return;
    }

    Mat3 axes = mat3_from_quat(state->orientation);
    Body body = {.orientation = state->orientation,
                 .axes = axes,
                 .velocity = state->velocity,
                 .spin = mat3_apply_transposed(&axes, state->spin)};
    Footing footing;
    Patches patches;
    WheelLoads loads;
    find_footing(world, car, &body, &footing);
    Push air = air_push(car, &body);
    for (int step = 0; step < STEPS_PER_TICK; step++) {
        press_springs(model, &body, &footing, &patches);
        grip_road(model, state, &footing, &patches, &loads);
        drivetrain_step(model, &drivetrain, &loads, state);
        move_body(model, tyres_push(model, state, &footing, &patches), air, &body);
    }
    report_wheels(model, &patches, state);

    Vec3 swing = vec3_sub(mat3_apply(&axes, model->centre_of_mass),
                          mat3_apply(&body.axes, model->centre_of_mass));
    state->position = vec3_add(state->position, vec3_add(body.moved, swing));
    state->orientation = body.orientation;
    state->velocity = body.velocity;
    state->spin = mat3_apply(&body.axes, body.spin);
}

bool chassis_may_ground(const CarModel *model, const CarState *state) {
    for (int i = 0; i < WHEELS; i++)
        if (state->load_n[i] == 0 || state->travel_m[i] > model->wheels.bump_m[i])
            return true;
    return false;
}
