#include "common/sim/drivetrain.h"

#include "common/sim/physics.h"

#define CLUTCH_RESERVE 1.6f   /* its capacity over the engine's peak torque */
#define CLUTCH_BITE_RPM 400.f /* above first gear it is closed by this much over idle */

Drivetrain drivetrain_prepare(const CarModel *model, const CarState *state,
                              const Controls *controls) {
    const EngineSpec *engine = &model->spec.engine;
    float drag = engine->braking_nm * (0.25f + 0.75f * state->rpm / engine->limit_rpm);
    float full = car_engine_torque(model, state->rpm) * controls->boost;
    float peak = model->peak_torque_nm * controls->boost * STEP_S;
    float launch_rpm = state->gear <= 1 ? engine->launch_rpm : engine->idle_rpm + CLUTCH_BITE_RPM;
    Drivetrain drivetrain = {
        .idle = engine->idle_rpm / RPM_PER_RADPS,
        .limit = engine->limit_rpm / RPM_PER_RADPS,
        .launch = launch_rpm / RPM_PER_RADPS,
        .fired = lerpf(-drag, full, controls->throttle) * STEP_S,
        .dragged = -drag * STEP_S,
        .inverse_inertia = 1 / engine->inertia,
        .ratio = car_gear_ratio(model, state->gear),
        .clutch_gain = peak * RPM_PER_RADPS / (launch_rpm - engine->idle_rpm),
        .clutch_most = peak * CLUTCH_RESERVE,
        .declutched = controls->declutched,
        .abs = controls->abs,
        .traction_control = controls->traction_control,
    };
    float handbrake = controls->handbrake ? STEP_S : 0;
    for (int i = 0; i < WHEELS; i++) {
        drivetrain.brake[i] = model->wheels.brake_nm[i] * controls->brake * STEP_S;
        drivetrain.handbrake[i] = model->wheels.handbrake_nm[i] * handbrake;
    }
    return drivetrain;
}

/* The engine's speed after a step in which the clutch took `load` from it. Its fuel is cut as far
 * as is needed to stay under `ceiling`. */
static float engine_speed_after(const Drivetrain *drivetrain, float speed, float load,
                                float ceiling) {
    float fired = speed + (drivetrain->fired - load) * drivetrain->inverse_inertia;
    float cut = speed + (drivetrain->dragged - load) * drivetrain->inverse_inertia;
    return clampf(clampf(fired, drivetrain->idle, maxf(ceiling, cut)), drivetrain->idle,
                  CAR_RPM_MAX / RPM_PER_RADPS - 1);
}

void drivetrain_idle(const Drivetrain *drivetrain, CarState *state) {
    float speed = engine_speed_after(drivetrain, state->rpm / RPM_PER_RADPS, 0, drivetrain->limit);
    state->rpm = speed * RPM_PER_RADPS;
    state->shift_s = maxf(state->shift_s - STEP_S, 0);
}

/* Slows each wheel towards a stop. The foot brake lets go where ABS says; the handbrake and rolling
 * resistance do not. Returns whether ABS had a say. */
static bool apply_brakes(const Drivetrain *drivetrain, const WheelLoads *loads,
                         float spin[restrict WHEELS]) {
    float guard = drivetrain->abs ? 1 : 0;
    int eased = 0;
    for (int i = 0; i < WHEELS; i++) {
        float rate = fabsf(spin[i]);
        float least = maxf(fabsf(loads->road[i]) - loads->brake_slack[i], 0) * guard;
        float asked = drivetrain->brake[i] * loads->compliance[i], room = maxf(rate - least, 0);
        float fixed = (drivetrain->handbrake[i] + loads->rolling[i]) * loads->compliance[i];
        eased |= (asked > room) & (least > 0);
        spin[i] = copysignf(maxf(rate - minf(asked, room) - fixed, 0), spin[i]);
    }
    return eased;
}

/* The driven wheels as the clutch feels them, in the engine's terms. */
typedef struct {
    float speed, compliance;
    float road, drive_slack, brake_slack;
} Shaft;

static Shaft shaft_of(const CarModel *model, float ratio, const WheelLoads *loads,
                      const float spin[WHEELS]) {
    Shaft shaft = {0};
    for (int i = 0; i < WHEELS; i++) {
        float share = model->wheels.drive_share[i];
        shaft.speed += share * spin[i];
        shaft.compliance += share * share * loads->compliance[i];
        shaft.road += share * loads->road[i];
        shaft.drive_slack += share * loads->drive_slack[i];
        shaft.brake_slack += share * loads->brake_slack[i];
    }
    return (Shaft){
        shaft.speed * ratio, shaft.compliance * ratio * ratio * model->spec.transmission.efficiency,
        shaft.road * ratio, shaft.drive_slack * fabsf(ratio), shaft.brake_slack * fabsf(ratio)};
}

/* During a gear change the engine is brought evenly to the speed of the new gear. */
static void match_revs(const Drivetrain *drivetrain, const Shaft *shaft, CarState *state) {
    float wanted = clampf(shaft->speed, drivetrain->idle, drivetrain->limit) * RPM_PER_RADPS;
    state->rpm = lerpf(state->rpm, wanted, STEP_S / maxf(state->shift_s, STEP_S));
    state->shift_s = maxf(state->shift_s - STEP_S, 0);
}

/* Advances the engine, and returns the impulse that the clutch passes on: that which joins engine
 * and shaft, as far as the clutch, the limiter and traction control allow. The clutch closes with
 * the engine's speed, so the car neither stalls nor creeps. */
static float couple(const Drivetrain *drivetrain, const Shaft *shaft, CarState *state) {
    float speed = state->rpm / RPM_PER_RADPS, stiffness = 1 / shaft->compliance;
    float unloaded = speed + drivetrain->fired * drivetrain->inverse_inertia;
    float joining = (unloaded - shaft->speed) / (drivetrain->inverse_inertia + shaft->compliance);
    float capacity =
        clampf((maxf(speed, shaft->speed) - drivetrain->idle) * drivetrain->clutch_gain, 0,
               drivetrain->clutch_most);
    float impulse = clampf(joining, -capacity, capacity), ceiling = drivetrain->limit;
    impulse = minf(impulse, maxf((ceiling - shaft->speed) * stiffness, 0));

    if (drivetrain->traction_control) {
        float fastest = maxf(shaft->road, 0) + shaft->drive_slack;
        float most = maxf((fastest - shaft->speed) * stiffness, 0);
        if (impulse > most) {
            impulse = most;
            ceiling =
                minf(maxf(shaft->speed + most * shaft->compliance, drivetrain->launch), ceiling);
            state->flags |= CAR_TRACTION_ACTIVE;
        }
        float slowest = shaft->road - shaft->brake_slack;
        impulse = maxf(impulse, minf((slowest - shaft->speed) * stiffness, 0));
    }
    state->rpm = engine_speed_after(drivetrain, speed, impulse, ceiling) * RPM_PER_RADPS;
    return impulse;
}

/* Shares the impulse among the driven wheels. Each differential then passes some from its faster
 * wheel to its slower, up to what its clutches hold. In a tight turn that would feed an inner wheel
 * which is already spinning, so traction control opens it as far as the turn needs. */
static void drive_wheels(const CarModel *model, const WheelLoads *loads, float impulse,
                         bool opening, const float braked[WHEELS], float spin[restrict WHEELS]) {
    const TransmissionSpec *transmission = &model->spec.transmission;
    for (int left = WHEEL_FL; left < WHEELS; left += 2) {
        int right = left + 1;
        float share = model->wheels.drive_share[left], each = share * impulse;
        float left_gain = loads->compliance[left], right_gain = loads->compliance[right];
        float passed = 0;
        if (share > 0) {
            float most = transmission->diff_preload_nm * (STEP_S / 2) +
                         transmission->diff_lock * fabsf(each);
            float lead = braked[left] - braked[right] + each * (left_gain - right_gain);
            float turn = opening ? loads->road[left] - loads->road[right] : 0;
            lead -= clampf(lead, minf(turn, 0), maxf(turn, 0));
            passed = clampf(lead / (left_gain + right_gain), -most, most);
        }
        spin[left] = loads->free[left] + (each - passed) * left_gain;
        spin[right] = loads->free[right] + (each + passed) * right_gain;
    }
}

void drivetrain_step(const CarModel *model, const Drivetrain *drivetrain, const WheelLoads *loads,
                     CarState *state) {
    float braked[WHEELS], spin[WHEELS], impulse = 0;
    for (int i = 0; i < WHEELS; i++)
        braked[i] = loads->free[i];
    apply_brakes(drivetrain, loads, braked);

    Shaft shaft = shaft_of(model, drivetrain->ratio, loads, braked);
    if (drivetrain->declutched)
        drivetrain_idle(drivetrain, state);
    else if (state->shift_s > 0)
        match_revs(drivetrain, &shaft, state);
    else
        impulse = couple(drivetrain, &shaft, state) * drivetrain->ratio *
                  model->spec.transmission.efficiency;

    drive_wheels(model, loads, impulse, drivetrain->traction_control, braked, spin);
    if (apply_brakes(drivetrain, loads, spin))
        state->flags |= CAR_ABS_ACTIVE;
    for (int i = 0; i < WHEELS; i++)
        state->wheel_spin[i] = clampf(spin[i], -CAR_WHEEL_SPIN_MAX, CAR_WHEEL_SPIN_MAX);
}
