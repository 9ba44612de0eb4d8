/* The classification. It follows from a race's events and how far each car has come, so a viewer
 * or a reader of a recording that was cut off can work it out just as the race does. */
#pragma once

#include "common/race/event.h"
#include "common/race/setup.h"

typedef struct {
    int car;
    int position;        /* from 1 */
    int laps;            /* completed */
    int32_t time_ms;     /* when the last of them ended, plus `penalty_ms` */
    int32_t best_lap_ms; /* of the valid laps; 0 while there is none */
    int32_t penalty_ms;
    int resets;
    bool finished, retired;
    double distance_m; /* from the line on the first lap; negative on the grid */
} Standing;

extern const Schema standing_schema;

/* Counts an event of this standing's car. Start from {.car = car}. Only `position` and
 * `distance_m` do not follow from events. */
void standing_apply(Standing *standing, const RaceEvent *event);

/* Whether `a` is classified before `b`. */
bool standing_is_ahead(Session session, const Standing *a, const Standing *b);

/* Puts them in order and numbers their positions. */
void standings_sort(Session session, Standing *standings, int count);
