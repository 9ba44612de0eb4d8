/* Championship points. Each session's results are a line of a ledger, and the table is what those
 * lines add up to, so it survives a restart. */
#pragma once

#include <jansson.h>

#include "common/base/path.h"
#include "common/net/lobby.h"
#include "common/race/standings.h"

/* All zero is an empty table that is saved nowhere. */
typedef struct {
    Path file;
    ARRAY(Score) scores; /* leader first */
    int races;
} Championship;

/* Reads the file, if there is one yet. */
bool championship_open(Championship *championship, const char *path, Error *error);

/* {"DRIVER": points} for a race's standings, which are in order. */
json_t *championship_points(const RaceSetup *setup, const Standing *standings);

/* Counts the "points" of a results event, if it has any. False if it could not also be saved. */
bool championship_add(Championship *championship, const json_t *results, Error *error);

/* Starts again from no points. Earlier results stay in the file. */
bool championship_reset(Championship *championship, Error *error);

void championship_free(Championship *championship);
