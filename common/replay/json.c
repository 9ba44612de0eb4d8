#include "common/replay/json.h"

#include "common/base/path.h"
#include "common/base/text.h"

json_t *json_lap(const RaceSetup *setup, const Lap *lap) {
    return json_pack("{s:s, s:s, s:i, s:i, s:[iii], s:b, s:s*}", "event", "lap", "driver",
                     setup->entrants[lap->car].name, "lap", lap->number, "time_ms", lap->time_ms,
                     "sectors_ms", lap->sectors_ms[0], lap->sectors_ms[1], lap->sectors_ms[2],
                     "valid", lap->fault == LAP_VALID, "reason", lap_fault_reason(lap->fault));
}

json_t *json_standings(const RaceSetup *setup, const Standing *standings, int count) {
    json_t *array = json_array();
    for (const Standing *standing = standings; standing < standings + count; standing++) {
        json_t *best = standing->best_lap_ms ? json_integer(standing->best_lap_ms) : json_null();
        json_array_append_new(
            array, json_pack("{s:i, s:s, s:i, s:i, s:o, s:i, s:b, s:i}", "position",
                             standing->position, "driver", setup->entrants[standing->car].name,
                             "laps", standing->laps, "time_ms", standing->time_ms, "best_lap_ms",
                             best, "penalty_ms", standing->penalty_ms, "finished",
                             standing->finished, "resets", standing->resets));
    }
    return array;
}

json_t *json_results(const RaceSetup *setup, const Standing *standings, int count, double race_s,
                     const char *recording) {
    Path path; /* JSON is UTF-8, which a path need not be */
    text_clean(path.text, sizeof path.text, recording ? recording : "", sizeof path.text);
    return json_pack("{s:s, s:f, s:s?, s:o}", "event", "results", "race_s", race_s, "recording",
                     recording ? path.text : NULL, "standings",
                     json_standings(setup, standings, count));
}

void json_print_line(FILE *stream, json_t *value) {
    enum { SIGNIFICANT_DIGITS = 8 }; /* a day, to the millisecond */
    json_dumpf(value, stream, JSON_COMPACT | JSON_REAL_PRECISION(SIGNIFICANT_DIGITS));
    fputc('\n', stream);
    fflush(stream);
    json_decref(value);
}
