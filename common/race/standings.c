#include "common/race/standings.h"

static const Field standing_fields[] = {
    {FIELD(Standing, car, FIELD_INT), .max = LIMIT_CARS - 1},
    {FIELD(Standing, position, FIELD_INT), .min = 1, .max = LIMIT_CARS},
    {FIELD(Standing, laps, FIELD_INT), .max = RACE_MAX_COUNT},
    {FIELD(Standing, time_ms, FIELD_INT), .max = 2 * RACE_MAX_MS},
    {FIELD(Standing, best_lap_ms, FIELD_INT), .max = RACE_MAX_MS},
    {FIELD(Standing, penalty_ms, FIELD_INT), .max = RACE_MAX_MS},
    {FIELD(Standing, resets, FIELD_INT), .max = RACE_MAX_COUNT},
    {FIELD(Standing, finished, FIELD_BOOL)},
    {FIELD(Standing, retired, FIELD_BOOL)},
    {FIELD(Standing, distance_m, FIELD_FLOAT), .min = -1e9, .max = 1e9},
};
const Schema standing_schema = SCHEMA(Standing, standing_fields);

void standing_apply(Standing *standing, const RaceEvent *event) {
    switch (event->kind) {
    case RACE_EVENT_LAP:
        standing->laps = event->lap.number;
        standing->time_ms = event->time_ms + standing->penalty_ms;
        if (event->lap.fault == LAP_VALID &&
            (!standing->best_lap_ms || event->lap.time_ms < standing->best_lap_ms))
            standing->best_lap_ms = event->lap.time_ms;
        break;
    case RACE_EVENT_PENALTY: {
        int32_t added_ms = mini(event->duration_ms, RACE_MAX_MS - standing->penalty_ms);
        standing->penalty_ms += added_ms;
        standing->time_ms += added_ms;
        break;
    }
    case RACE_EVENT_RESET:
        standing->resets++;
        break;
    case RACE_EVENT_FINISH:
        standing->finished = true;
        break;
    case RACE_EVENT_RETIRE:
        standing->retired = true;
        break;
    default:
        break;
    }
}

bool standing_is_ahead(Session session, const Standing *a, const Standing *b) {
    if (session != SESSION_RACE && a->best_lap_ms != b->best_lap_ms)
        return !b->best_lap_ms || (a->best_lap_ms && a->best_lap_ms < b->best_lap_ms);
    if (a->retired != b->retired)
        return b->retired;
    /* Cars that took the flag on the same lap have come equally far, wherever they are now. */
    bool level = a->finished && b->finished && a->laps == b->laps;
    if (!level && a->distance_m != b->distance_m)
        return a->distance_m > b->distance_m;
    if (a->laps != b->laps)
        return a->laps > b->laps;
    if (a->time_ms != b->time_ms)
        return a->time_ms < b->time_ms;
    return a->car < b->car;
}

void standings_sort(Session session, Standing *standings, int count) {
    /* By insertion, because from one tick to the next they are all but in order. */
    for (int i = 1; i < count; i++) {
        for (int j = i; j > 0 && standing_is_ahead(session, &standings[j], &standings[j - 1]);
             j--) {
            Standing passed = standings[j - 1];
            standings[j - 1] = standings[j];
            standings[j] = passed;
        }
    }
    for (int i = 0; i < count; i++)
        standings[i].position = i + 1;
}
