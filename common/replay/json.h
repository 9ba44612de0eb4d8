/* Laps and standings as the JSON that every program prints. The caller owns each result. */
#pragma once

#include <jansson.h>
#include <stdio.h>

#include "common/race/standings.h"

/* {"event":"lap","driver","lap","time_ms","sectors_ms","valid"}, with "reason" if it is void. */
json_t *json_lap(const RaceSetup *setup, const Lap *lap);

/* An array of {"position","driver","laps","time_ms","best_lap_ms","penalty_ms","finished",
 * "resets"}. "best_lap_ms" is null for a driver with no valid lap. */
json_t *json_standings(const RaceSetup *setup, const Standing *standings, int count);

/* {"event":"results","race_s","recording","standings"}. `recording` is a path, or NULL. */
json_t *json_results(const RaceSetup *setup, const Standing *standings, int count, double race_s,
                     const char *recording);

/* Prints `value` as one line, flushes the stream, and frees the value. */
void json_print_line(FILE *stream, json_t *value);
