#include "client/game/study.h"

#include <string.h>

static LapSource *source_create(Recording *recording, const char *path) {
    LapSource *source = memory_alloc(1, sizeof *source);
    source->recording = recording;
    source->path = path_format("%s", path);
    lap_table_update(&source->table, recording);
    return source;
}

void lap_source_free(LapSource *source) {
    if (!source)
        return;
    if (source->path.text[0])
        recording_free(source->recording);
    lap_table_free(&source->table);
    free(source);
}

LapSource *study_open_source(const Study *study, const char *path, Error *error) {
    Recording *recording = recording_open(path, error);
    if (!recording)
        return NULL;
    if (recording_setup(recording)->track->hash == study->panels.track->hash)
        return source_create(recording, path);
    recording_free(recording);
    error_format(error, "%s is not of this layout of %s, so its laps cannot be compared",
                 path_name(path), study->panels.track->name);
    return NULL;
}

static LapSource *keep_source(Study *study, const char *path, Error *error) {
    for (int i = 0; i < study->sources.count; i++)
        if (strcmp(study->sources.items[i]->path.text, path) == 0)
            return study->sources.items[i];
    LapSource *source = study_open_source(study, path, error);
    if (source)
        *ARRAY_PUSH(study->sources) = source;
    return source;
}

static void compare(Study *study) {
    const Trace *traces[2];
    for (int role = 0; role < 2; role++) {
        const StudyLap *lap = &study->laps[role];
        traces[role] = lap->ghost->trace;
        study->panels.drivers[role] = &lap->source->table.drivers[traces[role]->timed.lap.car];
    }
    Error error; /* there is none: every source is of this track */
    comparison_free(&study->comparison);
    comparison_make(&study->comparison, study->panels.track, traces[0], traces[1], &error);
    buffer_free(&study->verdict);
    comparison_explain(&study->comparison, &study->verdict);
    study->timed_m = NAN;
    study_advance(study, 0);
}

/* One ghost may have both roles. */
static void drop_lap(Study *study, LapRole role) {
    if (study->laps[role].ghost != study->laps[!role].ghost)
        ghost_free(study->laps[role].ghost);
    study->laps[role].ghost = NULL;
}

bool study_choose(Study *study, LapRole role, const char *path, int car, int lap, Error *error) {
    LapSource *source = keep_source(study, path, error);
    Ghost *ghost = source ? ghost_read(source->recording, car, lap, error) : NULL;
    if (!ghost)
        return false;
    if (!study->laps[!role].ghost)
        study->laps[!role] = (StudyLap){source, ghost};
    drop_lap(study, role);
    study->laps[role] = (StudyLap){source, ghost};
    compare(study);
    return true;
}

/* Valid before void, then quick before slow. */
static bool is_better(const Lap *lap, const Lap *than) {
    if (!than || (lap->fault == LAP_VALID) != (than->fault == LAP_VALID))
        return !than || lap->fault == LAP_VALID;
    return lap->time_ms < than->time_ms;
}

/* Of one car or, with -1, of any. One that began before the recording did is no use. */
static const Lap *best_lap(const LapSource *source, int car, const Lap *except) {
    double first_ms = 1000 * race_time_s(recording_first_tick(source->recording));
    const Lap *best = NULL;
    for (int i = 0; i < source->table.laps.count; i++) {
        const TimedLap *timed = &source->table.laps.items[i];
        const Lap *lap = &timed->lap;
        if ((car < 0 || lap->car == car) && lap != except && timed->start_ms >= first_ms &&
            is_better(lap, best))
            best = lap;
    }
    return best;
}

static void go_to_telling_corner(Study *study) {
    int32_t most_ms = 0;
    for (int i = 0; i < study->comparison.corner_count; i++) {
        const CornerComparison *row = &study->comparison.corners[i];
        if (abs(row->delta_ms) > most_ms)
            study->panels.cursor_m = (float)row->corner.apex * study->panels.track->spacing_m;
        most_ms = maxi(most_ms, abs(row->delta_ms));
    }
}

Study *study_create(Recording *watched, int car) {
    Study *study = memory_alloc(1, sizeof *study);
    const Track *track = recording_setup(watched)->track;
    LapSource *source = *ARRAY_PUSH(study->sources) = source_create(watched, "");
    study->panels =
        (LapPanels){track, &study->comparison, .window = chart_whole_lap(track->length_m)};
    const Lap *studied = best_lap(source, car, NULL);
    if (!studied)
        studied = best_lap(source, -1, NULL);
    const Lap *laps[] = {[LAP_REFERENCE] = best_lap(source, -1, studied), [LAP_STUDIED] = studied};
    Error error; /* a lap that is not all there is left for the player to replace */
    for (int role = 0; role < 2; role++)
        if (laps[role])
            study_choose(study, role, "", laps[role]->car, laps[role]->number, &error);
    go_to_telling_corner(study);
    return study;
}

void study_free(Study *study) {
    if (!study)
        return;
    for (int role = 0; role < 2; role++)
        drop_lap(study, role);
    for (int i = 0; i < study->sources.count; i++)
        lap_source_free(study->sources.items[i]);
    free(study->sources.items);
    comparison_free(&study->comparison);
    buffer_free(&study->verdict);
    free(study);
}

void study_swap(Study *study) {
    StudyLap reference = study->laps[LAP_REFERENCE];
    study->laps[LAP_REFERENCE] = study->laps[LAP_STUDIED];
    study->laps[LAP_STUDIED] = reference;
    compare(study);
}

static double lap_time_at(const Trace *trace, float distance_m) {
    return trace_at(trace, distance_m).time_ms / 1000;
}

/* Time leads while playing, because a car that has spun covers no distance for a while. */
void study_advance(Study *study, double elapsed_s) {
    LapPanels *panels = &study->panels;
    const Trace *trace = study->laps[LAP_STUDIED].ghost->trace;
    if (panels->cursor_m != study->timed_m) {
        study->lap_time_s = lap_time_at(trace, panels->cursor_m);
    } else if (study->playing) {
        double from_s = lap_time_at(trace, panels->window.from_m);
        study->lap_time_s += elapsed_s;
        if (study->lap_time_s < from_s ||
            study->lap_time_s > lap_time_at(trace, panels->window.to_m))
            study->lap_time_s = from_s;
        panels->cursor_m = trace_distance_m(trace, study->lap_time_s * 1000);
    }
    study->timed_m = panels->cursor_m;
    for (int role = 0; role < 2; role++)
        panels->cars[role] = vec3_xy(study_pose(study, role).position);
}

double study_race_time_s(const Study *study) {
    return study->laps[LAP_STUDIED].ghost->trace->timed.start_ms / 1000.0 + study->lap_time_s;
}

CarView study_pose(const Study *study, LapRole role) {
    const Ghost *ghost = study->laps[role].ghost;
    CarView pose = ghost->poses.items[ghost->poses.count - 1];
    ghost_pose(ghost, study->lap_time_s, &pose);
    return pose;
}
