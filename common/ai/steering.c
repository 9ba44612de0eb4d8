#include "common/ai/steering.h"

#include "common/sim/performance.h"

/* Rates, in 1/s, at which errors are taken out. */
#define OFFSET_RATE 1.4f
#define COURSE_RATE 5.f
#define EDGE_RATE 1.5f

#define PREVIEW_S 0.08f /* the car's delay in answering the wheel */
#define EDGE_PREVIEW_S 0.2f

/* Urgencies: multiples of the usual limit on a correction. */
#define AVOIDING 1.6f
#define UNLIMITED 10.f

/* The plan's lane, drawn aside by any detour. */
static LinePoint path_at(const Situation *situation, const Plan *plan, float distance_m) {
    LinePoint point = racing_line_lane(situation->line, distance_m, plan->lane);
    if (plan->detour == 0)
        return point;
    float curvature = road_curvature(situation->line->track, distance_m, plan->detour_m);
    point.offset_m = lerpf(point.offset_m, plan->detour_m, plan->detour);
    point.angle *= 1 - plan->detour;
    point.curvature = lerpf(point.curvature, curvature, plan->detour);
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

/* The curvature, beyond that of what the car is following, that mends an error in course. A swerve
 * at full grip would take as long again to catch, so it is gentler the faster the car goes. */
static float correction(const Situation *situation, Course course, float error, float urgency) {
    float speed = course.speed_mps, grip_share = urgency * (0.35f + 5 / speed);
    float most = grip_share * situation->ability.cornering / speed;
    return clampf(COURSE_RATE * error, -most, most) / speed;
}

/* How far the car may turn towards a rival on one side, as a curvature towards that side. */
static float flank_limit(const Situation *situation, Course course, const Flank *flank, Side side) {
    float sign = side_sign(side), error = (flank->left_mps - course.left_mps) / course.speed_mps;
    float urgency = sign * error > 0 ? UNLIMITED : AVOIDING;
    return sign * (flank->curvature + correction(situation, course, error, urgency));
}

/* How far it must turn towards that side to stay on the road at the other. */
static float edge_limit(const Situation *situation, Course course, Side side) {
    const Track *track = situation->line->track;
    TrackPlace place = situation->on_road.place;
    float sign = side_sign(side), edge_m = track->samples[place.sample].sides[!side].edge_m;
    float room_m = edge_m - situation->model->box_half.y + sign * place.offset_m;
    float error = (-sign * EDGE_RATE * room_m - course.left_mps) / course.speed_mps;
    float ahead_m = place.distance_m + EDGE_PREVIEW_S * course.speed_mps;
    return sign * (road_curvature(track, ahead_m, place.offset_m) +
                   correction(situation, course, error, UNLIMITED));
}

/* Turns away from the cars alongside, but not off the road. Between two, the pushes cancel. */
static float keep_clear(const Situation *situation, const Plan *plan, Course course,
                        float curvature) {
    float clear = curvature;
    for (int side = 0; side < SIDE_COUNT; side++) {
        if (!plan->flanks[side].present)
            continue;
        float most = maxf(flank_limit(situation, course, &plan->flanks[side], side),
                          edge_limit(situation, course, side));
        clear += side_sign(side) * minf(most - side_sign(side) * curvature, 0);
    }
    return clear;
}

/* The angle at which to head back to the path: shallow, unless something is in the way or the car
 * is off the road. */
static float return_angle(const Situation *situation, const Plan *plan, float speed,
                          float astray_m) {
    bool hurried = plan->detour > 0 || situation->car->progress.status & STATUS_OFF_TRACK;
    float most_mps = (hurried ? 3 : minf(0.07f * speed, 2.2f)) + 0.1f * fabsf(astray_m);
    if (hurried)
        speed = maxf(situation->speed_mps, 3);
    float left_mps = clampf(-OFFSET_RATE * maxf(1, 12 / speed) * astray_m, -most_mps, most_mps);
    return clampf(left_mps / speed, -0.9f, 0.9f);
}

/* Distance from the path sets a course towards it, and the error in course sets how much harder
 * than the path to turn. */
Tracking steering_track(const Situation *situation, const Plan *plan) {
    TrackPlace place = situation->on_road.place;
    Course course = course_of(situation);
    float speed = course.speed_mps;
    LinePoint path = path_at(situation, plan, place.distance_m);
    float ahead_m = place.distance_m + speed * PREVIEW_S / path.stretch;
    float bend = path_at(situation, plan, ahead_m).curvature;
    float astray_m = place.offset_m - path.offset_m;
    /* A path on the far side of the road may be heading for this side: it is no guide from here. */
    if (path.angle * astray_m > 0) {
        float far = smoothstepf(1.5f, 4, fabsf(astray_m));
        path.angle *= 1 - far;
        bend = lerpf(bend, road_curvature(situation->line->track, ahead_m, place.offset_m), far);
    }
    float wanted = path.angle + return_angle(situation, plan, speed, astray_m);
    float curvature = bend + correction(situation, course, wrap_angle(wanted - course.angle), 1);
    float clear = keep_clear(situation, plan, course, curvature);
    float soon_astray_m = astray_m + 0.5f * speed * wrap_angle(course.angle - path.angle);
    return (Tracking){.curvature = clear,
                      .stretch = path.stretch,
                      .astray_m = astray_m,
                      .wide_m = bend > 0 ? -soon_astray_m : soon_astray_m,
                      .crowded = (clear - curvature) * clear > 0};
}

/* The angle of a car that does not slip, the understeer expected at this effort, and feedback from
 * the rate at which the car really turns. */
float steering_command(const Situation *situation, float curvature, float *trim) {
    const CarModel *model = situation->model;
    const CarState *state = &situation->car->state;
    float speed = maxf(situation->speed_mps, 1), most = 1.07f * situation->ability.cornering;
    float sideways = clampf(speed * speed * curvature + situation->lean, -most, most);
    curvature = (sideways - situation->lean) / (speed * speed);

    /* Braking moves weight to the front, and the car turns in by itself. */
    float effort = sideways / most, peak = model->tyre.peak_tangent;
    float understeer = peak * effort * (0.14f + 0.3f * effort * effort - 0.5f * state->brake);
    float turning_short = speed * curvature - state->spin.z;
    *trim = clampf(0.9f * *trim + 0.04f * turning_short, -peak / 3, peak / 3);
    float angle = model->spec.wheelbase_m * curvature + understeer + 0.1f * turning_short + *trim;
    return (float)performance_steer_input(model, situation->wet, speed, ASSIST_ALL, angle) /
           STEER_MAX;
}
