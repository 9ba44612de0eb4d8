/* The constants that follow from a car's spec. */
#include "common/sim/physics.h"

/* A car's mass lies nearer its centre than a solid box's would. */
#define INERTIA_SHARE 0.85f

/* The engine's speed at which a gear is left even if the next pulls less, over its limit. */
#define LATEST_UPSHIFT 0.975f

Vec3 car_wheel_position(const CarModel *model, int wheel) {
    const CarSpec *spec = &model->spec;
    return (Vec3){(wheel < WHEEL_RL ? 0.5f : -0.5f) * spec->wheelbase_m,
                  (wheel % 2 == 0 ? 0.5f : -0.5f) * spec->track_m, spec->wheel_radius_m};
}

float car_gear_ratio(const CarModel *model, int gear) {
    const TransmissionSpec *transmission = &model->spec.transmission;
    return gear == GEAR_REVERSE ? -transmission->reverse * transmission->final_drive
                                : model->ratios[gear];
}

float car_engine_torque(const CarModel *model, float rpm) {
    const Rows *curve = &model->spec.engine.torque;
    const float *point = curve->numbers, *last = &curve->numbers[2 * (curve->count - 1)];
    while (point + 2 < last && rpm > point[2])
        point += 2;
    return lerpf(point[1], point[3], clampf((rpm - point[0]) / (point[2] - point[0]), 0, 1));
}

static void derive_body(CarModel *model) {
    const CarSpec *spec = &model->spec;
    Vec3 size = spec->size, squares = vec3_mul(size, size);
    model->centre_of_mass =
        (Vec3){(spec->front_weight - 0.5f) * spec->wheelbase_m, 0, spec->mass_height_m};
    model->box_centre = (Vec3){0, 0, (size.z + spec->clearance_m) / 2};
    model->box_half = (Vec3){size.x / 2, size.y / 2, (size.z - spec->clearance_m) / 2};
    model->reach_m =
        vec3_length(model->box_half) + vec3_distance(model->box_centre, model->centre_of_mass);
    model->inertia =
        vec3_scale((Vec3){squares.y + squares.z, squares.x + squares.z, squares.x + squares.y},
                   spec->mass_kg * INERTIA_SHARE / 12);
}

/* The lightest of the body's ways of moving, as the four tyres feel it. A force that is to be
 * stable in steps must not stop more than this mass in one of them. */
static float corner_mass(const CarModel *model) {
    float along = 0, across = 0, height = model->spec.mass_height_m;
    for (int i = 0; i < WHEELS; i++) {
        Vec3 arm = vec3_sub(car_wheel_position(model, i), model->centre_of_mass);
        along += arm.x * arm.x;
        across += arm.y * arm.y;
    }
    Vec3 inertia = model->inertia;
    float shove = WHEELS * (1 / model->spec.mass_kg + height * height / minf(inertia.x, inertia.y));
    float turn = maxf(maxf(across / inertia.x, along / inertia.y), (along + across) / inertia.z);
    return 1 / maxf(shove, turn);
}

static void derive_wheel(CarModel *model, int i) {
    const CarSpec *spec = &model->spec;
    const AxleSpec *axle = wheel_axle(spec, i);
    const float front_drive[] = {
        [DRIVE_REAR] = 0, [DRIVE_FRONT] = 1, [DRIVE_ALL] = spec->transmission.front_share};
    bool front = i < WHEEL_RL;
    float weight_share = front ? spec->front_weight : 1 - spec->front_weight;
    float brake_share = front ? spec->brakes.front_share : 1 - spec->brakes.front_share;
    float drive_share = front_drive[spec->transmission.drive];
    float mass = spec->mass_kg * weight_share / 2, rate = 2 * PI * axle->frequency_hz;
    float stiffest = 0.2f * model->corner_mass_kg / (STEP_S * STEP_S) / (1 + axle->anti_roll);
    Vec3 arm = vec3_sub(car_wheel_position(model, i), model->centre_of_mass);

    WheelConstants *wheels = &model->wheels;
    wheels->x[i] = arm.x;
    wheels->y[i] = arm.y;
    wheels->weight_n[i] = mass * GRAVITY;
    wheels->spring[i] = minf(mass * rate * rate, stiffest);
    wheels->damper[i] =
        minf(2 * axle->damping * mass * rate, 0.3f * model->corner_mass_kg / STEP_S);
    wheels->anti_roll[i] = wheels->spring[i] * axle->anti_roll / 2;
    wheels->droop_m[i] = minf(wheels->weight_n[i] / wheels->spring[i], CAR_TRAVEL_MAX);
    wheels->bump_m[i] = axle->travel_m;
    wheels->grip[i] = axle->grip;
    wheels->drive_share[i] = (front ? drive_share : 1 - drive_share) / 2;
    wheels->brake_nm[i] = spec->brakes.torque_nm * brake_share / 2;
    wheels->handbrake_nm[i] = front ? 0 : spec->brakes.handbrake_nm / 2;
}

/* The engine's speed, coming down from its limit, below which this gear pulls harder than the
 * next. */
static float upshift_rpm(const CarModel *model, int gear) {
    float limit = model->spec.engine.limit_rpm, rpm = LATEST_UPSHIFT * limit;
    float step = model->ratios[gear + 1] / model->ratios[gear];
    while (rpm > 0.6f * limit &&
           car_engine_torque(model, rpm * step) * step > car_engine_torque(model, rpm))
        rpm -= 0.005f * limit;
    return rpm;
}

static void derive_drivetrain(CarModel *model) {
    const CarSpec *spec = &model->spec;
    const Rows *gears = &spec->transmission.gears;
    model->gear_count = gears->count;
    for (int gear = 1; gear <= gears->count; gear++)
        model->ratios[gear] = gears->numbers[gear - 1] * spec->transmission.final_drive;
    for (int gear = 1; gear < gears->count; gear++)
        model->upshift_mps[gear] =
            upshift_rpm(model, gear) / RPM_PER_RADPS / model->ratios[gear] * spec->wheel_radius_m;
    model->upshift_mps[gears->count] = INFINITY;

    enum { POINTS = 300 };
    for (int i = 0; i <= POINTS; i++) {
        float rpm = spec->engine.limit_rpm * (float)i / POINTS;
        float torque = car_engine_torque(model, rpm);
        model->peak_torque_nm = maxf(model->peak_torque_nm, torque);
        model->peak_power_w = maxf(model->peak_power_w, torque * rpm / RPM_PER_RADPS);
    }
}

CarModel *car_model_build(Scene *scene, const Entity *car) {
    CarModel *model = memory_alloc(1, sizeof *model);
    model->spec = *(const CarSpec *)car->values;
    model->name = car->name;
    model->scene = scene;
    derive_body(model);
    model->corner_mass_kg = corner_mass(model);
    for (int i = 0; i < WHEELS; i++)
        derive_wheel(model, i);
    derive_drivetrain(model);
    tyre_curve_build(&model->tyre, &model->spec.tyres);
    return model;
}

void car_model_free(CarModel *model) {
    if (model)
        scene_free(model->scene);
    free(model);
}
