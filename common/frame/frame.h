/* A frame: every car at one tick, in the integer counts of the channel table. Frame t is the race
 * after t steps, together with the inputs of the last of them. */
#pragma once

#include "common/base/limits.h"
#include "common/base/vector.h"
#include "common/frame/channel.h"
#include "common/race/race.h"
#include "common/sim/input.h"

typedef struct {
    int32_t values[CHANNEL_COUNT]; /* each within its channel's range */
} CarFrame;

typedef struct {
    int32_t tick;
    int car_count;
    CarFrame cars[LIMIT_CARS];
} Frame;

/* Brings `frame` up to the race's tick. Pass the same frame after every step, starting from one
 * that is all zero: channels that are not due keep the values that it holds. */
void frame_capture(const Race *race, Frame *frame);

/* Copies only the cars in use. */
void frame_copy(Frame *to, const Frame *from);

/* The input that the car had on the step that made this frame. */
CarInput frame_input(const Frame *frame, int car);

/* A channel in its unit. */
static inline float frame_value(const Frame *frame, int car, ChannelId channel) {
    return (float)frame->cars[car].values[channel] * channels[channel].resolution;
}

static inline Vec3 frame_position(const Frame *frame, int car) {
    return (Vec3){frame_value(frame, car, CHANNEL_X), frame_value(frame, car, CHANNEL_Y),
                  frame_value(frame, car, CHANNEL_Z)};
}

Quat frame_orientation(const Frame *frame, int car);

/* Whether any of the Status bits is set. */
static inline bool frame_has_status(const Frame *frame, int car, unsigned status) {
    return ((unsigned)frame->cars[car].values[CHANNEL_STATUS] & status) != 0;
}

/* Whether the car was put back on the track between two frames. */
static inline bool frame_car_jumped(const Frame *a, const Frame *b, int car) {
    return a->cars[car].values[CHANNEL_RESETS] != b->cars[car].values[CHANNEL_RESETS];
}
