#include "client/view/timing.h"

#include <stdio.h>
#include <string.h>

#include "common/base/text.h"

Timing timing_create(const RaceSetup *setup) {
    return (Timing){.gaps.gate_count = setup->track->gate_count};
}

void timing_free(Timing *timing) {
    gaps_free(&timing->gaps);
    for (int car = 0; car < LIMIT_CARS; car++)
        free(timing->events[car].items);
}

void timing_update(Timing *timing, const Recording *recording) {
    int count;
    const RaceEvent *events = recording_events(recording, &count);
    for (; timing->taken < count; timing->taken++) {
        const RaceEvent *event = &events[timing->taken];
        gaps_add(&timing->gaps, event);
        if (event->kind != RACE_EVENT_CONTACT)
            *ARRAY_PUSH(timing->events[event->car]) = *event;
    }
}

static const RaceEvent *better_lap(const RaceEvent *best, const RaceEvent *lap) {
    bool better = lap->lap.fault == LAP_VALID && (!best || lap->lap.time_ms < best->lap.time_ms);
    return better ? lap : best;
}

static const RaceEvent *find_best_split(const RaceEvent *events, const RaceEvent *split) {
    const RaceEvent *best = NULL;
    for (const RaceEvent *event = events; event < split; event++)
        if (event->kind == RACE_EVENT_LAP && event->lap.number < split->lap_number)
            best = better_lap(best, event);
    for (const RaceEvent *event = events; best && event < split; event++)
        if (event->kind == RACE_EVENT_SPLIT && event->lap_number == best->lap.number &&
            event->index == split->index)
            return event;
    return NULL;
}

CarTiming timing_of_car(const Timing *timing, int car, int32_t time_ms) {
    CarTiming result = {0};
    const RaceEvent *events = timing->events[car].items;
    for (int i = 0; i < timing->events[car].count && events[i].time_ms <= time_ms; i++) {
        const RaceEvent *event = &events[i];
        if (event->kind == RACE_EVENT_LAP) {
            result.lap_start_ms = event->time_ms;
            result.last_lap = event;
            result.best_lap = better_lap(result.best_lap, event);
        } else if (event->kind == RACE_EVENT_SPLIT) {
            result.split = event;
        } else if (event->kind == RACE_EVENT_VOID || event->kind == RACE_EVENT_PENALTY) {
            result.verdict = event;
        } else if (event->kind == RACE_EVENT_FINISH) {
            result.finish = event;
        }
    }
    if (result.split)
        result.best_split = find_best_split(events, result.split);
    return result;
}

TimeText timing_format_delta(int32_t delta_ms) {
    TimeText out;
    const char *sign = delta_ms < 0 ? "−" : "+";
    int32_t size_ms = abs(maxi(delta_ms, -INT32_MAX));
    if (size_ms < 60000)
        snprintf(out.text, sizeof out.text, "%s%d.%03d", sign, size_ms / 1000, size_ms % 1000);
    else
        snprintf(out.text, sizeof out.text, "%s%s", sign, text_time(size_ms).text);
    return out;
}

TimeText timing_format_gap(Gap gap) {
    TimeText out = {""};
    if (gap.laps) {
        snprintf(out.text, sizeof out.text, "%s%d lap%s", gap.laps < 0 ? "−" : "+", abs(gap.laps),
                 abs(gap.laps) > 1 ? "s" : "");
    } else if (gap.time_ms) {
        out = timing_format_delta(gap.time_ms);
        out.text[strlen(out.text) - 2] = '\0';
    }
    return out;
}
