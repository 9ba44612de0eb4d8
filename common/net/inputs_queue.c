#include "common/net/inputs_queue.h"

#include "common/base/memory.h"

enum {
    HOLD_TICKS = TICK_HZ / 2,
    PRESS_BUTTONS = BUTTON_SHIFT_UP | BUTTON_SHIFT_DOWN | BUTTON_RESET,
};

const CarInput *input_queue_find(const InputQueue *queue, int32_t tick) {
    int slot = tick % COUNT_OF(queue->slots);
    return tick > 0 && queue->slots[slot].tick == tick ? &queue->slots[slot].input : NULL;
}

static void stand(InputQueue *queue, int32_t tick, CarInput input) {
    queue->standing = input;
    queue->standing_tick = tick;
}

void input_queue_add(InputQueue *queue, const InputDatagram *datagram, int32_t race_tick) {
    for (int i = 0; i < datagram->count; i++) {
        int32_t tick = datagram->last_tick - (datagram->count - 1 - i);
        CarInput input = datagram->inputs[i];
        if (tick <= race_tick - INPUTS_MAX || tick > race_tick + INPUTS_MAX ||
            input_queue_find(queue, tick))
            continue;
        int slot = tick % COUNT_OF(queue->slots);
        queue->slots[slot].tick = tick;
        queue->slots[slot].input = input;
        if (tick > queue->newest_tick)
            queue->newest_tick = tick;
        if (tick <= race_tick && tick > queue->standing_tick) {
            /* A gear change is better late than never. */
            queue->late_presses |= input.buttons & ~queue->standing.buttons & PRESS_BUTTONS;
            stand(queue, tick, input);
        }
    }
}

CarInput input_queue_take(InputQueue *queue, int32_t tick) {
    const CarInput *given = input_queue_find(queue, tick);
    if (given)
        stand(queue, tick, *given);
    CarInput input = queue->standing;
    if (tick - queue->standing_tick > HOLD_TICKS)
        input = (CarInput){.assists = input.assists};
    input.buttons |= queue->late_presses;
    queue->late_presses = 0;
    return input;
}
