/* The input datagram: what a driver's client sends each tick. An input bears the tick of the frame
 * that it makes. */
#pragma once

#include "common/base/bytes.h"
#include "common/sim/input.h"

enum {
    INPUTS_MAX = 64,   /* in one datagram, and the furthest that an input may be early */
    RACE_SERIALS = 16, /* datagrams carry a race's serial number modulo this */
    NO_TICK = -1,
    LAST_TICK = 1 << 23, /* beyond the longest race */
};

/* What the client has of the server's. */
typedef struct {
    int32_t newest; /* the tick of its newest frame */
    uint32_t held;  /* bit i: it has frame `newest` - i */
    /* The last tick at which it had its own car's exact state, or NO_TICK. Anything but `newest`
     * reports a mismatch. */
    int32_t verified;
} Receipt;

typedef struct {
    int serial;
    Receipt receipt;
    int32_t last_tick;           /* of the last input */
    int count;                   /* from 1 */
    CarInput inputs[INPUTS_MAX]; /* for consecutive ticks, oldest first */
} InputDatagram;

/* The part of `input` that is a driver's to give, brought into range. */
CarInput input_from_driver(CarInput input);

/* Appends the datagram. Its inputs have been through input_from_driver. */
void inputs_pack(const InputDatagram *datagram, Buffer *out);

/* Reads untrusted bytes; false unless they are exactly one datagram with all in range. */
bool inputs_unpack(Bytes bytes, InputDatagram *datagram);
