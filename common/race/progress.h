/* One car's progress round the track: what the rules remember of it from tick to tick. */
#pragma once

#include "common/race/event.h"
#include "common/track/track.h"

typedef enum {
    STATUS_GHOST = 1 << 0, /* passes through other cars */
    STATUS_FINISHED = 1 << 1,
    STATUS_RETIRED = 1 << 2,
    STATUS_AWAY = 1 << 3,
    STATUS_WRONG_WAY = 1 << 4,
    STATUS_MISSED_CHECKPOINT = 1 << 5, /* until it goes back, or is reset */
    STATUS_OFF_TRACK = 1 << 6,         /* with all four wheels */
    STATUS_LAP_VOID = 1 << 7,
    STATUS_RESET = 1 << 8, /* put back on the road by this step: do not interpolate to here */
    STATUS_ALL = (1 << 9) - 1,
} Status;

/* A trip off the road, judged once the car is back. */
typedef struct {
    int32_t ticks;    /* since it left; 0 when there is no such trip */
    float from_m;     /* the lap distance at which it left */
    float speed_mps;  /* at which it left */
    float shortcut_m; /* of lap distance gained without driving it */
    float back_m;     /* driven since it was last off the road */
} Excursion;

/* Plain data with no padding. */
typedef struct {
    TrackPlace place;
    /* Along the lap being driven. It does not wrap, so it is negative behind the line. */
    float lap_distance_m;
    int32_t laps;      /* completed */
    int32_t next_gate; /* the only one that counts now, from 1; the gate count means the line */
    int32_t lap_start_ms;
    int32_t sector_ends_ms[LAP_SECTORS - 1]; /* race times */
    int32_t fault;                           /* a LapFault, for this lap */
    uint32_t status;                         /* Status bits */
    int32_t ghost_ticks;                     /* until it may turn solid again */
    uint32_t reset_held;                     /* whether the last input had BUTTON_RESET */
    Excursion excursion;
} Progress;
