/* The timing screen's memory: a recording's events sorted by car, to answer for any race time what
 * a driver's lap, splits and gaps were. */
#pragma once

#include "common/base/text.h"
#include "common/race/gaps.h"
#include "common/replay/reader.h"

typedef struct {
    Gaps gaps;
    ARRAY(RaceEvent) events[LIMIT_CARS];
    int taken; /* of the recording's events */
} Timing;

Timing timing_create(const RaceSetup *setup);
void timing_free(Timing *timing);

/* Takes in the events that have been added since the last call. */
void timing_update(Timing *timing, const Recording *recording);

/* Pointers are NULL while there has been no such event, and last until the next update. */
typedef struct {
    int32_t lap_start_ms;
    const RaceEvent *last_lap, *best_lap;
    const RaceEvent *split;      /* the latest checkpoint, which may be the line */
    const RaceEvent *best_split; /* the same checkpoint on the best lap before that one */
    const RaceEvent *verdict;    /* the latest penalty or voided lap */
    const RaceEvent *finish;
} CarTiming;

CarTiming timing_of_car(const Timing *timing, int car, int32_t time_ms);

/* "+0.412", "-1:03.000" */
TimeText timing_format_delta(int32_t delta_ms);
/* The same to a tenth, or "+2 laps"; empty while it is unknown. */
TimeText timing_format_gap(Gap gap);
