/* Recordings, read as files and relayed as streams. A checksum would stop almost every mutation at
 * the door, so the input is a list of bare chunks (type, tick, size, payload), which are framed
 * here. Some lower-case types stand for what would otherwise be out of a fuzzer's reach. */
#include <sys/mman.h>
#include <unistd.h>
#define ZLIB_CONST
#include <zlib.h>

#include "client/telemetry/comparison.h"
#include "client/telemetry/highlights.h"
#include "tests/support/fuzz.h"
#include "tests/support/recordings.h"
#include "tests/support/test.h"
#include "tests/support/tracks.h"

enum {
    SOUND_HEADER = 'h',
    SOUND_SETUP = 's',
    RAW_BYTES = 'r',
    BARE_KEY = 'k', /* with its tokens not yet deflated */
    BARE_SLICE = 'f',
    SLICE_HEAD = 2,
};

/* A few slices of a race in which a lap is claimed, with a notice, results and an index. */
static Bytes sound_file(void) {
    static Buffer file;
    if (file.size)
        return buffer_bytes(&file);
    Path track = test_track_least_file("Least");
    BotRaceOptions options = {.cars = 2, .track = track.text, .time_limit_ms = 1400};
    Take take = take_race(bot_race_create(options), NULL);
    FILE *stream;
    Writer *writer = test_writer_open(&take.race->setup, "sound.chr", &stream);
    take_write(&take, writer, 0, 7);
    take_write(&take, writer, 228, 250);
    writer_event(writer,
                 &(RaceEvent){RACE_EVENT_LAP, 1, 1100, .lap = {1, 1, 300, {100, 100, 100}}});
    writer_event(writer, &(RaceEvent){RACE_EVENT_SPLIT, 0, 900, 1, 1, 900});
    writer_event(writer, &(RaceEvent){RACE_EVENT_CONTACT, 0, 950, .other = 1, .speed_mps = 9});
    writer_notice(writer, &(Notice){NOTICE_CHAT, 5, "Ana", "hi"});
    writer_copy_results(writer, &take.results);
    test_writer_close(writer, stream);
    take_free(&take);
    file = test_read(test_path("sound.chr").text);
    return buffer_bytes(&file);
}

/* Unpacking the sound set-up would be most of every run, and has a target of its own. So the linker
 * sends the reader here, and it is done once. */
// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names
bool __real_race_setup_unpack(Bytes packed, RaceSetup *setup, Error *error);
bool __wrap_race_setup_unpack(Bytes packed, RaceSetup *setup, Error *error);
void __real_race_setup_free(RaceSetup *setup);
void __wrap_race_setup_free(RaceSetup *setup);

static RaceSetup sound_setup;

bool __wrap_race_setup_unpack(Bytes packed, RaceSetup *setup, Error *error) {
    Chunk sound;
    test_find_chunk(sound_file(), CHUNK_SETUP, 0, &sound);
    if (packed.size != sound.payload.size ||
        memcmp(packed.data, sound.payload.data, packed.size) != 0)
        return __real_race_setup_unpack(packed, setup, error);
    assert_ok(sound_setup.track || __real_race_setup_unpack(packed, &sound_setup, error), *error);
    *setup = sound_setup;
    return true;
}

void __wrap_race_setup_free(RaceSetup *setup) {
    if (setup->track != sound_setup.track || !setup->track)
        __real_race_setup_free(setup);
}
// NOLINTEND(bugprone-reserved-identifier)

/* One stored deflate block. */
static void frame_bare_slice(Buffer *file, int type, int32_t tick, Bytes bare) {
    if (bare.size < SLICE_HEAD)
        return;
    Buffer payload = {0};
    size_t size = bare.size - SLICE_HEAD;
    buffer_append(&payload, bare.data, SLICE_HEAD);
    buffer_put_uint(&payload, 1 | size << 8 | ~size << 24, 5);
    buffer_append(&payload, bare.data + SLICE_HEAD, size);
    chunk_write(file, type == BARE_KEY ? CHUNK_KEY : CHUNK_SLICE, tick, buffer_bytes(&payload));
    buffer_free(&payload);
}

static void frame_chunks(Bytes input, Buffer *file) {
    signature_write(file);
    for (Reader reader = {input}; reader.rest.size;) {
        int type = (int)reader_uint(&reader, 1);
        int32_t tick = (int32_t)reader_uint(&reader, 2);
        Bytes payload = {.size = reader_uint(&reader, 2)};
        payload.data = reader_take(&reader, payload.size);
        Chunk sound;
        if (reader.failed)
            return;
        if (type == SOUND_HEADER || type == SOUND_SETUP) {
            test_find_chunk(sound_file(), type == SOUND_HEADER ? CHUNK_HEADER : CHUNK_SETUP, 0,
                            &sound);
            chunk_write(file, sound.type, 0, sound.payload);
        } else if (type == BARE_KEY || type == BARE_SLICE) {
            frame_bare_slice(file, type, tick, payload);
        } else if (type == RAW_BYTES) {
            buffer_append(file, payload.data, payload.size);
        } else {
            chunk_write(file, type, tick, payload);
        }
    }
}

static void analyse(Recording *recording) {
    Highlights highlights = {0};
    highlights_update(&highlights, recording);
    for (int i = 0; i < highlights.list.count; i++)
        highlight_describe(&highlights.list.items[i], recording_setup(recording));
    highlights_free(&highlights);

    LapTable laps = {0};
    lap_table_update(&laps, recording);
    Error error;
    Trace *trace = laps.laps.count ? trace_read(recording, laps.laps.items, &error) : NULL;
    Comparison comparison = {0};
    if (trace)
        require(
            comparison_make(&comparison, recording_setup(recording)->track, trace, trace, &error));
    comparison_free(&comparison);
    trace_free(trace);
    lap_table_free(&laps);
}

static void play(Recording *recording) {
    static Moment moment;
    int32_t tick = -1;
    for (const Frame *frame; (frame = recording_next_frame(recording, tick + 1));) {
        require(frame->tick > tick && frame->car_count == recording_setup(recording)->car_count);
        tick = frame->tick;
        for (int id = 0; id < CHANNEL_COUNT; id++)
            require(channel_limit(&channels[id], frame->cars[1].values[id]) ==
                    frame->cars[1].values[id]);
        require(recording_moment(recording, race_time_s(tick + 0.5), &moment));
        require(isfinite(vec3_length(moment.cars[0].acceleration)));
    }
    Results results;
    recording_results(recording, &results);
    recording_survey(recording, &(Survey){0});
    recording_verify(recording, (ProgressReport){0});
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Buffer file = {0};
    frame_chunks((Bytes){data, size}, &file);
    int descriptor = memfd_create("fuzz", 0);
    require(write(descriptor, file.data, file.size) == (ssize_t)file.size);
    Path path = path_format("/proc/self/fd/%d", descriptor);
    Error error;
    recording_summarise(path.text, &(RecordingSummary){0}, &error);
    Recording *recording = recording_open(path.text, &error);
    if (recording) {
        play(recording);
        analyse(recording);
    }
    recording_free(recording);
    close(descriptor);

    static const Frame frame = {300, 2};
    Writer *writer = writer_create(NULL, (WriterOutputs){0});
    writer_relay(writer, buffer_bytes(&file), &error);
    writer_frame(writer, &frame);
    writer_close(writer);
    buffer_free(&file);
    return 0;
}

static void put_chunk(Buffer *sample, int type, int32_t tick, Bytes payload) {
    buffer_put_uint(sample, (uint64_t)type | (uint64_t)tick << 8 | payload.size << 24, 5);
    buffer_append(sample, payload.data, payload.size);
}

static void put_bare_slice(Buffer *sample, const Chunk *chunk) {
    uint8_t bare[4096] = {chunk->payload.data[0], chunk->payload.data[1]};
    z_stream stream = {.next_in = chunk->payload.data + SLICE_HEAD,
                       .avail_in = (uInt)chunk->payload.size - SLICE_HEAD,
                       .next_out = bare + SLICE_HEAD,
                       .avail_out = sizeof bare - SLICE_HEAD};
    require(inflateInit2(&stream, -MAX_WBITS) == Z_OK &&
            inflate(&stream, Z_FINISH) == Z_STREAM_END);
    put_chunk(sample, chunk->type == CHUNK_KEY ? BARE_KEY : BARE_SLICE, chunk->tick,
              (Bytes){bare, SLICE_HEAD + stream.total_out});
    inflateEnd(&stream);
}

/* The first has a sound header and bare slices, and so no true index; the second is as written. */
bool fuzz_sample(int index, Buffer *sample) {
    Bytes file = sound_file();
    Chunk chunk;
    for (size_t offset = SIGNATURE_BYTES; index < 2 && offset < file.size; offset += chunk.size) {
        chunk_parse((Bytes){file.data + offset, file.size - offset}, &chunk);
        if (chunk.type == CHUNK_SETUP)
            put_chunk(sample, SOUND_SETUP, 0, (Bytes){0});
        else if (index == 0 && chunk.type == CHUNK_HEADER)
            put_chunk(sample, SOUND_HEADER, 0, (Bytes){0});
        else if (index == 0 && (chunk.type == CHUNK_KEY || chunk.type == CHUNK_SLICE))
            put_bare_slice(sample, &chunk);
        else
            put_chunk(sample, chunk.type, chunk.tick, chunk.payload);
    }
    return index < 2;
}
