/* Personal bests, one for each track and car, kept in bests.scene among the user's data. Each is
 * known by a hash of its physics, so a changed track or a tuned car starts afresh. */
#pragma once

#include "common/base/path.h"
#include "common/race/setup.h"

typedef struct {
    int32_t time_ms; /* 0 for none */
    Path recording;  /* which holds the lap, for a ghost */
    char driver[NAME_BYTES];
    int lap;
} PersonalBest;

/* Fails only if the file is damaged. */
bool records_find(const Track *track, const CarModel *car, PersonalBest *best, Error *error);

/* Keeps the lap if it is the best so far. A damaged file is left as it is. */
bool records_offer(const Track *track, const CarModel *car, const PersonalBest *lap, Error *error);

/* Points the bests that are in one recording at another, which holds the same laps. */
bool records_move(const char *from, const char *to, Error *error);
