#include "common/frame/channel.h"

#include "common/race/progress.h"
#include "common/sim/world.h"

enum { SLOW = CHANNEL_SLOW_PERIOD, WORLD = 25000000 /* 100 km */, TURN = 3600 };

// clang-format off
#define POSITION(name) {name, "m", 0.004f, 1, PREDICT_QUADRATIC, 0, -WORLD, WORLD}
#define ANGLE(name, predictor) {name, "deg", 0.1f, 1, predictor, TURN, -TURN / 2, TURN / 2 - 1}
#define EXACT(name, period, min, max) {name, "", 1, period, PREDICT_HOLD, 0, min, max, true}
#define WHEELS(first, name, ...) \
    [first] = {name "_fl", __VA_ARGS__}, {name "_fr", __VA_ARGS__}, \
    {name "_rl", __VA_ARGS__}, {name "_rr", __VA_ARGS__}

const Channel channels[CHANNEL_COUNT] = {
    [CHANNEL_X] = POSITION("x"),
    [CHANNEL_Y] = POSITION("y"),
    [CHANNEL_Z] = POSITION("z"),
    [CHANNEL_YAW] = ANGLE("yaw", PREDICT_LINEAR),
    [CHANNEL_PITCH] = ANGLE("pitch", PREDICT_HOLD),
    [CHANNEL_ROLL] = ANGLE("roll", PREDICT_HOLD),
    [CHANNEL_STEER] = {"steer", "", 1.0f / STEER_MAX, 1, PREDICT_HOLD, 0, -STEER_MAX, STEER_MAX},
    [CHANNEL_THROTTLE] = {"throttle", "", 1.0f / PEDAL_MAX, 1, PREDICT_HOLD, 0, 0, PEDAL_MAX},
    [CHANNEL_BRAKE] = {"brake", "", 1.0f / PEDAL_MAX, 1, PREDICT_HOLD, 0, 0, PEDAL_MAX},
    [CHANNEL_BUTTONS] = EXACT("buttons", 1, 0, BUTTON_ALL),
    [CHANNEL_ASSISTS] = EXACT("assists", 1, 0, ASSIST_ALL),
    [CHANNEL_PRESENCE] = EXACT("presence", 1, 0, PRESENCE_RETIRED),
    [CHANNEL_GEAR] = EXACT("gear", 1, -1, 15),
    [CHANNEL_NITRO] = {"nitro", "", 0.01f, 1, PREDICT_HOLD, 0, 0, 100},
    [CHANNEL_SLIPSTREAM] = EXACT("slipstream", 1, 0, SLIPSTREAM_MAX),
    [CHANNEL_STATUS] = EXACT("status", 1, 0, STATUS_ALL),
    [CHANNEL_BOOSTING] = EXACT("boosting", 1, 0, 1),
    [CHANNEL_RESETS] = EXACT("resets", 1, 0, INT16_MAX),
    [CHANNEL_LAP] = EXACT("laps", 1, 0, INT16_MAX),
    [CHANNEL_PLACE] = EXACT("place", 1, 1, LIMIT_CARS),
    [CHANNEL_RPM] = {"rpm", "rpm", 50, SLOW, PREDICT_HOLD, 0, 0, 1000},
    [CHANNEL_WHEEL_ANGLE] = {"wheel_angle", "deg", 0.25f, SLOW, PREDICT_HOLD, 0, -360, 360},
    WHEELS(CHANNEL_TRAVEL, "travel", "m", 0.004f, SLOW, PREDICT_HOLD, 0, -500, 500),
    WHEELS(CHANNEL_SLIP_RATIO, "slip_ratio", "", 0.01f, SLOW, PREDICT_HOLD, 0, -200, 200),
    WHEELS(CHANNEL_SLIP_ANGLE, "slip_angle", "deg", 0.5f, SLOW, PREDICT_HOLD, 0, -180, 180),
    WHEELS(CHANNEL_SURFACE, "surface", "", 1, SLOW, PREDICT_HOLD, 0, WHEEL_IN_AIR, 15, true),
    [CHANNEL_PROGRESS] = {"progress", "m", 1, 5 * SLOW, PREDICT_LINEAR, 0, -WORLD, WORLD},
};
// clang-format on
