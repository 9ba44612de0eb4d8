#include "server/report.h"

#include <stdarg.h>

#include "common/base/text.h"
#include "common/replay/json.h"

static void print_message(const Report *report, const char *prefix, const char *format,
                          va_list arguments) {
    Error line;
    vsnprintf(line.text, sizeof line.text, format, arguments);
    text_clean(line.text, sizeof line.text, line.text, sizeof line.text);
    fprintf(report->messages, "%s%s\n", prefix, line.text);
    fflush(report->messages);
}

void report_event(const Report *report, json_t *event, const char *format, ...) {
    if (report->json) {
        json_print_line(report->results, event);
        return;
    }
    json_decref(event);
    va_list arguments;
    va_start(arguments, format);
    print_message(report, "", format, arguments);
    va_end(arguments);
}

void report_trouble(const Report *report, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_message(report, "chicane-server: ", format, arguments);
    va_end(arguments);
}

void report_lap(const Report *report, const RaceSetup *setup, const Lap *lap) {
    const char *reason = lap_fault_reason(lap->fault);
    report_event(report, json_lap(setup, lap), "%s: lap %d in %s%s%s",
                 setup->entrants[lap->car].name, lap->number, text_time(lap->time_ms).text,
                 reason ? ", void: " : "", reason ? reason : "");
}

static int number_of(const json_t *object, const char *key) {
    return (int)json_integer_value(json_object_get(object, key));
}

static TimeText time_or_dash(const json_t *object, const char *key) {
    return number_of(object, key) ? text_time(number_of(object, key)) : (TimeText){"-"};
}

void report_results(const Report *report, json_t *results) {
    FILE *out = report->results;
    if (report->json) {
        json_print_line(out, json_incref(results));
        return;
    }
    fprintf(out, "\n%s: %s results\n", json_string_value(json_object_get(results, "track")),
            json_string_value(json_object_get(results, "session")));
    fprintf(out, "%3s %5s %12s %10s %6s  %s\n", "Pos", "Laps", "Time", "Best lap", "Points",
            "Driver");
    const json_t *standings = json_object_get(results, "standings");
    for (size_t i = 0; i < json_array_size(standings); i++) {
        const json_t *row = json_array_get(standings, i);
        const char *driver = json_string_value(json_object_get(row, "driver"));
        fprintf(out, "%3d %5d %12s %10s %6d  %s%s\n", number_of(row, "position"),
                number_of(row, "laps"), time_or_dash(row, "time_ms").text,
                time_or_dash(row, "best_lap_ms").text,
                number_of(json_object_get(results, "points"), driver), driver,
                json_is_true(json_object_get(row, "finished")) ? "" : " (did not finish)");
    }
    const char *recording = json_string_value(json_object_get(results, "recording"));
    if (recording)
        fprintf(out, "Recording: %s\n", recording);
    fflush(out);
}
