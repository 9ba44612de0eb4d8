#include "server/outcome.h"

#include <time.h>

#include "common/replay/json.h"
#include "server/bulletin.h"

void outcome_report_step(Server *server) {
    const Race *race = server->meeting.heat->race;
    const Track *track = race->setup->track;
    if (race->tick == RACE_COUNTDOWN_TICKS)
        report_event(&server->report,
                     json_pack("{sssssfsi}", "event", "green", "track", track->name, "length_m",
                               round(track->length_m * 10.0) / 10, "cars", race->car_count),
                     "Green light");
    for (int i = 0; i < race->event_count; i++)
        if (race->events[i].kind == RACE_EVENT_LAP)
            report_lap(&server->report, race->setup, &race->events[i].lap);
}

static json_t *describe_results(const Meeting *meeting, const Standing *standings) {
    const RaceSetup *setup = &meeting->heat->setup;
    const char *path = meeting->archive.path.text;
    json_t *results =
        json_results(setup, standings, setup->car_count,
                     fmax(race_time_s(meeting->heat->race->tick), 0), path[0] ? path : NULL);
    json_object_update_new(results, json_pack("{sssssI}", "track", setup->track->name, "session",
                                              session_names[setup->session], "unix_s",
                                              (json_int_t)time(NULL)));
    if (setup->session == SESSION_RACE)
        json_object_set_new(results, "points", championship_points(setup, standings));
    return results;
}

static void classify(Server *server) {
    Meeting *meeting = &server->meeting;
    const RaceSetup *setup = &meeting->heat->setup;
    Standing standings[LIMIT_CARS];
    race_standings(meeting->heat->race, standings);
    if (setup->session == SESSION_QUALIFYING) {
        meeting->order.count = setup->car_count;
        for (int i = 0; i < setup->car_count; i++)
            meeting->order.entrants[i] = setup->entrants[standings[i].car];
    } else {
        meeting->races_run++;
    }
    json_t *results = describe_results(meeting, standings);
    Error error;
    if (!championship_add(&server->championship, results, &error))
        report_trouble(&server->report, "the results were not saved: %s", error.text);
    report_results(&server->report, results);
    json_decref(results);
    bulletin_post(server);
}

static void report_pace(const Report *report, const Pace *pace) {
    int median_us = pace_percentile_us(pace, 0.5), slow_us = pace_percentile_us(pace, 0.99);
    report_event(report,
                 json_pack("{sssisisisi}", "event", "stats", "ticks", pace->ticks, "late_ticks",
                           pace->late_ticks, "tick_us_p50", median_us, "tick_us_p99", slow_us),
                 "%d ticks, %d late; half took under %d us, and 99%% under %d us", pace->ticks,
                 pace->late_ticks, median_us, slow_us);
}

void outcome_announce(Server *server, bool classified) {
    Meeting *meeting = &server->meeting;
    meeting->announced = true;
    RaceEnd end = {meeting->heat->race->tick, archive_end(&meeting->archive)};
    if (end.has_copy) {
        meeting->copy = meeting->archive.path;
        meeting->copy_serial = meeting->serial;
    }
    if (classified)
        classify(server);
    report_pace(&server->report, &meeting->pace);
    if (server->endpoint)
        tape_add(&server->tape, TAPE_END, MESSAGE_RACE_END, &end, server->now_s);
}
