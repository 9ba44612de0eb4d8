/* Reading a recording, from a file or from a writer, finished or still growing. Frames are decoded
 * a block at a time as they are asked for, so seeking is quick and memory stays small. Whatever is
 * intact is given, however the rest was cut off or damaged. One thread at a time. */
#pragma once

#include "common/frame/moment.h"
#include "common/race/setup.h"
#include "common/replay/header.h"
#include "common/replay/notice.h"

typedef struct Recording Recording;

/* Opens an untrusted file. NULL if not even its header can be read; the error names the file. */
Recording *recording_open(const char *path, Error *error);

/* An empty recording for a writer to fill (see WriterOutputs). It keeps hours of frames, and then
 * forgets the oldest. */
Recording *recording_create(void);

/* Adds a writer's bytes to such a recording: all of the header at once, then whole chunks. False if
 * the header cannot be used. */
bool recording_append(Recording *recording, Bytes bytes, Error *error);

/* Takes in what has been added to the file since it was opened. Returns whether there was any. */
bool recording_refresh(Recording *recording);

/* NULL is allowed. */
void recording_free(Recording *recording);

/* Owned by the recording. NULL only while one from recording_create waits for its header. */
const RaceSetup *recording_setup(const Recording *recording);

/* The ticks of the first and last frames; -1 while there is none. */
int32_t recording_first_tick(const Recording *recording);
int32_t recording_last_tick(const Recording *recording);

/* The frame of exactly this tick, or NULL. Like those below, it stays valid until the next call
 * that asks for a frame or a moment. */
const Frame *recording_frame(Recording *recording, int32_t tick);

/* The first frame at or after `tick`, or NULL. */
const Frame *recording_next_frame(Recording *recording, int32_t tick);

/* The frames that a view of `tick` draws on: those within MOMENT_REACH and, in a gap, the nearest
 * on each side. `count` is 0 only if there are no frames at all. */
FrameWindow recording_window(Recording *recording, double tick);

/* The race at `time_s`, held within the first and last frames. False if there is no frame yet. */
bool recording_moment(Recording *recording, double time_s, Moment *moment);

/* The race's events and the notices so far, each in the order written. A count never falls, so a
 * caller can take up where it left off. The arrays are valid until the recording next grows. */
const RaceEvent *recording_events(const Recording *recording, int *count);
const Notice *recording_notices(const Recording *recording, int *count);

/* Whether it holds the race's results. */
bool recording_is_complete(const Recording *recording);

/* The results; or, if it is not complete, the classification as it stands at its end. */
void recording_results(Recording *recording, Results *results);

/* The classification at a race time, worked out from the events until then and the frame there. */
void recording_standings_at(Recording *recording, int32_t time_ms, Results *results);

/* Only once there is a set-up. */
const Provenance *recording_provenance(const Recording *recording);

/* Appends the bytes of its header piece, from which a writer can start a clip of it. */
void recording_copy_header(Recording *recording, Buffer *out);

/* What a recording lacks between its first and last frames, and at its end. */
typedef struct {
    int32_t missing_ticks;
    int gap_count;
    struct {
        int32_t first_tick, last_tick; /* missing */
    } gaps[8];                         /* the first few */
    uint64_t damaged_bytes;
    bool events_left_out; /* it has more than the limit, in all or at one time */
    bool closed;          /* otherwise it was cut off, or is still being written */
    bool index_agrees;    /* with the chunks, on the events and the last frame */
} Survey;

/* Checks every checksum in the file, but decodes nothing. */
void recording_survey(Recording *recording, Survey *survey);

/* From the green light, or the first frame if that is later, to the last frame. */
double recording_duration_s(const Recording *recording);

/* One line for a list of recordings. */
typedef struct {
    Provenance provenance;
    Session session;
    int car_count;
    char winner[NAME_BYTES]; /* empty unless it is complete */
    double duration_s;
    bool complete;
} RecordingSummary;

/* Reads only the two ends of the file. */
bool recording_summarise(const char *path, RecordingSummary *summary, Error *error);
