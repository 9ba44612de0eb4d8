#include "common/base/random.h"
#include "common/replay/block.h"
#include "tests/support/recordings.h"
#include "tests/support/test.h"

static Take take;
static int32_t last_tick;

static int set_up(void **state) {
    (void)state;
    take = take_race(bot_race_create((BotRaceOptions){.cars = 3, .keys = 1}), NULL);
    last_tick = take.frames.count - 1;
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    take_free(&take);
    return 0;
}

static void assert_all_events(const Recording *recording) {
    int count;
    const RaceEvent *events = recording_events(recording, &count);
    assert_int_equal(count, take.events.count);
    assert_memory_equal(events, take.events.items, (size_t)count * sizeof *events);
}

TEST(a_file_gives_back_the_set_up_frames_events_and_results) {
    Recording *recording = agreement_open(take_save(&take, "whole.chr").text);
    assert_int_equal(recording_setup(recording)->track->hash, take.race->setup.track->hash);
    assert_string_equal(recording_setup(recording)->entrants[2].name, "Bot 3");
    assert_int_equal(assert_frames_from(recording, &take), take.frames.count);
    assert_all_events(recording);
    Results results, worked_out;
    recording_results(recording, &results);
    recording_standings_at(recording, INT32_MAX, &worked_out);
    assert_true(recording_is_complete(recording));
    for (int i = 0; i < 3; i++) {
        assert_int_equal(results.standings[i].time_ms, take.results.standings[i].time_ms);
        assert_int_equal(worked_out.standings[i].car, take.results.standings[i].car);
    }
    recording_free(recording);
}

TEST(seeking_in_any_order_gives_the_same_frames_and_moments) {
    static Moment sought, expected;
    Recording *recording = agreement_open(take_save(&take, "whole.chr").text);
    Random random = {1};
    for (int i = 0; i < 200; i++) {
        int32_t tick = random_below(&random, last_tick);
        assert_frames_equal(recording_frame(recording, tick), take.frames.items[tick]);
        double time_s = race_time_s(random_between(&random, -20, (float)last_tick + 20));
        assert_true(recording_moment(recording, time_s, &sought));
        FrameWindow all = {(const Frame *const *)take.frames.items, take.frames.count};
        moment_from_frames(all, race_tick(time_s), &expected);
        assert_near(vec3_distance(sought.cars[1].position, expected.cars[1].position), 0, 0);
        assert_near(vec3_distance(sought.cars[1].velocity, expected.cars[1].velocity), 0, 0);
    }
    assert_null(recording_frame(recording, last_tick + 1));
    assert_null(recording_frame(recording, -1));
    recording_free(recording);
}

/* Any values, changing whenever their channels let them. */
static void scramble(Frame *frame, int32_t tick, Random *random) {
    for (int car = 0; car < frame->car_count; car++)
        for (int id = 0; id < CHANNEL_COUNT; id++) {
            const Channel *channel = &channels[id];
            int32_t *value = &frame->cars[car].values[id];
            if (frame->tick >= 0 && frame->tick / channel->period == tick / channel->period)
                continue;
            int32_t any = channel->min + random_below(random, channel->max - channel->min + 1);
            int32_t choices[] = {any, channel->min, channel->max, *value, *value + 1};
            *value = channel_limit(channel, choices[random_below(random, COUNT_OF(choices))]);
        }
    frame->tick = tick;
}

TEST(any_values_survive_any_holes_and_flushes) {
    static Frame frame, previous;
    for (uint64_t seed = 0; seed < 8; seed++) {
        Random random = {seed};
        Recording *live = recording_create();
        Writer *writer = writer_create(&take.race->setup, (WriterOutputs){.live = live});
        frame = (Frame){-1, 3};
        for (int i = 0; i < 500; i++) {
            int longest_step = random_below(&random, 20) ? 1 + (int)seed : 400;
            previous = frame;
            scramble(&frame, frame.tick + 1 + random_below(&random, longest_step), &random);
            writer_frame(writer, &frame);
            if (random_below(&random, 4))
                continue;
            writer_flush(writer);
            assert_frames_equal(recording_next_frame(live, previous.tick + 1), &frame);
            if (i > 0)
                assert_frames_equal(recording_frame(live, previous.tick), &previous);
        }
        writer_close(writer);
        recording_free(live);
    }
}

TEST(a_window_in_a_gap_has_the_frames_on_both_sides) {
    Recording *live = recording_create();
    assert_null(recording_setup(live));
    assert_int_equal(recording_window(live, 5).count, 0);
    Writer *writer = writer_create(&take.race->setup, (WriterOutputs){.live = live});
    take_write(&take, writer, 0, 300);
    take_write(&take, writer, 620, 700);
    writer_frame(writer, take.frames.items[400]);
    writer_close(writer);
    FrameWindow window = recording_window(live, 450.5);
    assert_int_equal(window.count, 2);
    assert_frames_equal(window.frames[0], take.frames.items[300]);
    assert_frames_equal(window.frames[1], take.frames.items[620]);
    recording_free(live);
}

typedef struct {
    Recording *live;
    Bytes padding;
} Padded;

static void pad_piece(const Piece *piece, void *context) {
    const Padded *padded = context;
    Error error;
    assert_ok(recording_append(padded->live, piece->bytes, &error), error);
    assert_ok(recording_append(padded->live, padded->padding, &error), error);
}

TEST(a_recording_in_memory_forgets_its_oldest_frames_but_no_event) {
    static const uint8_t zeros[3 << 18];
    Buffer padding = {0};
    chunk_write(&padding, 'p', 0, (Bytes){zeros, sizeof zeros});
    Padded padded = {recording_create(), buffer_bytes(&padding)};
    Writer *writer =
        writer_create(&take.race->setup, (WriterOutputs){.piece = pad_piece, .context = &padded});
    take_write(&take, writer, 0, last_tick);
    writer_close(writer);
    int32_t first_tick = recording_first_tick(padded.live);
    assert_true(first_tick > 0);
    assert_int_equal(assert_frames_from(padded.live, &take), last_tick + 1 - first_tick);
    assert_all_events(padded.live);
    recording_free(padded.live);
    buffer_free(&padding);
}

TEST(a_file_can_be_followed_while_it_is_written) {
    FILE *stream;
    Writer *writer = test_writer_open(&take.race->setup, "growing.chr", &stream);
    fflush(stream);
    Recording *recording = agreement_open(test_path("growing.chr").text);
    assert_int_equal(recording_last_tick(recording), -1);
    for (int32_t tick = 0; tick <= last_tick; tick++) {
        take_write(&take, writer, tick, tick);
        fflush(stream);
        recording_refresh(recording);
        int32_t known = recording_last_tick(recording);
        assert_in_range(tick - known, 0, SLICE_TICKS);
        if (known >= 0)
            assert_frames_equal(recording_frame(recording, known), take.frames.items[known]);
    }
    assert_false(recording_is_complete(recording));
    writer_copy_results(writer, &take.results);
    test_writer_close(writer, stream);
    assert_true(recording_refresh(recording) && recording_is_complete(recording));
    assert_all_events(recording);
    recording_free(recording);
}

/* What a server would send to three kinds of client. */
typedef struct {
    Buffer spectator, latecomer, driver;
    bool following;
} Audience;

static void send_piece(const Piece *piece, void *context) {
    Audience *audience = context;
    bool frames = piece->kind == PIECE_KEY || piece->kind == PIECE_FRAMES;
    if (piece->kind == PIECE_KEY)
        audience->following = piece->tick / BLOCK_TICKS % 4 == 3;
    buffer_append(&audience->spectator, piece->bytes.data, piece->bytes.size);
    if (!frames || audience->following)
        buffer_append(&audience->latecomer, piece->bytes.data, piece->bytes.size);
    if (!frames)
        buffer_append(&audience->driver, piece->bytes.data, piece->bytes.size);
}

static Audience broadcast(void) {
    Audience audience = {0};
    FILE *stream = fopen(test_path("server.chr").text, "wb");
    Writer *writer =
        writer_create(&take.race->setup,
                      (WriterOutputs){.stream = stream, .piece = send_piece, .context = &audience});
    take_write(&take, writer, 0, last_tick);
    writer_notice(writer, &(Notice){NOTICE_CHAT, 1234, "Zoë", "gg"});
    writer_copy_results(writer, &take.results);
    test_writer_close(writer, stream);
    return audience;
}

static void audience_free(Audience *audience) {
    buffer_free(&audience->spectator);
    buffer_free(&audience->latecomer);
    buffer_free(&audience->driver);
}

static void relay_in_bits(Writer *writer, const Buffer *bytes, size_t from, size_t to) {
    Random random = {from};
    Error error;
    for (size_t size; from < to; from += size) {
        size = 1 + (size_t)random_below(&random, mini((int)(to - from), 300));
        assert_ok(writer_relay(writer, (Bytes){bytes->data + from, size}, &error), error);
    }
}

static Recording *relay_to_file(const Buffer *bytes, const char *name) {
    FILE *stream;
    Writer *writer = test_writer_open(NULL, name, &stream);
    relay_in_bits(writer, bytes, 0, bytes->size);
    test_writer_close(writer, stream);
    return agreement_open(test_path(name).text);
}

TEST(a_spectator_from_the_start_writes_the_very_file_of_the_server) {
    Audience audience = broadcast();
    Recording *recording = relay_to_file(&audience.spectator, "spectator.chr");
    Buffer ours = test_read(test_path("spectator.chr").text);
    Buffer theirs = test_read(test_path("server.chr").text);
    assert_int_equal(ours.size, theirs.size);
    assert_memory_equal(ours.data, theirs.data, ours.size);
    int count;
    const Notice *notices = recording_notices(recording, &count);
    assert_int_equal(count, 1);
    assert_string_equal(notices[0].name, "Zoë");
    buffer_free(&ours);
    buffer_free(&theirs);
    recording_free(recording);
    audience_free(&audience);
}

TEST(a_spectator_who_is_late_and_skipped_forward_knows_every_event) {
    Audience audience = broadcast();
    Recording *recording = relay_to_file(&audience.latecomer, "late.chr");
    assert_int_equal(recording_first_tick(recording), 3 * BLOCK_TICKS);
    assert_true(assert_frames_from(recording, &take) >= 2 * BLOCK_TICKS);
    assert_all_events(recording);
    Survey survey;
    recording_survey(recording, &survey);
    assert_int_equal(survey.gaps[0].first_tick, 4 * BLOCK_TICKS);
    assert_int_equal(survey.gaps[0].last_tick, 7 * BLOCK_TICKS - 1);
    assert_true(survey.closed && !survey.damaged_bytes && recording_is_complete(recording));
    recording_free(recording);
    audience_free(&audience);
}

TEST(a_driver_joins_relayed_events_to_the_frames_that_reached_it) {
    Audience audience = broadcast();
    FILE *stream;
    Writer *writer = test_writer_open(NULL, "driver.chr", &stream);
    size_t half = audience.driver.size - 500;
    relay_in_bits(writer, &audience.driver, 0, half);
    Random loss = {5};
    int arrived = 0;
    for (int32_t tick = 0; tick <= last_tick; tick++)
        if (random_below(&loss, 10)) {
            writer_frame(writer, take.frames.items[tick]);
            arrived++;
        }
    relay_in_bits(writer, &audience.driver, half, audience.driver.size);
    test_writer_close(writer, stream);
    Recording *recording = agreement_open(test_path("driver.chr").text);
    assert_int_equal(assert_frames_from(recording, &take), arrived);
    assert_all_events(recording);
    recording_free(recording);
    audience_free(&audience);
}

TEST(a_summary_agrees_with_the_recording_whether_or_not_it_was_closed) {
    Path path = take_save(&take, "whole.chr");
    RecordingSummary summary;
    Error error;
    assert_ok(recording_summarise(path.text, &summary, &error), error);
    assert_string_equal(summary.provenance.track, take.race->setup.track->name);
    assert_string_equal(summary.winner,
                        take.race->setup.entrants[take.results.standings[0].car].name);
    assert_near(summary.duration_s, (last_tick - 180) / 60.0, 1e-9);

    Buffer file = test_read(path.text);
    Chunk chunk;
    size_t cut = test_find_chunk(buffer_bytes(&file), CHUNK_KEY, 1200, &chunk) + 20;
    path = test_write_bytes("cut.chr", (Bytes){file.data, cut});
    assert_ok(recording_summarise(path.text, &summary, &error), error);
    assert_false(summary.complete);
    assert_near(summary.duration_s, (1199 - 180) / 60.0, 1e-9);
    buffer_free(&file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_gives_back_the_set_up_frames_events_and_results),
        cmocka_unit_test(seeking_in_any_order_gives_the_same_frames_and_moments),
        cmocka_unit_test(any_values_survive_any_holes_and_flushes),
        cmocka_unit_test(a_window_in_a_gap_has_the_frames_on_both_sides),
        cmocka_unit_test(a_recording_in_memory_forgets_its_oldest_frames_but_no_event),
        cmocka_unit_test(a_file_can_be_followed_while_it_is_written),
        cmocka_unit_test(a_spectator_from_the_start_writes_the_very_file_of_the_server),
        cmocka_unit_test(a_spectator_who_is_late_and_skipped_forward_knows_every_event),
        cmocka_unit_test(a_driver_joins_relayed_events_to_the_frames_that_reached_it),
        cmocka_unit_test(a_summary_agrees_with_the_recording_whether_or_not_it_was_closed),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
