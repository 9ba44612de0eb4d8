#include "common/ai/handling.h"

#include "common/sim/performance.h"

#define LOOSE_GRIP 0.5f /* of grass and gravel, against asphalt */

/* How the car stands against its path. */
typedef struct {
    LinePoint path;
    float curvature; /* that the driver asks of the car */
    float wide_m;    /* by how much it is, or is about to be, outside the path in a bend */
} Tracking;

static float road_curvature(const Situation *situation, float distance_m, float offset_m) {
    const Track *track = situation->line->track;
    float curvature = track_sample(track, (int)(distance_m / track->spacing_m))->curvature;
    return curvature / maxf(1 - curvature * offset_m, 0.3f);
}

/* The plan's lane, drawn aside by any detour. */
static LinePoint path_at(const Situation *situation, const Plan *plan, float distance_m) {
    LinePoint point = racing_line_lane(situation->line, distance_m, plan->lane);
    if (plan->detour == 0)
        return point;
    point.offset_m = lerpf(point.offset_m, plan->detour_m, plan->detour);
    point.angle *= 1 - plan->detour;
    point.curvature =
        lerpf(point.curvature, road_curvature(situation, distance_m, plan->detour_m), plan->detour);
    return point;
}

/* Keeps a sideways speed from carrying the car into a rival, or else off the road. */
static float bounded_left_mps(const Situation *situation, const Plan *plan, float left_mps) {
    float bounded = plan->least_left_mps > plan->most_left_mps
                        ? (plan->least_left_mps + plan->most_left_mps) / 2
                        : clampf(left_mps, plan->least_left_mps, plan->most_left_mps);
    TrackPlace place = situation->on_road.place;
    const RoadSide *sides = situation->line->track->samples[place.sample].sides;
    float half_width_m = situation->model->box_half.y;
    if (bounded > left_mps)
        return clampf(1.5f * (sides[SIDE_LEFT].edge_m - half_width_m - place.offset_m), left_mps,
                      bounded);
    return clampf(1.5f * (half_width_m - sides[SIDE_RIGHT].edge_m - place.offset_m), bounded,
                  left_mps);
}

/* Distance from the path sets a course towards it, and the error in course sets how much harder
 * than the path to turn. */
static Tracking track_path(const Situation *situation, const Plan *plan) {
    const RoadCar *own = &situation->on_road;
    float speed = maxf(situation->speed_mps, 6);
    LinePoint path = path_at(situation, plan, own->place.distance_m);
    float preview_m = speed * 0.08f / path.stretch;
    float bend = path_at(situation, plan, own->place.distance_m + preview_m).curvature;

    float astray_m = own->place.offset_m - path.offset_m;
    float most_mps = 2.2f + 0.1f * fabsf(astray_m);
    float back_mps = clampf(-1.f * maxf(1, 12 / speed) * astray_m, -most_mps, most_mps);
    float wanted = path.angle + clampf(back_mps / speed, -0.9f, 0.9f);
    float left_mps = speed * det_sin(wanted);
    wanted += clampf((bounded_left_mps(situation, plan, left_mps) - left_mps) / speed, -0.5f, 0.5f);

    /* Near rest, velocity says nothing of where the car is going. */
    Vec2 motion = vec2_add_scaled((Vec2){own->onward_mps, own->left_mps}, own->facing,
                                  speed - situation->speed_mps);
    float course = det_atan2(motion.y, motion.x);
    float outwards_m = -(astray_m + 0.5f * speed * wrap_angle(course - path.angle));
    return (Tracking){path, bend + 5.f * wrap_angle(wanted - course) / speed,
                      bend > 0 ? outwards_m : -outwards_m};
}

static float steer(Handling *handling, const Situation *situation, float curvature) {
    const CarModel *model = situation->model;
    const CarState *state = &situation->car->state;
    float speed = maxf(situation->speed_mps, 1);
    float tightest = 1.1f * situation->ability.cornering / (speed * speed);
    curvature = clampf(curvature, -tightest, tightest);
    float effort = curvature / tightest, peak = model->tyre.peak_tangent;
    float understeer = peak * effort * (0.1f + 0.25f * effort * effort);
    /* Braking moves weight to the front, and the car turns in by itself. */
    understeer -= peak * effort * 0.5f * state->brake;
    float turning_short = speed * curvature - state->spin.z;
    handling->trim = clampf(0.9f * handling->trim + 0.03f * turning_short, -peak / 3, peak / 3);
    float angle =
        model->spec.wheelbase_m * curvature + understeer + 0.1f * turning_short + handling->trim;
    return (float)performance_steer_input(model, situation->wet, speed, ASSIST_ALL, angle) /
           STEER_MAX;
}

static float loose_share(const CarState *state) {
    int loose = 0;
    for (int wheel = 0; wheel < WHEELS; wheel++)
        loose += state->surface[wheel] == SURFACE_GRASS || state->surface[wheel] == SURFACE_GRAVEL;
    return (float)loose / WHEELS;
}

static float speed_limit(const Situation *situation, const Plan *plan, float distance_m) {
    float limit = racing_line_lane(situation->line, distance_m, plan->lane).limit_mps;
    if (plan->wanted_lane != plan->lane)
        limit =
            minf(limit, racing_line_lane(situation->line, distance_m, plan->wanted_lane).limit_mps);
    return limit;
}

/* The acceleration that keeps to the line's speed limit. `spare_mps` is how far under that it is.
 */
static float wanted_acceleration(const Situation *situation, const Plan *plan,
                                 const Tracking *tracking, float *spare_mps) {
    const RoadCar *own = &situation->on_road;
    float speed = situation->speed_mps, distance_m = own->place.distance_m;
    float astray_m = fabsf(own->place.offset_m - tracking->path.offset_m);
    float pace =
        plan->pace * (1 - 0.025f * clampf(astray_m - 0.6f, 0, 5)) *
        lerpf(1, sqrtf(LOOSE_GRIP), smoothstepf(0.5f, 1, loose_share(&situation->car->state)));
    float look_m = maxf(speed * 0.25f, 2);
    float here = pace * speed_limit(situation, plan, distance_m);
    float ahead = pace * speed_limit(situation, plan, distance_m + look_m / tracking->path.stretch);
    *spare_mps = ahead - speed;
    float change = minf((ahead * ahead - here * here) / (2 * look_m), situation->ability.drive);
    /* Well under the limit, its fall is still some way off. */
    return change * minf(speed / here, 1) + 4.f * (here - speed);
}

/* How far the rear tyres are past their best, as a part of that angle. */
static float slide(const Situation *situation) {
    const float *angles = situation->car->state.slip_angle;
    float angle = fabsf(angles[WHEEL_RL] + angles[WHEEL_RR]) / 2;
    return situation->speed_mps < 5 ? 0 : angle / situation->model->tyre.peak_tangent;
}

static void press_pedals(const Situation *situation, const Plan *plan, const Tracking *tracking,
                         float acceleration, Command *command) {
    const CarSpec *spec = &situation->model->spec;
    const Ability *ability = &situation->ability;
    const CarState *state = &situation->car->state;
    float speed = situation->speed_mps;
    float grade = situation->line->track->samples[situation->on_road.place.sample].grade;
    float push = acceleration + ability->drag + GRAVITY * grade;
    float engine_braking = spec->engine.braking_nm * state->rpm / spec->engine.limit_rpm *
                           car_gear_ratio(situation->model, maxi(state->gear, 1)) /
                           (spec->wheel_radius_m * spec->mass_kg);
    float sideways = minf(speed * speed * fabsf(tracking->curvature) / ability->cornering, 1);
    float sliding = smoothstepf(0.7f, 1.3f, slide(situation));
    if (push < -engine_braking) {
        float full = spec->brakes.torque_nm / (spec->wheel_radius_m * spec->mass_kg);
        float grip =
            ability->braking * sqrtf(1 - 0.75f * sideways * sideways) * (1 - 0.7f * sliding);
        command->brake = minf(minf(-push - engine_braking, 1.1f * grip) / full, 1);
        return;
    }
    float grip = ability->traction * 1.15f * sqrtf(1 - 0.92f * sideways * sideways);
    grip *= 1 - sideways * smoothstepf(0.4f, 1.6f, tracking->wide_m);
    if (spec->transmission.drive != DRIVE_FRONT)
        grip *= 1 - 0.9f * sliding;
    if (speed < 10)
        grip = maxf(grip, 0.4f * ability->traction);
    float throttle =
        (minf(push, grip) + engine_braking) / (maxf(ability->drive, 0.1f) + engine_braking);
    command->throttle = minf(throttle, plan->most_throttle);
}

/* Nitro is for straights. Half of the tank is kept for a fight. */
static bool wants_nitro(const Situation *situation, const Plan *plan, const Tracking *tracking,
                        float throttle, float spare_mps) {
    const CarState *state = &situation->car->state;
    bool burning = state->buttons & BUTTON_NITRO;
    float reserve = (plan->attacking ? 0 : 0.5f) + (burning ? 0 : 0.3f);
    float speed = situation->speed_mps, boost = 1 + situation->model->spec.nitro.boost;
    const Ability *ability = &situation->ability;
    return throttle >= 1 && state->nitro > reserve && spare_mps > (burning ? 5 : 20) &&
           plan->most_acceleration > ability->drive * boost &&
           ability->drive * boost < ability->traction &&
           speed * speed * fabsf(tracking->curvature) <
               (burning ? 0.5f : 0.3f) * ability->cornering;
}

Command handling_command(Handling *handling, const Situation *situation, const Plan *plan) {
    Tracking tracking = track_path(situation, plan);
    Command command = {.steer = steer(handling, situation, tracking.curvature)};
    float spare_mps, acceleration = wanted_acceleration(situation, plan, &tracking, &spare_mps);
    press_pedals(situation, plan, &tracking, minf(acceleration, plan->most_acceleration), &command);
    if (wants_nitro(situation, plan, &tracking, command.throttle, spare_mps))
        command.buttons = BUTTON_NITRO;
    /* At rest the brake pedal would select reverse, and the gearbox holds the car by itself. */
    if (situation->speed_mps < 1 && situation->car->state.gear != GEAR_REVERSE)
        command.brake = 0;
    return command;
}
