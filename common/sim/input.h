/* One car's input for one tick. With the race's set-up, inputs are all that can change a race. */
#pragma once

#include <stdint.h>

enum {
    TICK_HZ = 60,
    PEDAL_MAX = 63,
    STEER_MAX = 255,
};

#define TICK_S (1.0f / TICK_HZ)

/* Held buttons. Shifts and resets act on the tick of the press. */
typedef enum {
    BUTTON_HANDBRAKE = 1 << 0,
    BUTTON_NITRO = 1 << 1,
    BUTTON_SHIFT_UP = 1 << 2,
    BUTTON_SHIFT_DOWN = 1 << 3,
    BUTTON_RESET = 1 << 4,
    BUTTON_ALL = (1 << 5) - 1,
} Button;

typedef enum {
    ASSIST_ABS = 1 << 0,
    ASSIST_TRACTION = 1 << 1,
    ASSIST_STEERING = 1 << 2,
    ASSIST_GEARBOX = 1 << 3, /* automatic; holding the brake at rest selects reverse */
    ASSIST_ALL = (1 << 4) - 1,
} Assist;

/* Set by the server, never by a client. */
typedef enum {
    PRESENCE_DRIVING,
    PRESENCE_AWAY,    /* the link dropped: the car stops, and waits as a ghost */
    PRESENCE_RETIRED, /* for good */
} Presence;

/* Has no padding, so it can be compared and hashed as bytes. */
typedef struct {
    int16_t steer;           /* -STEER_MAX to STEER_MAX, left positive; the car limits its rate */
    uint8_t throttle, brake; /* 0 to PEDAL_MAX */
    uint8_t buttons;         /* Button bits */
    uint8_t assists;         /* Assist bits */
    uint8_t presence;        /* a Presence */
    uint8_t unused;          /* 0 */
} CarInput;
