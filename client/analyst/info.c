/* The info command. */
#include "client/analyst/inputs.h"
#include "client/analyst/table.h"
#include "client/telemetry/date.h"
#include "client/telemetry/highlights.h"
#include "common/base/text.h"
#include "common/replay/json.h"

enum { MOST_INCIDENTS_SHOWN = 40 };

static json_t *json_incidents(const RaceSetup *setup, const Highlights *highlights) {
    json_t *incidents = json_array();
    for (int i = 0; i < highlights->list.count; i++) {
        const Highlight *item = &highlights->list.items[i];
        if (highlight_is_incident(item))
            json_array_append_new(
                incidents, json_pack("{s:f, s:s, s:i, s:s}", "time_s", item->time_ms / 1000.0,
                                     "driver", setup->entrants[item->car].name, "lap", item->lap,
                                     "what", highlight_describe(item, setup).text));
    }
    return incidents;
}

static void print_json(const Recording *recording, const Results *results,
                       const Highlights *highlights) {
    const RaceSetup *setup = recording_setup(recording);
    json_t *drivers = json_array();
    for (int car = 0; car < setup->car_count; car++)
        json_array_append_new(drivers, json_string(setup->entrants[car].name));
    json_print_line(stdout,
                    json_pack("{s:s, s:f, s:b, s:o, s:o, s:o}", "track", setup->track->name,
                              "duration_s", recording_duration_s(recording), "complete",
                              recording_is_complete(recording), "drivers", drivers, "standings",
                              json_standings(setup, results->standings, results->count),
                              "incidents", json_incidents(setup, highlights)));
}

static void print_facts(const Recording *recording) {
    const RaceSetup *setup = recording_setup(recording);
    const Provenance *provenance = recording_provenance(recording);
    printf("Track     %s, %.3f km\n", setup->track->name, setup->track->length_m / 1000);
    printf("Session   %s, %s, %s", session_names[setup->session], weather_names[setup->weather],
           time_of_day_names[setup->time_of_day]);
    if (setup->laps)
        printf(", %d lap%s", setup->laps, setup->laps == 1 ? "" : "s");
    printf("\nRecorded  %s, by Chicane %s (simulation %d)\n",
           date_of_race(provenance, DATE_IN_FIGURES).text, provenance->program,
           provenance->simulation_version);
    printf("Duration  %s", text_time((int32_t)lround(recording_duration_s(recording) * 1000)).text);
    int32_t start_ms = race_time_ms(recording_first_tick(recording));
    if (start_ms > 0)
        printf(", from %s into the race", text_time(start_ms).text);
    printf("\n\n%s\n",
           recording_is_complete(recording) ? "Results" : "Order at the end of the recording");
}

static void print_standings(const RaceSetup *setup, const Results *results) {
    Table table = table_start("rllrrrrrl", "Pos|Driver|Car|Laps|Time|Best lap|Penalty|Resets|");
    for (int i = 0; i < results->count; i++) {
        const Standing *standing = &results->standings[i];
        table_cell(&table, "%d", standing->position);
        table_cell(&table, "%s", setup->entrants[standing->car].name);
        table_cell(&table, "%s", race_setup_model(setup, standing->car)->name);
        table_cell(&table, "%d", standing->laps);
        table_time(&table, standing->time_ms);
        table_time(&table, standing->best_lap_ms);
        table_time(&table, standing->penalty_ms);
        table_cell(&table, "%d", standing->resets);
        table_cell(&table, "%s",
                   standing->retired    ? "retired"
                   : standing->finished ? ""
                                        : "running");
    }
    table_finish(&table);
}

static void print_incidents(const RaceSetup *setup, const Highlights *highlights) {
    int incidents = 0, overtakes = 0;
    for (int i = 0; i < highlights->list.count; i++) {
        incidents += highlight_is_incident(&highlights->list.items[i]);
        overtakes += highlights->list.items[i].kind == HIGHLIGHT_OVERTAKE;
    }
    printf("\n%d overtake%s, %d incident%s\n", overtakes, overtakes == 1 ? "" : "s", incidents,
           incidents == 1 ? "" : "s");
    for (int i = 0, shown = 0; i < highlights->list.count && shown < MOST_INCIDENTS_SHOWN; i++) {
        const Highlight *item = &highlights->list.items[i];
        if (!highlight_is_incident(item))
            continue;
        printf("%11s  lap %-3d %s\n", text_time(item->time_ms).text, item->lap,
               highlight_describe(item, setup).text);
        shown++;
    }
    if (incidents > MOST_INCIDENTS_SHOWN)
        printf("... and %d more, which --json lists\n", incidents - MOST_INCIDENTS_SHOWN);
}

bool command_info(const Request *request, Error *error) {
    Recording *recording = input_open(request->operands.items[0], error);
    if (!recording)
        return false;
    Results results;
    Highlights highlights = {0};
    recording_results(recording, &results);
    highlights_update(&highlights, recording);
    if (request->json) {
        print_json(recording, &results, &highlights);
    } else {
        print_facts(recording);
        print_standings(recording_setup(recording), &results);
        print_incidents(recording_setup(recording), &highlights);
    }
    highlights_free(&highlights);
    recording_free(recording);
    return true;
}
