#include "client/game/report.h"

#include "client/view/results_table.h"
#include "common/base/text.h"
#include "common/replay/json.h"

static void print_table(const RaceSetup *setup, const Results *results) {
    printf("%s, %s\n%3s  %4s  %11s  %9s  %s\n", setup->track->name, session_names[setup->session],
           "Pos", "Laps", "Time", "Best lap", "Driver");
    for (int i = 0; i < results->count; i++) {
        const Standing *standing = &results->standings[i];
        TimeText time = results_time_text(setup, results, i, NULL);
        printf("%3d  %4d  %11s  %9s  %s\n", standing->position, standing->laps, time.text,
               standing->best_lap_ms ? text_time(standing->best_lap_ms).text : "-",
               setup->entrants[standing->car].name);
    }
    fflush(stdout);
}

static void print_events(Report *report, const LinkRace *race) {
    const RaceSetup *setup = race->setup;
    if (!report->green && recording_last_tick(race->recording) >= RACE_COUNTDOWN_TICKS) {
        report->green = true;
        json_print_line(stdout,
                        json_pack("{sssssfsi}", "event", "green", "track", setup->track->name,
                                  "length_m", round(setup->track->length_m * 10.0) / 10, "cars",
                                  setup->car_count));
    }
    int count;
    const RaceEvent *events = recording_events(race->recording, &count);
    for (; report->events < count; report->events++)
        if (events[report->events].kind == RACE_EVENT_LAP)
            json_print_line(stdout, json_lap(setup, &events[report->events].lap));
}

void report_update(Report *report, const Uplink *uplink, const LinkRace *race, bool json) {
    if (json && uplink->server)
        return;
    if (report->serial != race->serial)
        *report = (Report){race->serial};
    if (json)
        print_events(report, race);
    if (report->results || !race->over || !recording_is_complete(race->recording))
        return;
    report->results = true;
    Results results;
    recording_results(race->recording, &results);
    if (json)
        json_print_line(stdout, json_results(race->setup, results.standings, results.count,
                                             results.time_ms / 1000.0,
                                             race->path.text[0] ? race->path.text : NULL));
    else
        print_table(race->setup, &results);
}
