#include "client/telemetry/laps.h"

static void keep_best(int32_t *best_ms, int32_t time_ms) {
    if (*best_ms == 0 || time_ms < *best_ms)
        *best_ms = time_ms;
}

static void summarise(LapSummary *summary, const Lap *lap) {
    keep_best(&summary->best_ms, lap->time_ms);
    summary->ideal_ms = 0;
    for (int sector = 0; sector < LAP_SECTORS; sector++) {
        keep_best(&summary->best_sectors_ms[sector], lap->sectors_ms[sector]);
        summary->ideal_ms += summary->best_sectors_ms[sector];
    }
    if (lap->number == 1)
        return;
    /* Welford's running mean and sum of squares. */
    int before = summary->flying_laps++;
    double squares = summary->deviation_ms * summary->deviation_ms * maxi(before - 1, 0);
    double step = lap->time_ms - summary->mean_ms;
    summary->mean_ms += step / summary->flying_laps;
    squares += step * (lap->time_ms - summary->mean_ms);
    summary->deviation_ms = before ? sqrt(squares / before) : 0;
}

/* Laps that end in one tick need not be reported in the order of their times. */
static void add_lap(LapTable *table, const RaceEvent *event) {
    while (table->finishers.count <= event->lap.number)
        ARRAY_PUSH(table->finishers);
    TimedLap *added = ARRAY_PUSH(table->laps);
    *added = (TimedLap){event->lap, event->time_ms - event->lap.time_ms,
                        ++table->finishers.items[event->lap.number]};
    for (int steps = 0; steps < LIMIT_CARS && added > table->laps.items; steps++, added--) {
        TimedLap earlier = added[-1];
        if (earlier.start_ms + earlier.lap.time_ms <= event->time_ms)
            break;
        if (earlier.lap.number == added->lap.number) {
            earlier.place++;
            added->place--;
        }
        added[-1] = *added;
        *added = earlier;
    }
    if (event->lap.fault == LAP_VALID) {
        summarise(&table->drivers[event->car], &event->lap);
        summarise(&table->overall, &event->lap);
    }
}

void lap_table_update(LapTable *table, const Recording *recording) {
    int count;
    const RaceEvent *events = recording_events(recording, &count);
    for (; table->events_seen < count; table->events_seen++)
        if (events[table->events_seen].kind == RACE_EVENT_LAP)
            add_lap(table, &events[table->events_seen]);
}

void lap_table_free(LapTable *table) {
    free(table->laps.items);
    free(table->finishers.items);
    *table = (LapTable){0};
}

const TimedLap *lap_table_find(const LapTable *table, int car, int number) {
    for (int i = 0; i < table->laps.count; i++) {
        const Lap *lap = &table->laps.items[i].lap;
        bool best = lap->fault == LAP_VALID && lap->time_ms == table->drivers[car].best_ms;
        if (lap->car == car && (number == BEST_LAP ? best : lap->number == number))
            return &table->laps.items[i];
    }
    return NULL;
}
