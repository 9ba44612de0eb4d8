/* Two laps of one track, from any recordings, with the one cursor that every panel and the 3D view
 * share. The cursor is a place on the studied lap; the reference runs beside it on the same clock,
 * as a ghost. It needs no window. */
#pragma once

#include "client/game/ghost.h"
#include "client/view/lap_panels.h"

/* A recording that laps are taken from. */
typedef struct {
    Recording *recording;
    LapTable table;
    Path path; /* empty for the one being watched, which is not the study's to free */
} LapSource;

typedef struct {
    LapSource *source;
    Ghost *ghost;
} StudyLap;

typedef struct {
    ARRAY(LapSource *) sources; /* the watched recording, then each that a lap has come from */
    StudyLap laps[2];           /* by LapRole; without ghosts until one is chosen */
    Comparison comparison;
    Buffer verdict; /* where the most time went, in words */
    LapPanels panels;
    double lap_time_s; /* at the cursor */
    float timed_m;     /* the cursor for which that was worked out */
    bool playing;
} Study;

/* Starts with the car's best lap, against the best of the others, at the corner where they differ
 * most; or with no laps, if the recording has none. The recording must outlive the study. */
Study *study_create(Recording *watched, int car);
/* NULL is allowed. */
void study_free(Study *study);

static inline bool study_has_laps(const Study *study) {
    return study->laps[LAP_STUDIED].ghost != NULL;
}

/* Opens a file of the study's track; one of any other is refused. The caller frees the source. */
LapSource *study_open_source(const Study *study, const char *path, Error *error);
/* NULL is allowed. */
void lap_source_free(LapSource *source);

/* Gives a role to a lap of a file, or with an empty `path` of the watched recording. The first lap
 * chosen takes both roles. A failure changes nothing. */
bool study_choose(Study *study, LapRole role, const char *path, int car, int lap, Error *error);

/* These need laps. */
void study_swap(Study *study);

/* Catches up with wherever the cursor has been put and, while playing, moves it on, round and round
 * the stretch in sight. */
void study_advance(Study *study, double elapsed_s);

/* The cursor's time in the studied lap's recording. */
double study_race_time_s(const Study *study);
/* A lap at the cursor's time, waiting at the line once it is over. */
CarView study_pose(const Study *study, LapRole role);
