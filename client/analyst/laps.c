/* The laps command. */
#include "client/telemetry/laps.h"
#include "client/analyst/inputs.h"
#include "client/analyst/table.h"
#include "client/telemetry/date.h"
#include "common/base/path.h"
#include "common/base/text.h"
#include "common/replay/json.h"

static void add_sectors(Table *table, const int32_t *sectors_ms) {
    for (int sector = 0; sector < LAP_SECTORS; sector++)
        table_cell(table, "%.3f", sectors_ms[sector] / 1000.0);
}

static void add_lap(Table *table, const RaceSetup *setup, const LapTable *laps, const Lap *lap) {
    table_cell(table, "%s", setup->entrants[lap->car].name);
    table_cell(table, "%d", lap->number);
    table_time(table, lap->time_ms);
    add_sectors(table, lap->sectors_ms);
    if (lap->fault != LAP_VALID)
        table_cell(table, "void: %s", lap_fault_reason(lap->fault));
    else if (lap->time_ms == laps->overall.best_ms)
        table_cell(table, "fastest of all");
    else
        table_cell(table, "%s", lap->time_ms == laps->drivers[lap->car].best_ms ? "best" : "");
}

static void add_summary(Table *table, const char *name, const LapSummary *summary, bool of_one) {
    table_cell(table, "%s", name);
    table_time(table, summary->best_ms);
    table_time(table, summary->ideal_ms);
    add_sectors(table, summary->best_sectors_ms);
    if (of_one && summary->flying_laps > 1)
        table_cell(table, "±%.3f s over %d laps", summary->deviation_ms / 1000,
                   summary->flying_laps);
    else
        table_cell(table, "-");
}

static void print_tables(Recording *recording, const LapTable *laps) {
    const RaceSetup *setup = recording_setup(recording);
    Results results;
    recording_results(recording, &results);
    Table table = table_start("lrrrrrl", "Driver|Lap|Time|Sector 1|Sector 2|Sector 3|");
    for (int place = 0; place < results.count; place++)
        for (int i = 0; i < laps->laps.count; i++)
            if (laps->laps.items[i].lap.car == results.standings[place].car)
                add_lap(&table, setup, laps, &laps->laps.items[i].lap);
    table_finish(&table);
    if (!laps->overall.best_ms)
        return;

    putchar('\n');
    table = table_start("lrrrrrl", "Driver|Best|Ideal|Sector 1|Sector 2|Sector 3|Consistency");
    for (int place = 0; place < results.count; place++) {
        int car = results.standings[place].car;
        if (laps->drivers[car].best_ms)
            add_summary(&table, setup->entrants[car].name, &laps->drivers[car], true);
    }
    if (setup->car_count > 1)
        add_summary(&table, "(anyone)", &laps->overall, false);
    table_finish(&table);
}

static void print_recording(const char *path, Recording *recording, const LapTable *laps) {
    Path shown;
    text_clean(shown.text, sizeof shown.text, path, sizeof shown.text);
    printf("%s: %s, %s\n\n", shown.text, recording_setup(recording)->track->name,
           date_of_race(recording_provenance(recording), DATE_IN_FIGURES).text);
    if (laps->laps.count)
        print_tables(recording, laps);
    else
        puts("Nobody completed a lap.");
}

/* In the order in which the server reported them. */
static void append_laps(json_t *array, const Recording *recording) {
    int count;
    const RaceEvent *events = recording_events(recording, &count);
    for (int i = 0; i < count; i++)
        if (events[i].kind == RACE_EVENT_LAP)
            json_array_append_new(array, json_lap(recording_setup(recording), &events[i].lap));
}

bool command_laps(const Request *request, Error *error) {
    json_t *array = json_array();
    for (int i = 0; i < request->operands.count; i++) {
        Recording *recording = input_open(request->operands.items[i], error);
        if (!recording) {
            json_decref(array);
            return false;
        }
        if (request->json) {
            append_laps(array, recording);
        } else {
            LapTable laps = {0};
            lap_table_update(&laps, recording);
            printf("%s", i ? "\n" : "");
            print_recording(request->operands.items[i], recording, &laps);
            lap_table_free(&laps);
        }
        recording_free(recording);
    }
    if (request->json)
        json_print_line(stdout, json_incref(array));
    json_decref(array);
    return true;
}
