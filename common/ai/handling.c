#include "common/ai/handling.h"

#include "common/sim/performance.h"

#define LOOSE_GRIP 0.5f /* of grass and gravel, against asphalt */

/* How the car stands against its path. */
typedef struct {
    LinePoint path;
    float curvature; /* that the driver asks of the car */
    float wide_m;    /* by how much it is, or is about to be, outside the path in a bend */
    float crowded;   /* above 0 when turning away from a rival takes all its grip */
} Tracking;

/* The part of the cornering grip that a curvature takes. */
static float grip_needed(const Situation *situation, float curvature) {
    float speed = situation->speed_mps;
    return fabsf(speed * speed * curvature + situation->lean) / situation->ability.cornering;
}

/* The plan's lane, drawn aside by any detour. */
static LinePoint path_at(const Situation *situation, const Plan *plan, float distance_m) {
    LinePoint point = racing_line_lane(situation->line, distance_m, plan->lane);
    if (plan->detour == 0)
        return point;
    point.offset_m = lerpf(point.offset_m, plan->detour_m, plan->detour);
    point.angle *= 1 - plan->detour;
    point.curvature =
        lerpf(point.curvature, road_curvature(situation->line->track, distance_m, plan->detour_m),
              plan->detour);
    return point;
}

/* The car's direction of travel. Near rest its velocity says little, so it is taken to be moving
 * at some speed the way that it points. */
typedef struct {
    float speed_mps, left_mps;
    float angle; /* to the road */
} Course;

static Course course_of(const Situation *situation) {
    const RoadCar *own = &situation->on_road;
    float speed = maxf(situation->speed_mps, 6);
    Vec2 motion = vec2_add_scaled((Vec2){own->onward_mps, own->left_mps}, own->facing,
                                  speed - situation->speed_mps);
    return (Course){speed, motion.y, det_atan2(motion.y, motion.x)};
}

/* The curvature, beyond that of what it is following, that mends an error in course. A swerve at
 * full grip would take as long again to catch, so it is gentler the faster the car goes. */
static float correction(const Situation *situation, Course course, float error, float urgency) {
    float speed = course.speed_mps;
    float most = urgency * (0.35f + 5 / speed) * situation->ability.cornering / speed;
    return clampf(5.f * error, -most, most) / speed;
}

/* Turns away from the cars alongside, but not off the road. */
static float keep_clear(const Situation *situation, const Plan *plan, Course course,
                        float curvature) {
    const Track *track = situation->line->track;
    TrackPlace place = situation->on_road.place;
    float clear = curvature;
    for (int side = 0; side < SIDE_COUNT; side++) {
        const Flank *flank = &plan->flanks[side];
        if (!flank->present)
            continue;
        float sign = side_sign(side);
        float error = (flank->left_mps - course.left_mps) / course.speed_mps;
        float bound =
            flank->curvature + correction(situation, course, error, sign * error > 0 ? 10 : 1.6f);
        float edge_m = track->samples[place.sample].sides[!side].edge_m;
        float room_m = edge_m - situation->model->box_half.y + sign * place.offset_m;
        error = (-sign * 1.5f * room_m - course.left_mps) / course.speed_mps;
        float edge =
            road_curvature(track, place.distance_m + 0.2f * course.speed_mps, place.offset_m) +
            correction(situation, course, error, 10);
        clear += sign * minf(maxf(sign * bound, sign * edge) - sign * curvature, 0);
    }
    return clear;
}

/* Distance from the path sets a course towards it, and the error in course sets how much harder
 * than the path to turn. */
static Tracking track_path(const Situation *situation, const Plan *plan) {
    TrackPlace place = situation->on_road.place;
    Course course = course_of(situation);
    float speed = course.speed_mps;
    LinePoint path = path_at(situation, plan, place.distance_m);
    float preview_m = speed * 0.08f / path.stretch;
    float bend = path_at(situation, plan, place.distance_m + preview_m).curvature;

    float astray_m = place.offset_m - path.offset_m;
    /* A path on the far side of the road may be heading for this side: it is no guide from here. */
    if (path.angle * astray_m > 0) {
        float far = smoothstepf(1.5f, 4, fabsf(astray_m));
        path.angle *= 1 - far;
        bend = lerpf(
            bend,
            road_curvature(situation->line->track, place.distance_m + preview_m, place.offset_m),
            far);
    }
    bool hurried = plan->detour > 0 || situation->car->progress.status & STATUS_OFF_TRACK;
    float most_mps = (hurried ? 3.f : minf(2.2f, 0.07f * speed)) + 0.1f * fabsf(astray_m);
    float back_mps = clampf(-1.4f * maxf(1, 12 / speed) * astray_m, -most_mps, most_mps);
    float error = wrap_angle(path.angle + clampf(back_mps / speed, -0.9f, 0.9f) - course.angle);
    float curvature = bend + correction(situation, course, error, 1);
    float outwards_m = -(astray_m + 0.5f * speed * wrap_angle(course.angle - path.angle));
    float clear = keep_clear(situation, plan, course, curvature);
    bool tighter = (clear - curvature) * clear > 0;
    return (Tracking){path, clear, bend > 0 ? outwards_m : -outwards_m,
                      tighter ? maxf(grip_needed(situation, clear) - 0.9f, 0) : 0};
}

static float steer(Handling *handling, const Situation *situation, float curvature) {
    const CarModel *model = situation->model;
    const CarState *state = &situation->car->state;
    float speed = maxf(situation->speed_mps, 1);
    float most = 1.07f * situation->ability.cornering;
    float sideways = clampf(speed * speed * curvature + situation->lean, -most, most);
    curvature = (sideways - situation->lean) / (speed * speed);
    float effort = sideways / most, peak = model->tyre.peak_tangent;
    float understeer = peak * effort * (0.14f + 0.3f * effort * effort);
    /* Braking moves weight to the front, and the car turns in by itself. */
    understeer -= peak * effort * 0.5f * state->brake;
    float turning_short = speed * curvature - state->spin.z;
    handling->trim = clampf(0.9f * handling->trim + 0.04f * turning_short, -peak / 3, peak / 3);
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

/* `astray`, from 0 to 1, is how far the car is from any line: at 1 it can count only on following
 * the road. */
static float speed_limit(const Situation *situation, const Plan *plan, float distance_m,
                         float astray) {
    const RacingLine *line = situation->line;
    float limit = racing_line_lane(line, distance_m, plan->lane).limit_mps;
    if (plan->wanted_lane != plan->lane)
        limit = minf(limit, racing_line_lane(line, distance_m, plan->wanted_lane).limit_mps);
    if (astray > 0)
        limit =
            lerpf(limit, minf(limit, 0.87f * par_point(&line->par, distance_m)->limit_mps), astray);
    return limit;
}

/* The acceleration that keeps to the line's speed limit. `spare_mps` is how far under that it is.
 */
static float wanted_acceleration(const Situation *situation, const Plan *plan,
                                 const Tracking *tracking, float *spare_mps) {
    const RoadCar *own = &situation->on_road;
    float speed = situation->speed_mps, distance_m = own->place.distance_m;
    float astray_m = fabsf(own->place.offset_m - tracking->path.offset_m);
    float astray = maxf(smoothstepf(0.7f, 5.f, astray_m), plan->detour);
    float pace = plan->pace * lerpf(1, sqrtf(LOOSE_GRIP),
                                    smoothstepf(0.5f, 1, loose_share(&situation->car->state)));
    float look_m = maxf(speed * 0.25f, 2);
    float here = pace * speed_limit(situation, plan, distance_m, astray);
    float ahead =
        pace * speed_limit(situation, plan, distance_m + look_m / tracking->path.stretch, astray);
    *spare_mps = ahead - speed;
    float change = minf((ahead * ahead - here * here) / (2 * look_m), situation->ability.drive);
    /* Well under the limit, its fall is still some way off. */
    return change * minf(speed / here, 1) + 5.f * (here - speed);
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
    float sideways = minf(grip_needed(situation, tracking->curvature), 1);
    float sliding = smoothstepf(0.7f, 1.3f, slide(situation));
    if (push < -engine_braking) {
        float full = brake_deceleration(spec);
        float grip =
            ability->braking * sqrtf(1 - 0.75f * sideways * sideways) * (1 - 0.7f * sliding);
        command->brake = minf(minf(-push - engine_braking, 1.1f * grip) / full, 1);
        return;
    }
    float grip = ability->traction * 1.15f * sqrtf(1 - 0.92f * sideways * sideways);
    grip *= 1 - sideways * smoothstepf(0.1f, 1.6f, tracking->wide_m);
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
    float boost = 1 + situation->model->spec.nitro.boost;
    const Ability *ability = &situation->ability;
    return throttle >= 1 && state->nitro > reserve && spare_mps > (burning ? 5 : 20) &&
           plan->most_acceleration > ability->drive * boost &&
           ability->drive * boost < ability->traction &&
           grip_needed(situation, tracking->curvature) < (burning ? 0.5f : 0.3f);
}

Command handling_command(Handling *handling, const Situation *situation, const Plan *plan) {
    Tracking tracking = track_path(situation, plan);
    Command command = {.steer = steer(handling, situation, tracking.curvature)};
    float spare_mps, acceleration = wanted_acceleration(situation, plan, &tracking, &spare_mps);
    if (tracking.crowded > 0)
        acceleration = minf(acceleration, -minf(15 * tracking.crowded, 5));
    press_pedals(situation, plan, &tracking, minf(acceleration, plan->most_acceleration), &command);
    if (wants_nitro(situation, plan, &tracking, command.throttle, spare_mps))
        command.buttons = BUTTON_NITRO;
    /* At rest the brake pedal would select reverse, and the gearbox holds the car by itself. */
    if (situation->speed_mps < 1 && situation->car->state.gear != GEAR_REVERSE)
        command.brake = 0;
    return command;
}
