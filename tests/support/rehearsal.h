/* A race staged by hand: cars are put where a test wants them, or carried along the track at a set
 * speed, while the real step applies the rules. Every event is kept. */
#pragma once

#include "tests/support/bot_race.h"

typedef struct {
    BotRace *bots;
    Race *race;
    const Track *track;
    CarInput inputs[LIMIT_CARS];
    bool driven[LIMIT_CARS]; /* by its bot, rather than by `inputs` */
    ARRAY(RaceEvent) events;
} Rehearsal;

typedef struct {
    float distance_m, offset_m;
    float angle; /* radians left of the road's direction */
    float speed_mps;
} Pose;

/* Stepped to the green light, with nobody driving. */
Rehearsal rehearsal_create(BotRaceOptions options);
void rehearsal_free(Rehearsal *rehearsal);

void rehearsal_step(Rehearsal *rehearsal, int ticks);

/* Moves the car, and leaves the rules to notice at the next step. They follow only short moves. */
void rehearsal_move(Rehearsal *rehearsal, int car, Pose pose);

/* Puts the car anywhere on its first lap, as if it had driven there. */
void rehearsal_put(Rehearsal *rehearsal, int car, Pose pose);

/* Carries the car from where it is by `distance_m`, backwards if that is negative, at an offset. */
void rehearsal_carry(Rehearsal *rehearsal, int car, float distance_m, float offset_m,
                     float speed_mps);

int rehearsal_count(const Rehearsal *rehearsal, int car, RaceEventKind kind);
/* Fails the test if there is none. */
RaceEvent rehearsal_last(const Rehearsal *rehearsal, int car, RaceEventKind kind);

/* The file of a stadium with straights along y = 0 and y = 140, from x = -200 to 600. The line is
 * at the origin, and from x = 150 to 250 a chicane swerves 16 m to the left and back. */
const char *rehearsal_track(int half_width_m);
