#include "common/sim/controls.h"

#include "common/sim/performance.h"
#include "common/sim/physics.h"

/* Whole travels a second. */
#define PEDAL_RATE 10.f
#define STEER_RATE_SLOW 4.5f
#define STEER_RATE_FAST 2.8f /* from STEER_FAST_MPS up, so that a tap on a key is a small nudge */
#define STEER_RATE_RETURN 7.f
#define STEER_FAST_MPS 50.f
#define STEER_RADPS_MAX 0.9f /* tames a key at low speed, where the lock is wide */

/* Slip angles, as shares of the peak, past which the rear is sliding and the front is scrubbing. */
#define SLIDE_ONSET 0.6f
#define SCRUB_ONSET 1.3f
#define COUNTER_STEER_GAIN 1.6f

#define CRAWL_MPS 0.4f        /* an automatic changes direction, or holds the car, below this */
#define REVERSE_TOP_MPS 12.f  /* and reverses no faster than this */
#define DOWNSHIFT_SHARE 0.82f /* of the speed at which it changed up */

static float approach(float value, float target, float rate) {
    return clampf(target, value - rate * TICK_S, value + rate * TICK_S);
}

/* Steering help turns into a slide of the rear, and never turns the front tyres much past their
 * peak, where they would only scrub. It fades out at a crawl and in reverse. */
static float helped_angle(const CarModel *model, const CarState *state, float angle) {
    Quat to_car = quat_inverse(state->orientation);
    Vec3 velocity = quat_apply(to_car, state->velocity);
    float yaw = quat_apply(to_car, state->spin).z, peak = model->tyre.peak_tangent;
    float front = det_atan2(velocity.y + yaw * model->wheels.x[WHEEL_FL], velocity.x);
    float rear = det_atan2(velocity.y + yaw * model->wheels.x[WHEEL_RL], velocity.x);
    float slide = rear - clampf(rear, -SLIDE_ONSET * peak, SLIDE_ONSET * peak);
    float helped = clampf(angle + COUNTER_STEER_GAIN * slide, front - SCRUB_ONSET * peak,
                          front + SCRUB_ONSET * peak);
    return angle + (helped - angle) * smoothstepf(2, 6, velocity.x);
}

static void steer(const World *world, const WorldCar *car, float speed) {
    const CarModel *model = car->model;
    CarState *state = car->state;
    float wanted = clampf((float)car->input.steer / STEER_MAX, -1, 1);
    float lock = performance_steer_lock(model, world->wet, speed, car->input.assists);
    bool helped = car->input.assists & ASSIST_STEERING;
    float rate = STEER_RATE_RETURN;
    if (helped && (wanted - state->steer) * state->steer >= 0)
        rate = minf(lerpf(STEER_RATE_SLOW, STEER_RATE_FAST, minf(speed / STEER_FAST_MPS, 1)),
                    STEER_RADPS_MAX / lock);
    state->steer = approach(state->steer, wanted, rate);

    float angle = helped ? helped_angle(model, state, state->steer * lock) : state->steer * lock;
    float stop = model->spec.steer_lock_deg * DEGREE;
    state->steer_angle = clampf(angle, -stop, stop);
}

/* The brake pedal drives an automatic backwards, and the throttle then stops it. */
static int automatic_gear(const WorldCar *car, float speed, bool parked) {
    const CarModel *model = car->model;
    const CarState *state = car->state;
    int gear = (int)state->gear;
    bool throttle = car->input.throttle > 0, brake = car->input.brake > 0;
    if (gear == GEAR_REVERSE)
        return throttle && speed > -CRAWL_MPS ? 1 : gear;
    if (brake && !throttle && !parked && vec3_length(state->velocity) < CRAWL_MPS)
        return GEAR_REVERSE;
    if (gear == GEAR_NEUTRAL)
        return 1;
    if (state->shift_s > 0)
        return gear;

    /* The driven wheels run ahead of the road, but wheelspin is no reason to change up. */
    float driven = 0;
    for (int i = 0; i < WHEELS; i++)
        driven += model->wheels.drive_share[i] * state->wheel_spin[i] * model->spec.wheel_radius_m;
    if (minf(driven, 1.1f * speed) > model->upshift_mps[gear])
        return gear + 1;
    return speed < DOWNSHIFT_SHARE * model->upshift_mps[gear - 1] && gear > 1 ? gear - 1 : gear;
}

/* Refuses a change that would over-rev the engine, or into reverse on the move. */
static int manual_gear(const WorldCar *car, float speed) {
    const CarModel *model = car->model;
    int pressed = car->input.buttons & ~car->state->buttons, gear = (int)car->state->gear;
    if (pressed & BUTTON_SHIFT_UP)
        return mini(gear + 1, model->gear_count);
    if (!(pressed & BUTTON_SHIFT_DOWN) || gear == GEAR_REVERSE)
        return gear;
    float rpm =
        speed / model->spec.wheel_radius_m * car_gear_ratio(model, gear - 1) * RPM_PER_RADPS;
    return rpm > model->spec.engine.limit_rpm || rpm < -model->spec.engine.idle_rpm ? gear
                                                                                    : gear - 1;
}

static void change_gear(const WorldCar *car, float speed, bool parked) {
    CarState *state = car->state;
    int gear = car->input.assists & ASSIST_GEARBOX ? automatic_gear(car, speed, parked)
                                                   : manual_gear(car, speed);
    if (gear != state->gear)
        state->shift_s = car->model->spec.transmission.shift_s;
    state->gear = (int8_t)gear;
}

/* The tank refills only once the button is let go, so an empty one does not stutter. */
static float burn_nitro(const WorldCar *car, bool parked) {
    const NitroSpec *nitro = &car->model->spec.nitro;
    CarState *state = car->state;
    if (!(car->input.buttons & BUTTON_NITRO)) {
        state->nitro = minf(state->nitro + TICK_S / nitro->refill_s, 1);
        return 1;
    }
    if (parked || state->nitro == 0 || nitro->boost == 0 || state->throttle == 0 || state->gear < 1)
        return 1;
    state->nitro = maxf(state->nitro - TICK_S / nitro->burn_s, 0);
    state->flags |= CAR_NITRO_BURNING;
    return 1 + nitro->boost;
}

static void press_pedals(const WorldCar *car, float speed, bool parked) {
    CarState *state = car->state;
    float throttle = minf((float)car->input.throttle / PEDAL_MAX, 1);
    float brake = minf((float)car->input.brake / PEDAL_MAX, 1);
    if (car->input.assists & ASSIST_GEARBOX && state->gear == GEAR_REVERSE) {
        float reverse = brake * clampf(REVERSE_TOP_MPS + speed, 0, 1);
        brake = throttle;
        throttle = reverse;
    }
    bool present = car->input.presence == PRESENCE_DRIVING;
    state->throttle = approach(state->throttle, present ? throttle : 0, PEDAL_RATE);
    state->brake = approach(state->brake, parked && !car->held ? 1 : brake, PEDAL_RATE);
}

Controls controls_advance(const World *world, const WorldCar *car) {
    CarState *state = car->state;
    const CarInput *input = &car->input;
    float speed = car_speed(state);
    bool parked = car->held || input->presence != PRESENCE_DRIVING;
    state->flags &= CAR_AT_REST | CAR_AIRBORNE;
    steer(world, car, fabsf(speed));
    change_gear(car, speed, parked);
    press_pedals(car, speed, parked);
    float boost = burn_nitro(car, parked);
    state->buttons = input->buttons & BUTTON_ALL;

    bool handbrake = input->buttons & BUTTON_HANDBRAKE;
    bool holding =
        input->assists & ASSIST_GEARBOX && state->throttle == 0 && fabsf(speed) < CRAWL_MPS;
    return (Controls){
        .throttle = state->throttle,
        .brake = car->held || holding ? 1 : state->brake,
        .boost = boost,
        .handbrake = handbrake,
        .declutched = parked || state->gear == GEAR_NEUTRAL ||
                      (handbrake && car->model->spec.transmission.drive != DRIVE_FRONT),
        .abs = parked || input->assists & ASSIST_ABS,
        .traction_control = input->assists & ASSIST_TRACTION,
    };
}
