#include "common/replay/reader.h"

#include <assert.h>
#include <string.h>

#include "common/replay/journal.h"
#include "common/replay/playback.h"

/* What a recording in memory keeps: over two hours of a full field. */
enum { LIVE_KEPT_BYTES = 120 << 20 };

struct Recording {
    ChunkFile file;
    Header header;
    RaceSetup setup;
    uint64_t body_offset; /* of the first chunk after the set-up; 0 until that is read */
    ChunkWalk walk;       /* how far the index and the journal have been gathered */
    Index index;
    Journal journal;
    uint64_t records_hash; /* of all that the journal was given */
    Playback *playback;
};

static Recording *recording_alloc(void) {
    Recording *recording = memory_alloc(1, sizeof *recording);
    recording->index = INDEX_EMPTY;
    recording->records_hash = HASH_START;
    recording->playback = playback_create(&recording->file, &recording->header, &recording->index);
    return recording;
}

static bool read_setup(Recording *recording, Error *error) {
    uint64_t offset;
    if (!header_read(&recording->file, &recording->header, &offset, error))
        return false;
    Chunk chunk;
    ChunkState state = chunk_file_parse(&recording->file, offset, &chunk);
    if (state != CHUNK_INTACT || chunk.type != CHUNK_SETUP)
        return header_refuse(state, "set-up", error);
    if (!race_setup_unpack(chunk.payload, &recording->setup, error))
        return false;
    if (recording->setup.car_count != recording->header.car_count)
        return error_set(error,
                         "the recording's header and set-up disagree on how many cars raced");
    recording->walk.offset = recording->body_offset = offset + chunk.size;
    return true;
}

static void take_records(Recording *recording, Bytes records) {
    journal_add(&recording->journal, records, &recording->setup);
    recording->records_hash = hash_bytes(recording->records_hash, records.data, records.size);
}

/* Walks on to the end of the file, gathering the index and the journal. */
static bool gather(Recording *recording) {
    ChunkWalk *walk = &recording->walk;
    bool found = false;
    for (Chunk chunk; chunk_file_next(&recording->file, walk, recording->file.size, &chunk);) {
        found = true;
        if (chunk.type == CHUNK_EVENTS)
            take_records(recording, chunk.payload);
        else
            index_add(&recording->index, &chunk, walk->offset - chunk.size);
    }
    return found;
}

Recording *recording_open(const char *path, Error *error) {
    Recording *recording = recording_alloc();
    if (!chunk_file_open(&recording->file, path, error) || !read_setup(recording, error)) {
        error_add_context(error, "%s", path);
        recording_free(recording);
        return NULL;
    }
    Ending ending;
    Bytes records;
    if (ending_read(&recording->file, &ending) &&
        index_read(&recording->file, &ending, &recording->index, &records)) {
        take_records(recording, records);
        recording->walk.offset = recording->file.size;
    } else {
        gather(recording);
    }
    return recording;
}

Recording *recording_create(void) {
    Recording *recording = recording_alloc();
    recording->file = CHUNK_FILE_IN_MEMORY;
    return recording;
}

static void forget_oldest(Recording *recording) {
    Index *index = &recording->index;
    chunk_file_forget(&recording->file, LIVE_KEPT_BYTES / 4);
    int lost = 0;
    while (lost < index->keys.count &&
           index->keys.items[lost].offset < recording->file.window_offset)
        lost++;
    index->keys.count -= lost;
    if (lost)
        memmove(index->keys.items, index->keys.items + lost, index->keys.count * sizeof(KeyEntry));
}

bool recording_append(Recording *recording, Bytes bytes, Error *error) {
    chunk_file_append(&recording->file, bytes);
    if (!recording->body_offset && !read_setup(recording, error))
        return false;
    gather(recording);
    if (recording->file.window.size > LIVE_KEPT_BYTES)
        forget_oldest(recording);
    return true;
}

bool recording_refresh(Recording *recording) {
    chunk_file_measure(&recording->file);
    return recording->body_offset && gather(recording);
}

void recording_free(Recording *recording) {
    if (!recording)
        return;
    playback_free(recording->playback);
    journal_free(&recording->journal);
    free(recording->index.keys.items);
    race_setup_free(&recording->setup);
    chunk_file_close(&recording->file);
    free(recording);
}

const RaceSetup *recording_setup(const Recording *recording) {
    return recording->body_offset ? &recording->setup : NULL;
}

const Provenance *recording_provenance(const Recording *recording) {
    assert(recording->body_offset);
    return &recording->header.provenance;
}

void recording_copy_header(Recording *recording, Buffer *out) {
    Bytes start = chunk_file_read(&recording->file, 0, recording->body_offset);
    buffer_append(out, start.data,
                  start.size < recording->body_offset ? start.size : recording->body_offset);
}

int32_t recording_first_tick(const Recording *recording) {
    return recording->index.keys.count ? recording->index.keys.items[0].tick : -1;
}

int32_t recording_last_tick(const Recording *recording) {
    return recording->index.keys.count ? recording->index.chain.last_tick : -1;
}

double recording_duration_s(const Recording *recording) {
    return ticks_raced_s(recording_first_tick(recording), recording_last_tick(recording));
}

const Frame *recording_next_frame(Recording *recording, int32_t tick) {
    return playback_nearest(recording->playback, tick, 1);
}

const Frame *recording_frame(Recording *recording, int32_t tick) {
    const Frame *frame = recording_next_frame(recording, tick);
    return frame && frame->tick == tick ? frame : NULL;
}

FrameWindow recording_window(Recording *recording, double tick) {
    return playback_window(recording->playback, tick);
}

bool recording_moment(Recording *recording, double time_s, Moment *moment) {
    FrameWindow window = recording_window(recording, race_tick(time_s));
    if (window.count)
        moment_from_frames(window, race_tick(time_s), moment);
    return window.count > 0;
}

const RaceEvent *recording_events(const Recording *recording, int *count) {
    *count = recording->journal.events.count;
    return recording->journal.events.items;
}

const Notice *recording_notices(const Recording *recording, int *count) {
    *count = recording->journal.notices.count;
    return recording->journal.notices.items;
}

bool recording_is_complete(const Recording *recording) {
    return recording->journal.complete;
}

void recording_results(Recording *recording, Results *results) {
    if (recording->journal.complete) {
        *results = recording->journal.results;
        return;
    }
    recording_standings_at(recording, INT32_MAX, results);
    results->time_ms = maxi(race_time_ms(recording_last_tick(recording)), 0);
}

void recording_standings_at(Recording *recording, int32_t time_ms, Results *results) {
    const RaceSetup *setup = &recording->setup;
    Moment moment = {0};
    recording_moment(recording, time_ms / 1000.0, &moment);
    *results = (Results){.time_ms = time_ms, .count = setup->car_count};
    for (int car = 0; car < setup->car_count; car++)
        results->standings[car] = (Standing){.car = car, .distance_m = moment.cars[car].progress_m};
    for (int i = 0; i < recording->journal.events.count; i++) {
        const RaceEvent *event = &recording->journal.events.items[i];
        if (event->time_ms <= time_ms)
            standing_apply(&results->standings[event->car], event);
    }
    standings_sort(setup->session, results->standings, results->count);
}

static void survey_frame(Survey *survey, int32_t *next_tick, int32_t tick) {
    if (tick > *next_tick) {
        if (survey->gap_count < COUNT_OF(survey->gaps)) {
            survey->gaps[survey->gap_count].first_tick = *next_tick;
            survey->gaps[survey->gap_count].last_tick = tick - 1;
        }
        survey->gap_count++;
        survey->missing_ticks += tick - *next_tick;
    }
    *next_tick = tick + 1;
}

void recording_survey(Recording *recording, Survey *survey) {
    *survey = (Survey){.events_left_out = recording->journal.events_left_out};
    ChunkWalk walk = {.offset = recording->body_offset};
    SliceChain chain = SLICE_CHAIN_START;
    uint64_t records_hash = HASH_START;
    int32_t next_tick = recording_first_tick(recording);
    for (Chunk chunk; chunk_file_next(&recording->file, &walk, recording->file.size, &chunk);) {
        SliceSpan span;
        survey->closed = chunk.type == CHUNK_END;
        if (chunk.type == CHUNK_EVENTS)
            records_hash = hash_bytes(records_hash, chunk.payload.data, chunk.payload.size);
        if (slice_span(&chunk, &span) && slice_chain_follow(&chain, &span))
            for (int32_t tick = span.first_tick; tick <= span.last_tick; tick++)
                if (span.present >> (tick - span.first_tick) & 1)
                    survey_frame(survey, &next_tick, tick);
    }
    if (next_tick >= 0)
        survey_frame(survey, &next_tick, recording_last_tick(recording) + 1);
    survey->damaged_bytes = walk.damaged_bytes;
    survey->index_agrees = records_hash == recording->records_hash &&
                           chain.last_tick == recording->index.chain.last_tick;
}
