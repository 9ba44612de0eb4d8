#include <zlib.h>

#include "common/base/random.h"
#include "common/replay/block.h"
#include "tests/support/recordings.h"
#include "tests/support/test.h"

static Take take;
static Buffer whole;
static size_t body_offset;

static int set_up(void **state) {
    (void)state;
    take = take_race(bot_race_create((BotRaceOptions){.cars = 2, .time_limit_ms = 7000}), NULL);
    whole = test_read(take_save(&take, "whole.chr").text);
    Chunk setup;
    body_offset = test_find_chunk(buffer_bytes(&whole), CHUNK_SETUP, 0, &setup) + setup.size;
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    take_free(&take);
    buffer_free(&whole);
    return 0;
}

static size_t find(int type, int32_t tick, Chunk *chunk) {
    return test_find_chunk(buffer_bytes(&whole), type, tick, chunk);
}

/* The whole file with `removed` bytes at `offset` replaced. */
static Path splice(size_t offset, size_t removed, Bytes inserted) {
    Buffer file = {0};
    buffer_append(&file, whole.data, offset);
    buffer_append(&file, inserted.data, inserted.size);
    buffer_append(&file, whole.data + offset + removed, whole.size - offset - removed);
    Path path = test_write_bytes("spliced.chr", buffer_bytes(&file));
    buffer_free(&file);
    return path;
}

static void assert_refused(Path path, const char *cause) {
    Error error;
    assert_null(recording_open(path.text, &error));
    assert_contains(error.text, path.text);
    assert_contains(error.text, cause);
}

static int frames_within(size_t size) {
    int frames = 0;
    Chunk chunk;
    SliceSpan span;
    for (size_t offset = body_offset;
         chunk_parse((Bytes){whole.data + offset, size - offset}, &chunk) == CHUNK_INTACT;
         offset += chunk.size)
        if (slice_span(&chunk, &span))
            frames = span.last_tick + 1;
    return frames;
}

TEST(a_file_cut_anywhere_gives_every_whole_slice) {
    Chunk key;
    size_t key_offset = find(CHUNK_KEY, 240, &key);
    Random random = {1};
    for (size_t size = body_offset; size < whole.size;) {
        Recording *recording = agreement_open(splice(size, whole.size - size, (Bytes){0}).text);
        assert_int_equal(assert_frames_from(recording, &take), frames_within(size));
        Survey survey;
        recording_survey(recording, &survey);
        assert_false(survey.closed || survey.gap_count || survey.damaged_bytes);
        recording_free(recording);
        bool in_head = size >= key_offset && size <= key_offset + CHUNK_HEAD_BYTES;
        size_t next = size + (in_head ? 1 : 1 + (size_t)random_below(&random, 200));
        size = size < key_offset && next > key_offset ? key_offset : next;
    }
}

TEST(what_cannot_be_read_at_all_is_refused_with_the_cause) {
    assert_refused(splice(0, whole.size, (Bytes){0}), "empty");
    assert_refused(splice(100, whole.size - 100, (Bytes){0}), "cut off in its header");
    assert_refused(splice(body_offset - 1, whole.size - body_offset + 1, (Bytes){0}),
                   "cut off in its set-up");
    assert_refused(splice(body_offset - 9, 1, (Bytes){0}), "set-up is damaged");
    assert_refused(splice(8, 1, (Bytes){(const uint8_t[]){7}, 1}), "format 7 is newer");
    assert_refused(test_write("notes.chr", "These are only some notes."),
                   "not a Chicane recording");
    assert_refused(test_path(""), "a folder");
    assert_refused(test_path("absent.chr"), "No such file");
}

static void assert_lacks_only(Path path, int32_t first_tick, int32_t last_tick) {
    Recording *recording = agreement_open(path.text);
    int missing = last_tick - first_tick + 1;
    assert_int_equal(assert_frames_from(recording, &take), take.frames.count - missing);
    Survey survey;
    recording_survey(recording, &survey);
    assert_int_equal(survey.missing_ticks, missing);
    assert_true(!missing || survey.gaps[0].first_tick == first_tick);
    assert_true(survey.closed && recording_is_complete(recording));
    int count;
    recording_events(recording, &count);
    assert_int_equal(count, take.events.count);
    recording_free(recording);
}

TEST(damage_costs_no_more_than_the_rest_of_its_block) {
    static const uint8_t junk[40] = {0xc5, 'F', 1, 2, 3};
    Chunk chunk;
    size_t slice = find(CHUNK_SLICE, 300, &chunk);
    for (size_t at = 0; at < CHUNK_HEAD_BYTES + 4; at++) {
        uint8_t flipped = whole.data[slice + at] ^ 4;
        assert_lacks_only(splice(slice + at, 1, (Bytes){&flipped, 1}), 300, 359);
    }
    assert_lacks_only(splice(slice + 20, 0, (Bytes){junk, sizeof junk}), 300, 359);
    assert_lacks_only(splice(find(CHUNK_KEY, 240, &chunk) + 20, 1, (Bytes){junk, 3}), 240, 359);
    /* Lost bytes pull the next key into what the last slice claims as its own. */
    assert_lacks_only(splice(find(CHUNK_SLICE, 354, &chunk) + 20, 9, (Bytes){0}), 354, 359);
}

TEST(damage_to_events_or_to_the_index_costs_nothing) {
    static const uint8_t junk[] = {0xde, 0xad};
    Chunk chunk;
    assert_lacks_only(splice(find(CHUNK_EVENTS, 0, &chunk) + 17, 2, (Bytes){junk, 2}), 0, -1);
    assert_lacks_only(splice(find(CHUNK_INDEX, 0, &chunk) + 17, 2, (Bytes){junk, 2}), 0, -1);
}

TEST(chunks_and_records_of_unknown_kinds_are_skipped) {
    static const uint8_t record[] = {99, 2, 'h', 'i'};
    Buffer chunks = {0};
    chunk_write(&chunks, 'q', 300, (Bytes){record, sizeof record});
    chunk_write(&chunks, CHUNK_EVENTS, 300, (Bytes){record, sizeof record});
    Chunk chunk;
    assert_lacks_only(splice(find(CHUNK_SLICE, 300, &chunk), 0, buffer_bytes(&chunks)), 0, -1);
    buffer_free(&chunks);
}

TEST(a_channel_of_an_unknown_name_is_skipped_and_a_missing_one_is_zero) {
    Chunk header;
    size_t offset = find(CHUNK_HEADER, 0, &header);
    Buffer payload = {0}, renamed = {0};
    buffer_append(&payload, header.payload.data, header.payload.size);
    char *name = memmem(payload.data, payload.size, "throttle", strlen("throttle"));
    require(name);
    name[0] = 'x';
    chunk_write(&renamed, CHUNK_HEADER, 0, buffer_bytes(&payload));
    Recording *recording = agreement_open(splice(offset, header.size, buffer_bytes(&renamed)).text);
    static Frame expected;
    frame_copy(&expected, take.frames.items[300]);
    assert_true(expected.cars[0].values[CHANNEL_THROTTLE] > 0);
    expected.cars[0].values[CHANNEL_THROTTLE] = expected.cars[1].values[CHANNEL_THROTTLE] = 0;
    assert_frames_equal(recording_frame(recording, 300), &expected);
    recording_free(recording);
    buffer_free(&payload);
    buffer_free(&renamed);
}

TEST(a_slice_that_inflates_beyond_its_frames_is_dropped) {
    enum { BOMB_BYTES = 4 << 20, ZLIB_HEAD = 2 };
    uint8_t *tokens = memory_alloc(BOMB_BYTES, 1);
    static uint8_t payload[32768];
    uLongf size = sizeof payload;
    require(compress2(payload, &size, tokens, BOMB_BYTES, 1) == Z_OK);
    memcpy(payload, (const uint8_t[ZLIB_HEAD]){1, 0x3f}, ZLIB_HEAD); /* a slice's own head */
    Buffer bomb = {0};
    chunk_write(&bomb, CHUNK_SLICE, 300, (Bytes){payload, size});
    Chunk chunk;
    size_t offset = find(CHUNK_SLICE, 300, &chunk);
    Recording *recording = agreement_open(splice(offset, chunk.size, buffer_bytes(&bomb)).text);
    assert_int_equal(assert_frames_from(recording, &take), take.frames.count - 60);
    recording_free(recording);
    buffer_free(&bomb);
    free(tokens);
}

TEST(heads_nested_in_one_another_take_work_in_step_with_their_size) {
    enum { HEADS = 16384 };
    uint8_t *zeros = memory_alloc(HEADS, CHUNK_HEAD_BYTES);
    Buffer head = {0}, heads = {0};
    chunk_write(&head, CHUNK_SLICE, 0, (Bytes){zeros, HEADS * CHUNK_HEAD_BYTES / 2});
    for (int i = 0; i < HEADS; i++)
        buffer_append(&heads, head.data, CHUNK_HEAD_BYTES);
    ChunkFile file;
    Error error;
    assert_ok(chunk_file_open(&file, test_write_bytes("heads", buffer_bytes(&heads)).text, &error),
              error);
    ChunkWalk walk = {0};
    assert_false(chunk_file_next(&file, &walk, file.size, &(Chunk){0}));
    assert_in_range(walk.wasted_bytes, 1, 10 * heads.size);
    chunk_file_close(&file);
    buffer_free(&head);
    buffer_free(&heads);
    free(zeros);
}

TEST(a_relay_refuses_damage_and_all_that_follows) {
    Writer *writer = writer_create(NULL, (WriterOutputs){0});
    Error error;
    assert_ok(writer_relay(writer, (Bytes){whole.data, body_offset}, &error), error);
    assert_false(writer_relay(writer, (Bytes){whole.data + body_offset + 1, 100}, &error));
    assert_false(writer_relay(writer, (Bytes){whole.data + body_offset, 100}, &error));
    assert_contains(error.text, "damaged");
    writer_close(writer);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_cut_anywhere_gives_every_whole_slice),
        cmocka_unit_test(what_cannot_be_read_at_all_is_refused_with_the_cause),
        cmocka_unit_test(damage_costs_no_more_than_the_rest_of_its_block),
        cmocka_unit_test(damage_to_events_or_to_the_index_costs_nothing),
        cmocka_unit_test(chunks_and_records_of_unknown_kinds_are_skipped),
        cmocka_unit_test(a_channel_of_an_unknown_name_is_skipped_and_a_missing_one_is_zero),
        cmocka_unit_test(a_slice_that_inflates_beyond_its_frames_is_dropped),
        cmocka_unit_test(heads_nested_in_one_another_take_work_in_step_with_their_size),
        cmocka_unit_test(a_relay_refuses_damage_and_all_that_follows),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
