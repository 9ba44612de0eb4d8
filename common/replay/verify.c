#include "common/replay/verify.h"

#include <string.h>

#include "common/replay/block.h"

typedef struct {
    Recording *recording;
    Race *race;
    Frame frame;
    int events_matched, laps;
} Rerun;

static bool can_be_verified(const Recording *recording, const Survey *survey, Error *why) {
    int version = recording_provenance(recording)->simulation_version;
    if (version != SIMULATION_VERSION)
        return error_set(why, "it was raced with simulation version %d, and this is version %d",
                         version, SIMULATION_VERSION);
    int32_t first_tick = recording_first_tick(recording);
    if (first_tick < 0)
        return error_set(why, "it holds no frames");
    if (first_tick > 1) /* no input goes into the frame of the grid, so it can be done without */
        return error_set(why, "it starts at %.2f s (tick %d), not on the grid",
                         race_time_s(first_tick), first_tick);
    if (survey->gap_count)
        return error_set(why, "it has gaps: %d ticks are missing, the first at %.2f s (tick %d)",
                         survey->missing_ticks, race_time_s(survey->gaps[0].first_tick),
                         survey->gaps[0].first_tick);
    if (survey->events_left_out)
        return error_set(why, "its events are out of order, or past the limit of %d",
                         LIMIT_RECORDING_EVENTS);
    return !survey->damaged_bytes || error_set(why, "%llu of its bytes are damaged",
                                               (unsigned long long)survey->damaged_bytes);
}

static bool frames_match(const RaceSetup *setup, const Frame *recorded, const Frame *simulated,
                         Error *why) {
    for (int car = 0; car < setup->car_count; car++) {
        if (memcmp(&recorded->cars[car], &simulated->cars[car], sizeof(CarFrame)) == 0)
            continue;
        int id = 0;
        while (recorded->cars[car].values[id] == simulated->cars[car].values[id])
            id++;
        return error_set(why, "%s's %s is recorded as %.7g, but the inputs give %.7g",
                         setup->entrants[car].name, channels[id].name,
                         frame_value(recorded, car, id), frame_value(simulated, car, id));
    }
    return true;
}

static bool events_match(Rerun *rerun, Error *why) {
    int count;
    const RaceEvent *recorded = recording_events(rerun->recording, &count);
    const Race *race = rerun->race;
    for (const RaceEvent *event = race->events; event < race->events + race->event_count; event++) {
        const char *driver = race->setup->entrants[event->car].name;
        if (rerun->events_matched == count)
            return error_set(why, "an event of %s's is not recorded", driver);
        const RaceEvent *other = &recorded[rerun->events_matched++];
        if (memcmp((const char *)event, (const char *)other, sizeof *event) == 0) {
            rerun->laps += event->kind == RACE_EVENT_LAP;
        } else if (event->kind == RACE_EVENT_LAP && event->lap.time_ms != other->lap.time_ms) {
            return error_set(why, "%s's lap %d is recorded as %d ms, but the inputs give %d ms",
                             driver, event->lap.number, other->lap.time_ms, event->lap.time_ms);
        } else {
            return error_set(why, "an event of %s's is not as recorded", driver);
        }
    }
    return true;
}

static bool tick_matches(Rerun *rerun, int32_t tick, Error *why) {
    const Frame *recorded = recording_frame(rerun->recording, tick);
    if (!recorded && tick > 0)
        return error_set(why, "its frame cannot be decoded");
    if (tick > 0) {
        CarInput inputs[LIMIT_CARS];
        for (int car = 0; car < recorded->car_count; car++)
            inputs[car] = frame_input(recorded, car);
        race_step(rerun->race, inputs);
    }
    frame_capture(rerun->race, &rerun->frame);
    return (!recorded || frames_match(rerun->race->setup, recorded, &rerun->frame, why)) &&
           events_match(rerun, why);
}

static bool standings_equal(const Standing *a, const Standing *b) {
    return a->car == b->car && a->laps == b->laps && a->time_ms == b->time_ms &&
           a->best_lap_ms == b->best_lap_ms && a->penalty_ms == b->penalty_ms &&
           a->resets == b->resets && a->finished == b->finished && a->retired == b->retired;
}

static bool ending_matches(Rerun *rerun, Error *why) {
    int count;
    const RaceEvent *events = recording_events(rerun->recording, &count);
    bool complete = recording_is_complete(rerun->recording);
    /* One that is cut off may keep the events of the one slice that it has lost. */
    int32_t end_ms = race_time_ms(rerun->race->tick);
    int32_t lost_ms = race_time_ms(rerun->race->tick + SLICE_TICKS + 1);
    for (int i = rerun->events_matched; i < count; i++)
        if (complete || events[i].time_ms < end_ms || events[i].time_ms > lost_ms)
            return error_set(why, "it records events that the inputs do not give");
    if (!complete)
        return true;
    Results recorded;
    Standing simulated[LIMIT_CARS];
    recording_results(rerun->recording, &recorded);
    race_standings(rerun->race, simulated);
    for (int i = 0; i < recorded.count; i++)
        if (!standings_equal(&recorded.standings[i], &simulated[i]))
            return error_set(why, "the results for position %d are not what the inputs give",
                             i + 1);
    return true;
}

Verdict recording_verify(Recording *recording, ProgressReport progress) {
    Verdict verdict = {VERDICT_UNVERIFIABLE, -1};
    Survey survey;
    recording_survey(recording, &survey);
    if (!can_be_verified(recording, &survey, &verdict.reason))
        return verdict;
    Rerun rerun = {recording, race_create(recording_setup(recording))};
    int32_t last_tick = recording_last_tick(recording);
    bool matches = true;
    while (matches && verdict.tick < last_tick) {
        matches = tick_matches(&rerun, ++verdict.tick, &verdict.reason);
        if (verdict.tick % TICK_HZ == 0)
            progress_report(progress, verdict.tick / (last_tick + 1.0));
    }
    matches = matches && ending_matches(&rerun, &verdict.reason);
    if (matches && !survey.index_agrees)
        matches =
            error_set(&verdict.reason, "its index does not tell of the same race as its chunks");
    verdict.kind = matches ? VERDICT_MATCHES : VERDICT_DIFFERS;
    verdict.laps = rerun.laps;
    race_free(rerun.race);
    return verdict;
}
