/* Each forgery goes through the writer, so all of its checksums are right. */
#include "common/replay/verify.h"
#include "tests/support/recordings.h"
#include "tests/support/test.h"

static Take take;

static int set_up(void **state) {
    (void)state;
    take = take_race(bot_race_create((BotRaceOptions){.cars = 3, .keys = 1}), NULL);
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    take_free(&take);
    return 0;
}

static Verdict verify(Path path, VerdictKind expected, const char *reason) {
    Recording *recording = agreement_open(path.text);
    Verdict verdict = recording_verify(recording, (ProgressReport){0});
    recording_free(recording);
    assert_contains(verdict.reason.text, reason);
    assert_int_equal(verdict.kind, expected);
    return verdict;
}

static Path save_parts(int32_t first, int32_t gap_first, int32_t gap_last, int32_t last) {
    FILE *stream;
    Writer *writer = test_writer_open(&take.race->setup, "parts.chr", &stream);
    take_write(&take, writer, first, gap_first - 1);
    take_write(&take, writer, gap_last + 1, last);
    test_writer_close(writer, stream);
    return test_path("parts.chr");
}

TEST(an_honest_recording_verifies_even_if_it_stops_early) {
    Verdict verdict = verify(take_save(&take, "honest.chr"), VERDICT_MATCHES, "");
    assert_int_equal(verdict.tick, take.frames.count - 1);
    assert_int_equal(verdict.laps, 3);
    assert_int_equal(verify(save_parts(0, 1, 0, 500), VERDICT_MATCHES, "").tick, 500);
}

TEST(an_altered_input_is_found_within_moments) {
    int32_t *brake = &take.frames.items[300]->cars[1].values[CHANNEL_BRAKE];
    *brake ^= PEDAL_MAX;
    Verdict verdict = verify(take_save(&take, "forged.chr"), VERDICT_DIFFERS, "Bot 2");
    assert_in_range(verdict.tick, 300, 306);
    *brake ^= PEDAL_MAX;
}

TEST(a_position_out_by_one_count_is_named_with_its_tick) {
    take.frames.items[777]->cars[2].values[CHANNEL_Y]++;
    assert_int_equal(verify(take_save(&take, "forged.chr"), VERDICT_DIFFERS, "Bot 3's y").tick,
                     777);
    take.frames.items[777]->cars[2].values[CHANNEL_Y]--;
}

TEST(an_altered_lap_time_or_result_is_found) {
    RaceEvent *event = take.events.items;
    while (event->kind != RACE_EVENT_LAP)
        event++;
    event->lap.time_ms--;
    event->lap.sectors_ms[0]--;
    verify(take_save(&take, "forged.chr"), VERDICT_DIFFERS, "lap 1 is recorded as");
    event->lap.time_ms++;
    event->lap.sectors_ms[0]++;

    take.results.standings[1].time_ms--;
    verify(take_save(&take, "forged.chr"), VERDICT_DIFFERS, "position 2");
    take.results.standings[1].time_ms++;
}

TEST(a_lap_added_after_the_last_frame_is_found) {
    FILE *stream;
    Writer *writer = test_writer_open(&take.race->setup, "forged.chr", &stream);
    take_write(&take, writer, 0, 500);
    writer_event(writer,
                 &(RaceEvent){RACE_EVENT_LAP, 0, 9000, .lap = {0, 1, 9000, {3000, 3000, 3000}}});
    test_writer_close(writer, stream);
    verify(test_path("forged.chr"), VERDICT_DIFFERS, "events that the inputs do not give");
}

TEST(events_altered_only_where_the_index_does_not_copy_them_are_found) {
    Buffer file = test_read(take_save(&take, "honest.chr").text), repaired = {0};
    Chunk chunk;
    size_t offset = test_find_chunk(buffer_bytes(&file), CHUNK_EVENTS, 0, &chunk);
    file.data[offset + chunk.size - 1] ^= 1;
    chunk_write(&repaired, CHUNK_EVENTS, chunk.tick, chunk.payload);
    memcpy(file.data + offset, repaired.data, repaired.size);
    verify(test_write_bytes("forged.chr", buffer_bytes(&file)), VERDICT_DIFFERS, "its index");
    buffer_free(&file);
    buffer_free(&repaired);
}

TEST(gaps_or_a_late_start_make_it_unverifiable) {
    verify(save_parts(0, 300, 302, 500), VERDICT_UNVERIFIABLE,
           "3 ticks are missing, the first at 2.00 s");
    verify(save_parts(240, 241, 240, 500), VERDICT_UNVERIFIABLE, "starts at 1.00 s");
}

TEST(another_simulation_version_makes_it_unverifiable) {
    static const char key[] = "simulation_version";
    Buffer file = test_read(take_save(&take, "honest.chr").text), header = {0};
    Chunk chunk;
    size_t offset = test_find_chunk(buffer_bytes(&file), CHUNK_HEADER, 0, &chunk);
    uint8_t *found = memmem(file.data, file.size, key, strlen(key));
    require(found);
    found[strlen(key)] = 100;
    chunk_write(&header, CHUNK_HEADER, 0, chunk.payload);
    memcpy(file.data + offset, header.data, header.size);
    verify(test_write_bytes("old.chr", buffer_bytes(&file)), VERDICT_UNVERIFIABLE,
           "simulation version 100");
    buffer_free(&file);
    buffer_free(&header);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_honest_recording_verifies_even_if_it_stops_early),
        cmocka_unit_test(an_altered_input_is_found_within_moments),
        cmocka_unit_test(a_position_out_by_one_count_is_named_with_its_tick),
        cmocka_unit_test(an_altered_lap_time_or_result_is_found),
        cmocka_unit_test(a_lap_added_after_the_last_frame_is_found),
        cmocka_unit_test(events_altered_only_where_the_index_does_not_copy_them_are_found),
        cmocka_unit_test(gaps_or_a_late_start_make_it_unverifiable),
        cmocka_unit_test(another_simulation_version_makes_it_unverifiable),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
