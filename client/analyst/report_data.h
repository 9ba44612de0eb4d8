/* What the report's page is told, as JSON. assets/report/report.js reads it. */
#pragma once

#include <jansson.h>

#include "client/telemetry/corners.h"

/* The track's name, corners and sectors, the places at which traces are given, and their channels.
 */
json_t *report_track(const Track *track, const Corners *corners);

/* A race's conditions, drivers in order of position, laps and incidents. */
json_t *report_race(Recording *recording, const char *path, const LapTable *laps);

/* One lap's channels and corners. `race` is its place among the report's races. */
json_t *report_trace(const Trace *trace, const Corners *corners, int race);
