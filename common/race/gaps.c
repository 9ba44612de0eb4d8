#include "common/race/gaps.h"

typedef struct GatePass {
    int64_t gate; /* counted on through all laps */
    int32_t time_ms;
} GatePass;

void gaps_add(Gaps *gaps, const RaceEvent *event) {
    if (event->kind != RACE_EVENT_SPLIT)
        return;
    int laps = event->index ? event->lap_number - 1 : event->lap_number;
    GatePass pass = {(int64_t)laps * gaps->gate_count + event->index, event->time_ms};
    int count = gaps->passes[event->car].count;
    const GatePass *last = count ? &gaps->passes[event->car].items[count - 1] : NULL;
    if (!last || (pass.gate > last->gate && pass.time_ms >= last->time_ms))
        *ARRAY_PUSH(gaps->passes[event->car]) = pass;
}

/* The car's last pass that is no later than `bound` in either respect, or NULL. */
static const GatePass *last_pass(const Gaps *gaps, int car, GatePass bound) {
    const GatePass *passes = gaps->passes[car].items;
    int low = 0, high = gaps->passes[car].count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (passes[middle].gate <= bound.gate && passes[middle].time_ms <= bound.time_ms)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? &passes[low - 1] : NULL;
}

/* `behind` is the latest pass of the car that is behind, and `ahead` that of `leader`. */
static Gap gap_to(const Gaps *gaps, int leader, const GatePass *ahead, const GatePass *behind,
                  int32_t time_ms) {
    Gap gap = {0};
    const GatePass *same = last_pass(gaps, leader, (GatePass){behind->gate, time_ms});
    if (same && same->gate == behind->gate)
        gap.time_ms = behind->time_ms - same->time_ms;
    /* A car that has stopped keeps falling behind: it has not reached the next gate yet. */
    const GatePass *next = last_pass(gaps, leader, (GatePass){behind->gate + 1, time_ms});
    if (next && next->gate > behind->gate)
        gap.time_ms = maxi(gap.time_ms, time_ms - next->time_ms);
    /* Likewise it is lapped if it was at that pass, or the leader is a lap past the next. */
    const GatePass *then = last_pass(gaps, leader, (GatePass){INT64_MAX, behind->time_ms});
    int laps_then = then ? (int)((then->gate - behind->gate) / gaps->gate_count) : 0;
    gap.laps = maxi(maxi(laps_then, 0), (int)((ahead->gate - behind->gate - 1) / gaps->gate_count));
    return gap;
}

Gap gaps_between(const Gaps *gaps, int car, int other, int32_t time_ms) {
    const GatePass *own = last_pass(gaps, car, (GatePass){INT64_MAX, time_ms});
    const GatePass *theirs = last_pass(gaps, other, (GatePass){INT64_MAX, time_ms});
    if (!own || !theirs)
        return (Gap){0};
    if (own->gate < theirs->gate || (own->gate == theirs->gate && own->time_ms >= theirs->time_ms))
        return gap_to(gaps, other, theirs, own, time_ms);
    Gap gap = gap_to(gaps, car, own, theirs, time_ms);
    return (Gap){-gap.time_ms, -gap.laps};
}

void gaps_free(Gaps *gaps) {
    for (int car = 0; car < LIMIT_CARS; car++)
        free(gaps->passes[car].items);
    *gaps = (Gaps){0};
}
