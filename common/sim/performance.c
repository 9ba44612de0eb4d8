#include "common/sim/performance.h"

#include "common/sim/physics.h"

/* Weight transfer depends on the acceleration that is sought; this many rounds settle it. */
enum { ROUNDS = 5 };

/* The front tyres' slip angle leads the rear's by about this share of the peak at the limit. */
#define STEER_MARGIN 0.5f

/* In a steady turn some grip goes on driving the car, and the two tyres of an axle are never at
 * their peaks together. */
#define CORNERING_SHARE 0.95f

/* A wheel's load with no weight transfer. */
static float steady_load(const CarModel *model, int wheel, float speed) {
    return model->wheels.weight_n[wheel] +
           air_force(wheel_axle(&model->spec, wheel)->downforce_m2, speed) / 2;
}

/* The most sideways force that a tyre gives under a load. */
static float tyre_limit(const CarModel *model, bool wet, int wheel, float load) {
    const CarSpec *spec = &model->spec;
    float ratio = load * WHEELS / (spec->mass_kg * GRAVITY);
    return maxf(load, 0) * model->wheels.grip[wheel] * surface_feel(SURFACE_ASPHALT)->grip[wet] *
           tyre_load_factor(spec->tyres.load_sensitivity, ratio);
}

/* The same lengthwise, while the car gains speed at `acceleration`. */
static float lengthwise_limit(const CarModel *model, bool wet, int wheel, float speed,
                              float acceleration) {
    const CarSpec *spec = &model->spec;
    float shift = spec->mass_kg * acceleration * spec->mass_height_m / spec->wheelbase_m / 2;
    float load = steady_load(model, wheel, speed) + (wheel < WHEEL_RL ? -shift : shift);
    return tyre_limit(model, wet, wheel, load) * spec->tyres.lengthwise_grip;
}

static float roll_stiffness(const CarModel *model, int wheel) {
    return model->wheels.spring[wheel] + 2 * model->wheels.anti_roll[wheel];
}

float performance_cornering(const CarModel *model, bool wet, float speed) {
    const CarSpec *spec = &model->spec;
    float stiffness = roll_stiffness(model, WHEEL_FL) + roll_stiffness(model, WHEEL_RL);
    float acceleration = 0;
    for (int round = 0; round < ROUNDS; round++) {
        float transfer = spec->mass_kg * acceleration * spec->mass_height_m / spec->track_m;
        acceleration = INFINITY;
        for (int wheel = WHEEL_FL; wheel < WHEELS; wheel += 2) {
            float load = steady_load(model, wheel, speed);
            float shift = minf(transfer * roll_stiffness(model, wheel) / stiffness, load);
            float force = tyre_limit(model, wet, wheel, load + shift) +
                          tyre_limit(model, wet, wheel, load - shift);
            acceleration =
                minf(acceleration, force * GRAVITY / (2 * model->wheels.weight_n[wheel]));
        }
    }
    return CORNERING_SHARE * acceleration;
}

float performance_braking(const CarModel *model, bool wet, float speed) {
    float deceleration = 0;
    for (int round = 0; round < ROUNDS; round++) {
        float force = 0;
        for (int wheel = WHEEL_FL; wheel < WHEELS; wheel += 2)
            force += 2 * minf(lengthwise_limit(model, wet, wheel, speed, -deceleration),
                              model->wheels.brake_nm[wheel] / model->spec.wheel_radius_m);
        deceleration = force / model->spec.mass_kg;
    }
    return deceleration;
}

float performance_traction(const CarModel *model, bool wet, float speed) {
    float acceleration = 0;
    for (int round = 0; round < ROUNDS; round++) {
        float force = INFINITY;
        for (int wheel = WHEEL_FL; wheel < WHEELS; wheel += 2)
            if (model->wheels.drive_share[wheel] > 0)
                force = minf(force, lengthwise_limit(model, wet, wheel, speed, acceleration) /
                                        model->wheels.drive_share[wheel]);
        acceleration = force / model->spec.mass_kg;
    }
    return acceleration;
}

float performance_drive(const CarModel *model, float speed) {
    const CarSpec *spec = &model->spec;
    float radius = spec->wheel_radius_m, efficiency = spec->transmission.efficiency, best = 0;
    for (int gear = 1; gear <= model->gear_count; gear++) {
        float leverage = model->ratios[gear] / radius, rpm = speed * leverage * RPM_PER_RADPS;
        if (rpm > spec->engine.limit_rpm)
            continue;
        if (gear == 1)
            rpm = maxf(rpm, spec->engine.launch_rpm);
        float mass = spec->mass_kg + WHEELS * spec->tyres.inertia / (radius * radius) +
                     spec->engine.inertia * leverage * leverage * efficiency;
        best = maxf(best, car_engine_torque(model, rpm) * leverage * efficiency / mass);
    }
    return best;
}

float performance_drag(const CarModel *model, float speed) {
    const CarSpec *spec = &model->spec;
    float load = 2 * (steady_load(model, WHEEL_FL, speed) + steady_load(model, WHEEL_RL, speed));
    return (air_force(spec->drag_coefficient * spec->frontal_area_m2, speed) +
            rolling_resistance(&spec->tyres, speed) * load) /
           spec->mass_kg;
}

/* The angle that the tightest turn at this speed needs (wheelbase x acceleration / speed^2), and
 * the front tyres' extra slip. */
float performance_steer_lock(const CarModel *model, bool wet, float speed, uint8_t assists) {
    float lock = model->spec.steer_lock_deg * DEGREE;
    if (!(assists & ASSIST_STEERING))
        return lock;
    float acceleration = tyre_limit(model, wet, WHEEL_FL, steady_load(model, WHEEL_FL, speed)) *
                         GRAVITY / model->wheels.weight_n[WHEEL_FL];
    float turn = model->spec.wheelbase_m * acceleration / maxf(speed * speed, 1);
    return minf(turn + STEER_MARGIN * model->tyre.peak_tangent, lock);
}

int16_t performance_steer_input(const CarModel *model, bool wet, float speed, uint8_t assists,
                                float angle) {
    float share = angle / performance_steer_lock(model, wet, speed, assists);
    return (int16_t)round_to_int(clampf(share, -1, 1) * STEER_MAX);
}
