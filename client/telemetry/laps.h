/* A recording's laps, and what they add up to for each driver. */
#pragma once

#include "common/replay/reader.h"

typedef struct {
    Lap lap;
    int32_t start_ms; /* race time */
    int place;        /* among those who completed that many laps, from 1 */
} TimedLap;

/* Only valid laps count. A time is 0 while there is none. */
typedef struct {
    int32_t best_ms;
    int32_t best_sectors_ms[LAP_SECTORS];
    int32_t ideal_ms; /* the sum of the best sectors */
    /* Consistency: the standard deviation of the laps after the first, which starts from rest. It
     * means something from two of them up. */
    int flying_laps;
    double mean_ms, deviation_ms;
} LapSummary;

/* Start from all zero. */
typedef struct {
    ARRAY(TimedLap) laps; /* in the order in which they ended */
    LapSummary drivers[LIMIT_CARS];
    LapSummary overall;
    ARRAY(int) finishers; /* by lap number: how many have completed it */
    int events_seen;
} LapTable;

/* Takes in the laps that the recording has gained since the last call. */
void lap_table_update(LapTable *table, const Recording *recording);
void lap_table_free(LapTable *table);

enum { BEST_LAP = 0 };

/* A car's lap by its number, or its BEST_LAP: the fastest valid one. NULL if there is none. */
const TimedLap *lap_table_find(const LapTable *table, int car, int number);
