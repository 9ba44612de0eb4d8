/* Recordings at their limits, and ones made to use up a reader's memory. */
#include <zlib.h>

#include "common/replay/index.h"
#include "common/replay/journal.h"
#include "common/replay/verify.h"
#include "tests/support/recordings.h"
#include "tests/support/test.h"
#include "tests/support/tracks.h"

static BotRace *race;

static int set_up(void **state) {
    (void)state;
    Path track = test_track_least_file("Least");
    race = bot_race_create((BotRaceOptions){.track = track.text});
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    bot_race_free(race);
    return 0;
}

TEST(frames_are_kept_for_24_hours_and_no_longer) {
    FILE *stream;
    Writer *writer = test_writer_open(&race->setup, "day.chr", &stream);
    Frame frame = race->frame;
    writer_frame(writer, &frame);
    int32_t last_tick = (int32_t)race_tick(24 * 3600);
    for (frame.tick = last_tick - 10; frame.tick < last_tick + 10; frame.tick++)
        writer_frame(writer, &frame);
    test_writer_close(writer, stream);
    Recording *recording = agreement_open(test_path("day.chr").text);
    assert_near(recording_duration_s(recording), 24 * 3600, 0);
    assert_non_null(recording_frame(recording, last_tick));
    recording_free(recording);
}

TEST(a_crowd_of_events_at_one_instant_is_thinned_and_spoils_verification) {
    FILE *stream;
    Writer *writer = test_writer_open(&race->setup, "crowd.chr", &stream);
    for (int i = 0; i < 10000; i++)
        writer_event(writer, &(RaceEvent){RACE_EVENT_CONTACT, .time_ms = 500, .other = -1});
    writer_frame(writer, &race->frame);
    test_writer_close(writer, stream);
    Recording *recording = agreement_open(test_path("crowd.chr").text);
    int count;
    recording_events(recording, &count);
    assert_in_range(count, 100, 200);
    assert_contains(recording_verify(recording, (ProgressReport){0}).reason.text, "past the limit");
    recording_free(recording);
}

static void add_event(Journal *journal, RaceEventKind kind) {
    Buffer records = {0};
    record_event(&(RaceEvent){kind}, &records);
    journal_add(journal, buffer_bytes(&records), &race->setup);
    buffer_free(&records);
}

/* Its array is all but untouched, and so costs no memory. */
static Journal journal_holding(int count) {
    return (Journal){.events = {memory_alloc(LIMIT_RECORDING_EVENTS, sizeof(RaceEvent)), count,
                                LIMIT_RECORDING_EVENTS}};
}

TEST(checkpoints_give_way_first_as_events_near_their_limit) {
    Journal journal = journal_holding(LIMIT_RECORDING_EVENTS - 1);
    add_event(&journal, RACE_EVENT_SPLIT);
    assert_int_equal(journal.events.count, LIMIT_RECORDING_EVENTS - 1);
    assert_true(journal.events_left_out);
    add_event(&journal, RACE_EVENT_RETIRE);
    add_event(&journal, RACE_EVENT_RETIRE);
    assert_int_equal(journal.events.count, LIMIT_RECORDING_EVENTS);
    journal_free(&journal);
}

TEST(a_key_at_every_tick_does_not_swell_the_index) {
    Index index = INDEX_EMPTY;
    for (int32_t tick = 0; tick < 10 * BLOCK_TICKS; tick++)
        index_add(&index, &(Chunk){CHUNK_KEY, tick, {(const uint8_t[]){0, 1}, 2}}, (uint64_t)tick);
    assert_int_equal(index.keys.count, 10);
    free(index.keys.items);
}

TEST(a_track_that_inflates_beyond_its_claim_or_the_limit_is_refused) {
    enum { BOMB_BYTES = 1 << 20, ROOM = 32768 };
    const uint64_t claims[] = {BOMB_BYTES / 2, 25 << 20, UINT64_MAX};
    uint8_t *zeros = memory_alloc(BOMB_BYTES, 1);
    for (int i = 0; i < COUNT_OF(claims); i++) {
        Buffer packed = {0};
        buffer_put_varint(&packed, claims[i]);
        uint8_t *room = memset(buffer_extend(&packed, ROOM), 0, ROOM);
        require(compress2(room, &(uLongf){ROOM}, zeros, BOMB_BYTES, 1) == Z_OK);
        Error error;
        assert_null(track_unpack(buffer_bytes(&packed), &error));
        assert_contains(error.text, i ? "impossible size" : "does not decompress");
        buffer_free(&packed);
    }
    free(zeros);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_are_kept_for_24_hours_and_no_longer),
        cmocka_unit_test(a_crowd_of_events_at_one_instant_is_thinned_and_spoils_verification),
        cmocka_unit_test(checkpoints_give_way_first_as_events_near_their_limit),
        cmocka_unit_test(a_key_at_every_tick_does_not_swell_the_index),
        cmocka_unit_test(a_track_that_inflates_beyond_its_claim_or_the_limit_is_refused),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
