/* What a race reports as it runs. Times count from the green light, and are interpolated inside
 * the tick. The same set-up and inputs give the same events in the same order. */
#pragma once

#include "common/base/limits.h"
#include "common/base/schema.h"
#include "common/base/vector.h"

enum {
    LAP_SECTORS = 3,
    /* Bounds on what is read from outside, beyond anything that a race can reach. */
    RACE_MAX_MS = 2 * LIMIT_RECORDING_S * 1000,
    RACE_MAX_COUNT = 10000000,
};

/* Why a lap does not count as a best lap. The first cause is kept, except that going off the
 * track may turn out to be a cut. */
typedef enum {
    LAP_VALID,
    LAP_OFF_TRACK,
    LAP_CUT,
    LAP_MISSED_CHECKPOINT,
    LAP_RESET,
    LAP_FAULT_COUNT,
} LapFault;

/* "off track" and so on; NULL for a valid lap. */
const char *lap_fault_reason(LapFault fault);

typedef struct {
    int car;
    int number;      /* from 1. The first lap starts on the grid, at the green light. */
    int32_t time_ms; /* the sum of the sectors; penalties are not in it */
    int32_t sectors_ms[LAP_SECTORS];
    LapFault fault;
} Lap;

/* The comments name the members of RaceEvent that each kind fills, beyond the first three. */
typedef enum {
    RACE_EVENT_SPLIT,             /* `lap_number`, `index` (the gate; 0, the line, ends the lap),
                                     `duration_ms` (since the lap began) */
    RACE_EVENT_SECTOR,            /* `lap_number`, `index` (from 0), `duration_ms` */
    RACE_EVENT_LAP,               /* `lap` */
    RACE_EVENT_VOID,              /* `lap_number`, `fault`: this lap has just stopped being valid */
    RACE_EVENT_PENALTY,           /* `duration_ms`: time gained by a cut, added to the race time */
    RACE_EVENT_WRONG_WAY,         /* nothing more */
    RACE_EVENT_MISSED_CHECKPOINT, /* `index` (the gate) */
    RACE_EVENT_CONTACT,           /* `other` (-1 for scenery), `position`, `speed_mps` (closing) */
    RACE_EVENT_RESET,             /* nothing more */
    RACE_EVENT_FINISH,            /* nothing more */
    RACE_EVENT_RETIRE,            /* nothing more */
    RACE_EVENT_KIND_COUNT,
} RaceEventKind;

/* Has no padding, and unused members are zero, so events can be compared as bytes. */
typedef struct {
    RaceEventKind kind;
    int car;
    int32_t time_ms;
    int lap_number;
    int index;
    int32_t duration_ms;
    LapFault fault;
    int other;
    Vec3 position;
    float speed_mps;
    Lap lap;
} RaceEvent;

extern const Schema race_event_schema;

/* Whether an unpacked event names only cars and gates that its race has. */
bool race_event_is_valid(const RaceEvent *event, int car_count, int gate_count);
