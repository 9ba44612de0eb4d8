/* The channel table: everything that a frame says about a car, described once. It drives the
 * snapshot and recording codecs, interpolation, exports and charts. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Each wheel channel is the first of four: front left, front right, rear left, rear right. */
typedef enum {
    CHANNEL_X, /* of the model's origin */
    CHANNEL_Y,
    CHANNEL_Z,
    CHANNEL_YAW, /* as quat_from_euler takes them */
    CHANNEL_PITCH,
    CHANNEL_ROLL,
    CHANNEL_STEER, /* these six are the exact CarInput */
    CHANNEL_THROTTLE,
    CHANNEL_BRAKE,
    CHANNEL_BUTTONS,
    CHANNEL_ASSISTS,
    CHANNEL_PRESENCE,
    CHANNEL_GEAR, /* -1 is reverse, 0 neutral */
    CHANNEL_NITRO,
    CHANNEL_SLIPSTREAM, /* exactly as the simulation takes it */
    CHANNEL_STATUS,     /* Status bits */
    CHANNEL_BOOSTING,   /* 1 while nitro burns */
    CHANNEL_RESETS,     /* so far; it tells any two frames whether the car jumped between them */
    CHANNEL_LAP,        /* laps completed */
    CHANNEL_PLACE,      /* from 1 */
    CHANNEL_RPM,
    CHANNEL_WHEEL_ANGLE, /* of the front wheels, left positive */
    CHANNEL_TRAVEL,      /* suspension compression */
    CHANNEL_SLIP_RATIO = CHANNEL_TRAVEL + 4,
    CHANNEL_SLIP_ANGLE = CHANNEL_SLIP_RATIO + 4,
    CHANNEL_SURFACE = CHANNEL_SLIP_ANGLE + 4, /* a Surface, or WHEEL_IN_AIR */
    CHANNEL_PROGRESS = CHANNEL_SURFACE + 4,   /* along the track since the start line, all laps */
    CHANNEL_COUNT,
} ChannelId;

enum {
    WHEEL_IN_AIR = -1,
    CHANNEL_SLOW_PERIOD = 3, /* of the channels from CHANNEL_RPM on; progress is slower still */
};

/* The degree of the polynomial through earlier values that best guesses the next. */
typedef enum { PREDICT_HOLD, PREDICT_LINEAR, PREDICT_QUADRATIC } Predictor;

enum { PREDICTOR_POINTS = PREDICT_QUADRATIC + 1 };

typedef struct {
    const char *name; /* its identity in a recording */
    const char *unit;
    float resolution; /* one count, in `unit` */
    int period;       /* it is sampled at ticks that are multiples of this, and held between */
    Predictor predictor;
    int32_t wrap;     /* counts in a full turn, for an angle; otherwise 0 */
    int32_t min, max; /* in counts */
    bool discrete;    /* never blended between frames */
} Channel;

extern const Channel channels[CHANNEL_COUNT];

static inline bool channel_is_due(const Channel *channel, int32_t tick) {
    return tick % channel->period == 0;
}

/* `value` brought into the channel's range: an angle goes round, anything else stops at the end.
 * Codecs pass whatever they decode through this. */
static inline int32_t channel_limit(const Channel *channel, int64_t value) {
    if (value >= channel->min && value <= channel->max)
        return (int32_t)value;
    if (!channel->wrap)
        return value < channel->min ? channel->min : channel->max;
    int32_t turned = (int32_t)((value - channel->min) % channel->wrap);
    return channel->min + turned + (turned < 0 ? channel->wrap : 0);
}

/* a - b, the short way round for an angle. Both are in range. */
static inline int32_t channel_difference(const Channel *channel, int32_t a, int32_t b) {
    return channel->wrap ? channel_limit(channel, a - b) : a - b;
}

/* Guesses the value `ahead` ticks after past[0] from `known` values (0 to PREDICTOR_POINTS), newest
 * first and `spacing` ticks apart, using no more of them than the channel's predictor wants. This
 * is Newton's backward formula, p + d1 a/s + d2 a(a + s)/2s^2, with halves rounded away from p. The
 * result is in range. `ahead` and `spacing` are from 1 to 1,000. */
static inline int32_t channel_predict(const Channel *channel, const int32_t *past, int known,
                                      int spacing, int ahead) {
    if (known == 0)
        return channel_limit(channel, 0);
    if (known == 1 || channel->predictor == PREDICT_HOLD)
        return past[0];
    int64_t slope = channel_difference(channel, past[0], past[1]), bend = 0;
    if (known > 2 && channel->predictor == PREDICT_QUADRATIC)
        bend = slope - channel_difference(channel, past[1], past[2]);
    int64_t half = (int64_t)spacing * spacing;
    int64_t change = ahead * (2 * slope * spacing + bend * (ahead + spacing));
    return channel_limit(channel, past[0] + (change + (change < 0 ? -half : half)) / (2 * half));
}
