/* One driver's inputs at the server. Each bears its tick and each tick takes one, so nothing that a
 * client sends, early, late, twice or in a flood, can give its car more than one step a tick. */
#pragma once

#include "common/net/inputs.h"

/* All zero is empty. */
typedef struct {
    struct {
        int32_t tick;
        CarInput input;
    } slots[2 * INPUTS_MAX]; /* from as late as is of interest to as early as is allowed */
    int32_t newest_tick;     /* 0 until there is an input */
    CarInput standing;       /* the newest of those whose tick has come */
    int32_t standing_tick;
    uint8_t late_presses; /* buttons whose press came after its tick */
} InputQueue;

/* Keeps what is new in the datagram, when the race is at `race_tick`. The first input to arrive
 * for a tick stands. */
void input_queue_add(InputQueue *queue, const InputDatagram *datagram, int32_t race_tick);

/* What the driver gave for `tick`, or NULL. */
const CarInput *input_queue_find(const InputQueue *queue, int32_t tick);

/* The input to apply for `tick`. A missing one is stood in for by the last that the driver gave,
 * and after half a second by hands and feet off the controls. */
CarInput input_queue_take(InputQueue *queue, int32_t tick);
