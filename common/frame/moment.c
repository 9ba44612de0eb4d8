#include "common/frame/moment.h"

enum {
    /* Over a longer hole a straight line would carry a car through the scenery, so it waits. */
    LONGEST_BLEND_TICKS = TICK_HZ / 2,
};

/* The sums for a least-squares fit of p = c0 + c1 t + c2 t^2, with t in ticks and p in counts. */
typedef struct {
    double powers[5];     /* of t */
    double moments[3][3]; /* by axis: of p, p t and p t^2 */
} Fit;

static void fit_add(Fit *fit, double t, const int32_t *position, const int32_t *origin) {
    double square = t * t;
    fit->powers[0] += 1;
    fit->powers[1] += t;
    fit->powers[2] += square;
    fit->powers[3] += square * t;
    fit->powers[4] += square * square;
    for (int axis = 0; axis < 3; axis++) {
        double p = position[axis] - origin[axis];
        fit->moments[axis][0] += p;
        fit->moments[axis][1] += p * t;
        fit->moments[axis][2] += p * square;
    }
}

/* With c0 eliminated the normal equations are 2 by 2. Too few points for a steady quadratic give a
 * line. */
static Motion fit_solve(const Fit *fit) {
    enum { FEWEST_FOR_QUADRATIC = 5 };
    const double *s = fit->powers;
    if (s[0] < 2)
        return (Motion){0};
    double mean = s[1] / s[0], mean_square = s[2] / s[0];
    double a = s[2] - s[1] * mean, b = s[3] - s[2] * mean, c = s[4] - s[2] * mean_square;
    double unit = channels[CHANNEL_X].resolution * TICK_HZ;
    float velocity[3], acceleration[3];
    for (int axis = 0; axis < 3; axis++) {
        const double *m = fit->moments[axis];
        double u = m[1] - m[0] * mean, v = m[2] - m[0] * mean_square;
        double c2 = s[0] >= FEWEST_FOR_QUADRATIC ? (a * v - b * u) / (a * c - b * b) : 0;
        velocity[axis] = (float)((u - b * c2) / a * unit);
        acceleration[axis] = (float)(2 * c2 * unit * TICK_HZ);
    }
    return (Motion){{velocity[0], velocity[1], velocity[2]},
                    {acceleration[0], acceleration[1], acceleration[2]}};
}

Motion motion_from_frames(FrameWindow window, int anchor, int car, double tick) {
    const Frame *base = window.frames[anchor];
    Fit fit = {0};
    for (int i = 0; i < window.count; i++) {
        const Frame *frame = window.frames[i];
        double t = frame->tick - tick;
        if (fabs(t) <= MOMENT_REACH && !frame_car_jumped(base, frame, car))
            fit_add(&fit, t, &frame->cars[car].values[CHANNEL_X],
                    &base->cars[car].values[CHANNEL_X]);
    }
    return fit_solve(&fit);
}

/* Two samples of the channels that share a period, and how far the instant is between them. */
typedef struct {
    const Frame *from, *to;
    int car;
    float share;
} Blend;

static Blend blend_find(FrameWindow window, int anchor, int car, double tick, int period) {
    const Frame *from = window.frames[anchor];
    int32_t sampled = from->tick - from->tick % period;
    for (int i = anchor + 1; i < window.count; i++) {
        const Frame *to = window.frames[i];
        int32_t span = to->tick - to->tick % period - sampled;
        if (span > LONGEST_BLEND_TICKS || frame_car_jumped(from, to, car))
            break;
        if (span > 0)
            return (Blend){from, to, car, (float)((tick - sampled) / span)};
    }
    return (Blend){from, from, car, 0};
}

static float blend_value(const Blend *blend, int channel) {
    return lerpf(frame_value(blend->from, blend->car, channel),
                 frame_value(blend->to, blend->car, channel), blend->share);
}

static void view_pose(const Blend *blend, CarView *view) {
    view->position = (Vec3){blend_value(blend, CHANNEL_X), blend_value(blend, CHANNEL_Y),
                            blend_value(blend, CHANNEL_Z)};
    view->orientation = frame_orientation(blend->from, blend->car);
    if (blend->share > 0)
        view->orientation =
            quat_lerp(view->orientation, frame_orientation(blend->to, blend->car), blend->share);
    view->steer = blend_value(blend, CHANNEL_STEER);
    view->throttle = blend_value(blend, CHANNEL_THROTTLE);
    view->brake = blend_value(blend, CHANNEL_BRAKE);
    view->nitro = blend_value(blend, CHANNEL_NITRO);
}

static void view_running_gear(const Blend *blend, CarView *view) {
    view->rpm = blend_value(blend, CHANNEL_RPM);
    view->wheel_angle = blend_value(blend, CHANNEL_WHEEL_ANGLE) * DEGREE;
    for (int wheel = 0; wheel < WHEELS; wheel++)
        view->wheels[wheel] = (WheelView){
            .travel_m = blend_value(blend, CHANNEL_TRAVEL + wheel),
            .slip_ratio = blend_value(blend, CHANNEL_SLIP_RATIO + wheel),
            .slip_angle = blend_value(blend, CHANNEL_SLIP_ANGLE + wheel) * DEGREE,
            .surface = blend->from->cars[blend->car].values[CHANNEL_SURFACE + wheel],
        };
}

static void view_condition(const Frame *frame, int car, CarView *view) {
    const int32_t *values = frame->cars[car].values;
    view->gear = values[CHANNEL_GEAR];
    view->buttons = (unsigned)values[CHANNEL_BUTTONS];
    view->status = (unsigned)values[CHANNEL_STATUS];
    view->boosting = values[CHANNEL_BOOSTING];
    view->presence = (Presence)values[CHANNEL_PRESENCE];
    view->laps = values[CHANNEL_LAP];
    view->place = values[CHANNEL_PLACE];
}

/* Progress is sampled too seldom for a window to hold the next sample, so the speed carries it on.
 */
static float progress_at(const Frame *frame, int car, double tick, Vec3 velocity) {
    int32_t sampled = frame->tick - frame->tick % channels[CHANNEL_PROGRESS].period;
    float since_m = vec2_length(vec3_xy(velocity)) * (float)(tick - sampled) * TICK_S;
    return frame_value(frame, car, CHANNEL_PROGRESS) +
           (frame_has_status(frame, car, STATUS_WRONG_WAY) ? -since_m : since_m);
}

static double held_within(FrameWindow window, double tick) {
    return fmin(fmax(tick, window.frames[0]->tick), window.frames[window.count - 1]->tick);
}

void car_view_from_frames(FrameWindow window, int car, double tick, CarView *view) {
    tick = held_within(window, tick);
    int anchor = 0;
    while (anchor + 1 < window.count && window.frames[anchor + 1]->tick <= tick)
        anchor++;
    const Frame *frame = window.frames[anchor];
    Blend every_tick = blend_find(window, anchor, car, tick, 1);
    Blend slow = blend_find(window, anchor, car, tick, CHANNEL_SLOW_PERIOD);
    Motion motion = motion_from_frames(window, anchor, car, tick);
    view_pose(&every_tick, view);
    view_running_gear(&slow, view);
    view_condition(frame, car, view);
    view->velocity = motion.velocity;
    view->acceleration = motion.acceleration;
    view->progress_m = progress_at(frame, car, tick, motion.velocity);
}

void moment_from_frames(FrameWindow window, double tick, Moment *moment) {
    moment->time_s = race_time_s(held_within(window, tick));
    moment->car_count = window.frames[0]->car_count;
    for (int car = 0; car < moment->car_count; car++)
        car_view_from_frames(window, car, tick, &moment->cars[car]);
}

void car_view_from_race(const RaceCar *car, CarInput input, CarView *view) {
    const CarState *state = &car->state;
    *view = (CarView){
        .position = state->position,
        .orientation = state->orientation,
        .velocity = state->velocity,
        .steer = (float)input.steer / STEER_MAX,
        .throttle = (float)input.throttle / PEDAL_MAX,
        .brake = (float)input.brake / PEDAL_MAX,
        .wheel_angle = state->steer_angle,
        .rpm = state->rpm,
        .nitro = state->nitro,
        .gear = state->gear,
        .buttons = input.buttons,
        .status = car->progress.status,
        .boosting = state->flags & CAR_NITRO_BURNING,
        .presence = (Presence)input.presence,
        .laps = car->progress.laps,
    };
    for (int wheel = 0; wheel < WHEELS; wheel++)
        view->wheels[wheel] =
            (WheelView){state->travel_m[wheel], state->slip_ratio[wheel], state->slip_angle[wheel],
                        state->load_n[wheel] > 0 ? state->surface[wheel] : WHEEL_IN_AIR};
}
