/* What the next race is run with: its track, and the cars that drivers can choose. */
#pragma once

#include "common/net/lobby.h"

/* All zero is empty. */
typedef struct {
    Track *track;
    uint8_t outline[2 * LOBBY_OUTLINE_POINTS];
    CarModel *cars[RACE_MAX_MODELS]; /* the first is the default */
    int car_count;
} Venue;

/* Loads a track, the default car, and every other named car that is sound. After a failure the
 * venue is as it was. */
bool venue_load(Venue *venue, const char *track, const char *car, Error *error);

/* The index of the car with that name, in any letter case, or -1. */
int venue_find_car(const Venue *venue, const char *name);

void venue_free(Venue *venue);
