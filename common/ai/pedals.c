#include "common/ai/pedals.h"

#define SPEED_RATE 5.f /* 1/s, at which an error in speed is taken out */
#define LOOK_S 0.25f
#define LOOSE_PACE 0.7f   /* on grass and gravel */
#define ASTRAY_PACE 0.87f /* of the centre line's limit, since the inside of a bend is tighter */

/* The part of the cornering grip that the steering asks for. */
static float grip_needed(const Situation *situation, const Tracking *tracking) {
    float speed = situation->speed_mps;
    return fabsf(speed * speed * tracking->curvature + situation->lean) /
           situation->ability.cornering;
}

/* A wheel or two off the road is no time to brake. */
static float surface_pace(const CarState *state) {
    int loose = 0;
    for (int wheel = 0; wheel < WHEELS; wheel++)
        loose += state->surface[wheel] == SURFACE_GRASS || state->surface[wheel] == SURFACE_GRAVEL;
    return lerpf(1, LOOSE_PACE, smoothstepf(2, WHEELS, (float)loose));
}

/* Far from any line, the car can count only on following the road. */
static float speed_limit(const Situation *situation, const Plan *plan, const Tracking *tracking,
                         float ahead_m) {
    const RacingLine *line = situation->line;
    float distance_m = situation->on_road.place.distance_m + ahead_m / tracking->stretch;
    float limit = racing_line_lane(line, distance_m, plan->lane).limit_mps;
    if (plan->wanted_lane != plan->lane)
        limit = minf(limit, racing_line_lane(line, distance_m, plan->wanted_lane).limit_mps);
    float astray = maxf(smoothstepf(0.7f, 5, fabsf(tracking->astray_m)), plan->detour);
    if (astray > 0) {
        float road_limit = ASTRAY_PACE * par_point(&line->par, distance_m)->limit_mps;
        limit = lerpf(limit, minf(limit, road_limit), astray);
    }
    return limit * plan->pace * surface_pace(&situation->car->state);
}

static float wanted_acceleration(const Situation *situation, const Plan *plan,
                                 const Tracking *tracking, float limit_mps) {
    float speed = situation->speed_mps, look_m = maxf(speed * LOOK_S, 2);
    float ahead = speed_limit(situation, plan, tracking, look_m);
    float change = (ahead * ahead - limit_mps * limit_mps) / (2 * look_m);
    /* Well under the limit, its fall is still some way off. */
    float acceleration = minf(change, situation->ability.drive) * minf(speed / limit_mps, 1) +
                         SPEED_RATE * (limit_mps - speed);
    /* A car that cannot turn away from a rival any harder has to slow down. */
    float short_of_grip = tracking->crowded ? grip_needed(situation, tracking) - 0.9f : 0;
    if (short_of_grip > 0)
        acceleration = minf(acceleration, -minf(15 * short_of_grip, 5));
    return minf(acceleration, plan->most_acceleration);
}

/* From 0 to 1 as the rear tyres pass their best slip angle. */
static float sliding(const Situation *situation) {
    const float *angles = situation->car->state.slip_angle;
    float angle = fabsf(angles[WHEEL_RL] + angles[WHEEL_RR]) / 2;
    if (situation->speed_mps < 5)
        return 0;
    return smoothstepf(0.7f, 1.3f, angle / situation->model->tyre.peak_tangent);
}

/* These two are friction ellipses, a little generous since the assists take off any excess. */
static float braking_left(const Situation *situation, const Tracking *tracking) {
    float sideways = minf(grip_needed(situation, tracking), 1);
    return 1.1f * situation->ability.braking * sqrtf(1 - 0.75f * sideways * sideways) *
           (1 - 0.7f * sliding(situation));
}

static float traction_left(const Situation *situation, const Tracking *tracking) {
    float sideways = minf(grip_needed(situation, tracking), 1);
    float share = 1.15f * sqrtf(1 - 0.92f * sideways * sideways);
    share *= 1 - sideways * smoothstepf(0.1f, 1.6f, tracking->wide_m);
    /* Front drive pulls a car out of a slide; any other makes it worse. */
    if (situation->model->spec.transmission.drive != DRIVE_FRONT)
        share *= 1 - 0.9f * sliding(situation);
    return situation->ability.traction * (situation->speed_mps < 10 ? maxf(share, 0.4f) : share);
}

static float engine_braking(const Situation *situation) {
    const CarSpec *spec = &situation->model->spec;
    const CarState *state = &situation->car->state;
    float torque_nm = spec->engine.braking_nm * state->rpm / spec->engine.limit_rpm;
    return torque_nm * car_gear_ratio(situation->model, maxi(state->gear, 1)) /
           (spec->wheel_radius_m * spec->mass_kg);
}

/* Nitro is for straights with some way to go. Half of the tank is kept for a fight. */
static bool wants_nitro(const Situation *situation, const Plan *plan, const Tracking *tracking,
                        float limit_mps) {
    const CarState *state = &situation->car->state;
    bool burning = state->buttons & BUTTON_NITRO;
    float reserve = (plan->attacking ? 0 : 0.5f) + (burning ? 0 : 0.3f);
    float boosted = situation->ability.drive * (1 + situation->model->spec.nitro.boost);
    return state->nitro > reserve && limit_mps - situation->speed_mps > (burning ? 7 : 22) &&
           boosted < minf(plan->most_acceleration, situation->ability.traction) &&
           grip_needed(situation, tracking) < (burning ? 0.5f : 0.3f);
}

Command pedals_command(const Situation *situation, const Plan *plan, const Tracking *tracking) {
    const Ability *ability = &situation->ability;
    float limit_mps = speed_limit(situation, plan, tracking, 0);
    float grade = situation->line->track->samples[situation->on_road.place.sample].grade;
    float push =
        wanted_acceleration(situation, plan, tracking, limit_mps) + ability->drag + GRAVITY * grade;
    float coasting = -engine_braking(situation);
    if (push >= coasting) {
        push = minf(push, traction_left(situation, tracking));
        float throttle = (push - coasting) / (maxf(ability->drive, 0.1f) - coasting);
        throttle = minf(throttle, plan->most_throttle);
        bool nitro = throttle >= 1 && wants_nitro(situation, plan, tracking, limit_mps);
        return (Command){.throttle = throttle, .buttons = nitro ? BUTTON_NITRO : 0};
    }
    /* At rest the brake pedal would select reverse, and the gearbox holds the car by itself. */
    if (situation->speed_mps < 1)
        return (Command){0};
    float braking = minf(coasting - push, braking_left(situation, tracking));
    return (Command){.brake = minf(braking / brake_deceleration(&situation->model->spec), 1)};
}
