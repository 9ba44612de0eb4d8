/* The compare command. */
#include <string.h>
#include <unistd.h>

#include "client/analyst/inputs.h"
#include "client/analyst/table.h"
#include "client/telemetry/comparison.h"
#include "common/base/text.h"
#include "common/replay/json.h"

static bool parse_lap_number(const char *text, int *number) {
    char *end;
    long value = strtol(text, &end, 10);
    *number = (int)value;
    if (strcmp(text, "best") == 0)
        *number = BEST_LAP;
    else if (*end || value < 1 || value > INT32_MAX)
        return false;
    return true;
}

bool lap_name_parse(const char *text, LapName *name, Arena *arena, Error *error) {
    const char *first = strchr(text, ':'), *last = strrchr(text, ':');
    if (first == last || !parse_lap_number(last + 1, &name->number))
        return error_set(error, "\"%s\" is not a lap: write FILE:DRIVER:N or FILE:DRIVER:best",
                         text);
    const char *split = first;
    for (const char *colon = first; colon < last; colon = strchr(colon + 1, ':'))
        if (access(arena_text(arena, text, (size_t)(colon - text)), F_OK) == 0)
            split = colon;
    name->file = arena_text(arena, text, (size_t)(split - text));
    name->driver = arena_text(arena, split + 1, (size_t)(last - split - 1));
    return true;
}

static Trace *read_lap(Recording *recording, const LapName *name, Error *error) {
    int car;
    if (!input_find_driver(recording_setup(recording), name->driver, &car, error))
        return NULL;
    LapTable laps = {0};
    lap_table_update(&laps, recording);
    const TimedLap *lap = lap_table_find(&laps, car, name->number);
    Trace *trace = lap ? trace_read(recording, lap, error) : NULL;
    if (!lap && name->number == BEST_LAP)
        error_format(error, "%s has no valid lap, and so no best one", name->driver);
    else if (!lap)
        error_format(error, "%s did not complete lap %d", name->driver, name->number);
    lap_table_free(&laps);
    return trace;
}

static json_t *json_tenths(double value) {
    return json_real(round(value * 10) / 10);
}

static json_t *json_point(int point, float spacing_m) {
    return point == NO_POINT ? json_null() : json_tenths((float)point * spacing_m);
}

static json_t *json_corner(const Comparison *comparison, int index) {
    const CornerComparison *row = &comparison->corners[index];
    const CornerRun *runs = row->runs;
    float spacing_m = comparison->laps[0]->spacing_m;
    return json_pack(
        "{s:i, s:s, s:o, s:o, s:o, s:i, s:[oo], s:[oo], s:[oo]}", "corner", index + 1, "direction",
        row->corner.side == SIDE_LEFT ? "left" : "right", "distance_m",
        json_point(row->corner.apex, spacing_m), "from_m", json_point(row->from, spacing_m), "to_m",
        json_point(row->to, spacing_m), "delta_ms", row->delta_ms, "braking_point_m",
        json_point(runs[0].brake, spacing_m), json_point(runs[1].brake, spacing_m), "min_speed_kmh",
        json_tenths(runs[0].slowest_kmh), json_tenths(runs[1].slowest_kmh), "throttle_point_m",
        json_point(runs[0].throttle, spacing_m), json_point(runs[1].throttle, spacing_m));
}

static void print_json(const Comparison *comparison, const char *summary) {
    const Trace *first = comparison->laps[0];
    json_t *trace = json_array(), *corners = json_array();
    for (int i = 0; i < first->point_count; i++)
        json_array_append_new(trace, json_pack("{s:o, s:i}", "distance_m",
                                               json_point(i, first->spacing_m), "delta_ms",
                                               (int)lround(comparison_delta_ms(comparison, i))));
    for (int i = 0; i < comparison->corner_count; i++)
        json_array_append_new(corners, json_corner(comparison, i));
    json_print_line(stdout, json_pack("{s:i, s:o, s:o, s:i, s:s}", "delta_ms", comparison->delta_ms,
                                      "trace", trace, "corners", corners, "start_delta_ms",
                                      comparison->start_delta_ms, "summary", summary));
}

static void print_laps(const Comparison *comparison) {
    Table table = table_start("llrrrrrl", "|Driver|Lap|Time|Sector 1|Sector 2|Sector 3|");
    const Lap *laps[2] = {&comparison->laps[0]->timed.lap, &comparison->laps[1]->timed.lap};
    for (int i = 0; i < 2; i++) {
        table_cell(&table, "%c", 'A' + i);
        table_cell(&table, "%s", comparison->laps[i]->driver);
        table_cell(&table, "%d", laps[i]->number);
        table_time(&table, laps[i]->time_ms);
        for (int sector = 0; sector < LAP_SECTORS; sector++)
            table_cell(&table, "%.3f", laps[i]->sectors_ms[sector] / 1000.0);
        const char *reason = lap_fault_reason(laps[i]->fault);
        table_cell(&table, "%s%s", reason ? "void: " : "", reason ? reason : "");
    }
    table_cell(&table, "%s", "");
    table_cell(&table, "B - A");
    table_cell(&table, "%s", "");
    table_cell(&table, "%+.3f", comparison->delta_ms / 1000.0);
    for (int sector = 0; sector < LAP_SECTORS; sector++)
        table_cell(&table, "%+.3f",
                   (laps[1]->sectors_ms[sector] - laps[0]->sectors_ms[sector]) / 1000.0);
    table_cell(&table, "%s", "");
    table_finish(&table);
}

static void add_point(Table *table, int point, float spacing_m) {
    if (point == NO_POINT)
        table_cell(table, "-");
    else
        table_cell(table, "%.0f", (float)point * spacing_m);
}

static void print_corners(const Comparison *comparison) {
    float spacing_m = comparison->laps[0]->spacing_m;
    Table table =
        table_start("rlrrrrrrrr", "Turn||Apex m|Brake m A|B|Slowest km/h A|B|Throttle m A|B|B - A");
    for (int i = 0; i < comparison->corner_count; i++) {
        const CornerComparison *row = &comparison->corners[i];
        table_cell(&table, "%d", i + 1);
        table_cell(&table, "%s", row->corner.side == SIDE_LEFT ? "left" : "right");
        add_point(&table, row->corner.apex, spacing_m);
        for (int lap = 0; lap < 2; lap++)
            add_point(&table, row->runs[lap].brake, spacing_m);
        for (int lap = 0; lap < 2; lap++)
            table_cell(&table, "%.1f", row->runs[lap].slowest_kmh);
        for (int lap = 0; lap < 2; lap++)
            add_point(&table, row->runs[lap].throttle, spacing_m);
        table_cell(&table, "%+.3f", row->delta_ms / 1000.0);
    }
    table_finish(&table);
    printf("From the line to turn 1: %+.3f\n\n", comparison->start_delta_ms / 1000.0);
}

static void print_comparison(const Comparison *comparison, bool json) {
    Buffer summary = {0};
    comparison_explain(comparison, &summary);
    if (json) {
        print_json(comparison, buffer_text(&summary));
    } else {
        print_laps(comparison);
        putchar('\n');
        if (comparison->corner_count)
            print_corners(comparison);
        puts(buffer_text(&summary));
    }
    buffer_free(&summary);
}

bool command_compare(const Request *request, Error *error) {
    Arena arena = {0};
    LapName names[2];
    Recording *recording = NULL;
    Trace *traces[2] = {0};
    bool ok = true;
    for (int i = 0; ok && i < 2; i++) {
        ok = lap_name_parse(request->operands.items[i], &names[i], &arena, error);
        if (ok && (i == 0 || strcmp(names[0].file, names[1].file) != 0)) {
            recording_free(recording);
            ok = (recording = input_open(names[i].file, error));
        }
        if (ok && !(traces[i] = read_lap(recording, &names[i], error)))
            ok = error_prefix(error, "%s", names[i].file);
    }
    Comparison comparison = {0};
    ok = ok && comparison_make(&comparison, recording_setup(recording)->track, traces[0], traces[1],
                               error);
    if (ok)
        print_comparison(&comparison, request->json);
    comparison_free(&comparison);
    trace_free(traces[0]);
    trace_free(traces[1]);
    recording_free(recording);
    arena_free(&arena);
    return ok;
}
