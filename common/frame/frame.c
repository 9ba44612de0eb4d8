#include "common/frame/frame.h"

#include <string.h>

/* `value` is in the channel's unit. A car's state is bounded, so the count always fits. */
static inline void set_value(CarFrame *car, int id, float value) {
    const Channel *channel = &channels[id];
    car->values[id] = channel_limit(channel, round_to_int(value / channel->resolution));
}

static inline void set_count(CarFrame *car, int id, int64_t count) {
    car->values[id] = channel_limit(&channels[id], count);
}

static void capture_pose(const CarState *state, CarFrame *car) {
    Vec3 angles = vec3_scale(quat_to_euler(state->orientation), 1 / DEGREE);
    set_value(car, CHANNEL_X, state->position.x);
    set_value(car, CHANNEL_Y, state->position.y);
    set_value(car, CHANNEL_Z, state->position.z);
    set_value(car, CHANNEL_YAW, angles.z);
    set_value(car, CHANNEL_PITCH, angles.y);
    set_value(car, CHANNEL_ROLL, angles.x);
}

static void capture_input(const CarInput *input, CarFrame *car) {
    set_count(car, CHANNEL_STEER, input->steer);
    set_count(car, CHANNEL_THROTTLE, input->throttle);
    set_count(car, CHANNEL_BRAKE, input->brake);
    set_count(car, CHANNEL_BUTTONS, input->buttons);
    set_count(car, CHANNEL_ASSISTS, input->assists);
    set_count(car, CHANNEL_PRESENCE, input->presence);
}

static void capture_condition(const Race *race, int index, CarFrame *car) {
    const RaceCar *source = &race->cars[index];
    set_count(car, CHANNEL_GEAR, source->state.gear);
    set_value(car, CHANNEL_NITRO, source->state.nitro);
    set_count(car, CHANNEL_SLIPSTREAM, race->slipstreams[index]);
    set_count(car, CHANNEL_STATUS, source->progress.status);
    set_count(car, CHANNEL_BOOSTING, (source->state.flags & CAR_NITRO_BURNING) != 0);
    /* Counted here because the standings stop at the flag, and resets do not. */
    set_count(car, CHANNEL_RESETS,
              car->values[CHANNEL_RESETS] + ((source->progress.status & STATUS_RESET) != 0));
    set_count(car, CHANNEL_LAP, source->progress.laps);
    set_count(car, CHANNEL_PLACE, race->standings[index].position);
}

static void capture_running_gear(const CarState *state, CarFrame *car) {
    set_value(car, CHANNEL_RPM, state->rpm);
    set_value(car, CHANNEL_WHEEL_ANGLE, state->steer_angle / DEGREE);
    for (int wheel = 0; wheel < WHEELS; wheel++) {
        set_value(car, CHANNEL_TRAVEL + wheel, state->travel_m[wheel]);
        set_value(car, CHANNEL_SLIP_RATIO + wheel, state->slip_ratio[wheel]);
        set_value(car, CHANNEL_SLIP_ANGLE + wheel, state->slip_angle[wheel] / DEGREE);
        set_count(car, CHANNEL_SURFACE + wheel,
                  state->load_n[wheel] > 0 ? state->surface[wheel] : WHEEL_IN_AIR);
    }
}

void frame_capture(const Race *race, Frame *frame) {
    bool running_gear_due = channel_is_due(&channels[CHANNEL_RPM], race->tick);
    bool progress_due = channel_is_due(&channels[CHANNEL_PROGRESS], race->tick);
    float lap_m = race->setup->track->length_m;
    frame->tick = race->tick;
    frame->car_count = race->car_count;
    for (int i = 0; i < race->car_count; i++) {
        const RaceCar *source = &race->cars[i];
        CarFrame *car = &frame->cars[i];
        capture_pose(&source->state, car);
        capture_input(&race->inputs[i], car);
        capture_condition(race, i, car);
        if (running_gear_due)
            capture_running_gear(&source->state, car);
        if (progress_due)
            set_value(car, CHANNEL_PROGRESS,
                      (float)source->progress.laps * lap_m + source->progress.lap_distance_m);
    }
}

void frame_copy(Frame *to, const Frame *from) {
    memcpy(to, from, offsetof(Frame, cars) + (size_t)from->car_count * sizeof(CarFrame));
}

CarInput frame_input(const Frame *frame, int car) {
    const int32_t *values = frame->cars[car].values;
    return (CarInput){
        .steer = (int16_t)values[CHANNEL_STEER],
        .throttle = (uint8_t)values[CHANNEL_THROTTLE],
        .brake = (uint8_t)values[CHANNEL_BRAKE],
        .buttons = (uint8_t)values[CHANNEL_BUTTONS],
        .assists = (uint8_t)values[CHANNEL_ASSISTS],
        .presence = (uint8_t)values[CHANNEL_PRESENCE],
    };
}

Quat frame_orientation(const Frame *frame, int car) {
    Vec3 degrees = {frame_value(frame, car, CHANNEL_ROLL), frame_value(frame, car, CHANNEL_PITCH),
                    frame_value(frame, car, CHANNEL_YAW)};
    return quat_from_euler(vec3_scale(degrees, DEGREE));
}
