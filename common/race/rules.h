/* The rules as they apply to one car: gates, laps, track limits, resets and presence. They read
 * nothing of any other car, so a client can predict them. */
#pragma once

#include "common/race/race.h"
#include "common/race/shortcut.h"

enum { RULES_EVENTS_PER_CAR = 16 }; /* more than one tick can give */

/* One car during one step. */
typedef struct {
    const RaceSetup *setup;
    const Par *par;
    int index;
    RaceCar *car;
    int32_t tick;      /* before the step */
    RaceEvent *events; /* appended to, at `event_count` */
    int *event_count;
} Ruling;

/* The car on its grid slot. */
RaceCar rules_start(const RaceSetup *setup, int index);

/* Before the car moves: acts on the driver's presence, and on the reset button. */
void rules_before_move(const Ruling *ruling, CarInput input);

/* After it has moved. */
void rules_after_move(const Ruling *ruling);

/* Gives the car the flag, as it ends a lap at `time_ms`. */
void rules_finish(const Ruling *ruling, int32_t time_ms);

/* Adds an event of this car at the end of the step, for the caller to fill in. */
RaceEvent *rules_announce(const Ruling *ruling, RaceEventKind kind);

/* The distance in all laps that counts: none of it beyond a gate that the car has yet to pass. */
double rules_distance_m(const Track *track, const Progress *progress);
