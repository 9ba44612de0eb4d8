#include "client/analyst/report_data.h"

#include "client/telemetry/date.h"
#include <stdio.h>

#include "client/telemetry/highlights.h"
#include "common/base/path.h"
#include "common/base/text.h"

enum { MOST_POINTS = 700 }; /* along a lap: about one for each two pixels of a chart */

/* The trace point after `point` that the page is given. The last always is, and then `count`. */
static int next_point(int point, int count) {
    int stride = (count + MOST_POINTS - 1) / MOST_POINTS;
    return point == count - 1 ? count : mini(point + stride, count - 1);
}

/* Whole numbers of the last decimal keep the page small. */
static void append_scaled(json_t *array, double value, int decimals) {
    json_array_append_new(array, json_integer(llround(value * pow(10, decimals))));
}

static json_t *json_metres(int point, float spacing_m) {
    return point == NO_POINT ? json_null() : json_real((float)point * spacing_m);
}

json_t *report_track(const Track *track, const Corners *corners) {
    json_t *distances = json_array(), *x = json_array(), *y = json_array();
    for (int i = 0; i <= track->sample_count; i = next_point(i, track->sample_count + 1)) {
        append_scaled(distances, (float)i * track->spacing_m, 1);
        append_scaled(x, track->samples[i].position.x, 1);
        append_scaled(y, track->samples[i].position.y, 1);
    }
    json_t *turns = json_array(), *sectors = json_array(), *table = json_array();
    for (int i = 0; i < corners->count; i++) {
        const Corner *corner = &corners->items[i];
        json_array_append_new(turns,
                              json_pack("{s:o, s:o, s:o, s:b, s:f}", "start",
                                        json_metres(corner->start, track->spacing_m), "apex",
                                        json_metres(corner->apex, track->spacing_m), "end",
                                        json_metres(corner->end, track->spacing_m), "left",
                                        corner->side == SIDE_LEFT, "radius", corner->radius_m));
    }
    for (int i = 0; i < TRACK_SECTORS; i++)
        json_array_append_new(sectors, json_real(track->gates[track->sector_gates[i]].distance_m));
    for (const TraceChannel *channel = trace_channels; channel < trace_channels + TRACE_COUNT;
         channel++)
        json_array_append_new(table, json_pack("{s:s, s:s, s:s, s:i}", "key", channel->key, "title",
                                               channel->title, "unit", channel->unit, "decimals",
                                               channel->decimals));
    return json_pack("{s:s, s:o, s:o, s:o, s:o, s:o, s:o}", "name", track->name, "distances",
                     distances, "x", x, "y", y, "corners", turns, "sectors", sectors, "channels",
                     table);
}

static json_t *json_sectors(const int32_t *sectors_ms) {
    return json_pack("[iii]", sectors_ms[0], sectors_ms[1], sectors_ms[2]);
}

static json_t *json_summary(const LapSummary *summary) {
    return json_pack("{s:i, s:i, s:o, s:o}", "time", summary->best_ms, "ideal", summary->ideal_ms,
                     "sectors", json_sectors(summary->best_sectors_ms), "deviation",
                     summary->flying_laps > 1 ? json_real(summary->deviation_ms) : json_null());
}

static json_t *json_driver(const RaceSetup *setup, const Standing *standing,
                           const LapTable *table) {
    json_t *laps = json_array();
    for (int i = 0; i < table->laps.count; i++) {
        const TimedLap *timed = &table->laps.items[i];
        if (timed->lap.car == standing->car)
            json_array_append_new(laps, json_pack("{s:i, s:i, s:o, s:i, s:s?}", "number",
                                                  timed->lap.number, "time", timed->lap.time_ms,
                                                  "sectors", json_sectors(timed->lap.sectors_ms),
                                                  "place", timed->place, "fault",
                                                  lap_fault_reason(timed->lap.fault)));
    }
    const Entrant *entrant = &setup->entrants[standing->car];
    char colour[8];
    snprintf(colour, sizeof colour, "#%06x", entrant->colour & 0xffffff);
    return json_pack("{s:i, s:s, s:s, s:s, s:i, s:i, s:i, s:i, s:b, s:b, s:o, s:o}", "car",
                     standing->car, "name", entrant->name, "colour", colour, "model",
                     race_setup_model(setup, standing->car)->name, "position", standing->position,
                     "lapCount", standing->laps, "time", standing->time_ms, "penalty",
                     standing->penalty_ms, "finished", standing->finished, "retired",
                     standing->retired, "best", json_summary(&table->drivers[standing->car]),
                     "laps", laps);
}

json_t *report_race(Recording *recording, const char *path, const LapTable *laps) {
    const RaceSetup *setup = recording_setup(recording);
    Results results;
    recording_results(recording, &results);
    json_t *drivers = json_array(), *incidents = json_array();
    for (int i = 0; i < results.count; i++)
        json_array_append_new(drivers, json_driver(setup, &results.standings[i], laps));

    Highlights highlights = {0};
    highlights_update(&highlights, recording);
    int overtakes = 0;
    for (int i = 0; i < highlights.list.count; i++) {
        const Highlight *item = &highlights.list.items[i];
        overtakes += item->kind == HIGHLIGHT_OVERTAKE;
        if (highlight_is_incident(item))
            json_array_append_new(incidents, json_pack("{s:i, s:i, s:s}", "time", item->time_ms,
                                                       "lap", item->lap, "text",
                                                       highlight_describe(item, setup).text));
    }
    highlights_free(&highlights);

    char file[256];
    text_clean(file, sizeof file, path_name(path), sizeof file);
    return json_pack("{s:s, s:s, s:s, s:b, s:s, s:s, s:b, s:o, s:o, s:o, s:i}", "file", file,
                     "date", date_of_race(recording_provenance(recording), DATE_IN_FIGURES).text,
                     "session", session_names[setup->session], "isRace",
                     setup->session == SESSION_RACE, "weather", weather_names[setup->weather],
                     "light", time_of_day_names[setup->time_of_day], "complete",
                     recording_is_complete(recording), "drivers", drivers, "best",
                     json_summary(&laps->overall), "incidents", incidents, "overtakes", overtakes);
}

static json_t *json_runs(const Trace *trace, const Corners *corners) {
    CornerRun *runs = memory_alloc((size_t)corners->count, sizeof *runs);
    corners_measure(corners, trace, runs);
    json_t *array = json_array();
    for (const CornerRun *run = runs; run < runs + corners->count; run++)
        json_array_append_new(array, json_pack("{s:o, s:o, s:f, s:o}", "entry",
                                               json_metres(run->entry, trace->spacing_m), "brake",
                                               json_metres(run->brake, trace->spacing_m), "slowest",
                                               run->slowest_kmh, "throttle",
                                               json_metres(run->throttle, trace->spacing_m)));
    free(runs);
    return array;
}

json_t *report_trace(const Trace *trace, const Corners *corners, int race) {
    json_t *times = json_array(), *values = json_object();
    int count = trace->point_count;
    for (int i = 0; i < count; i = next_point(i, count))
        append_scaled(times, trace->points[i].time_ms, 0);
    for (int id = 0; id < TRACE_COUNT; id++) {
        json_t *array = json_array();
        for (int i = 0; i < count; i = next_point(i, count))
            append_scaled(array, trace->points[i].values[id], trace_channels[id].decimals);
        json_object_set_new(values, trace_channels[id].key, array);
    }
    return json_pack("{s:i, s:i, s:i, s:o, s:o, s:o}", "race", race, "car", trace->timed.lap.car,
                     "lap", trace->timed.lap.number, "times", times, "values", values, "runs",
                     json_runs(trace, corners));
}
