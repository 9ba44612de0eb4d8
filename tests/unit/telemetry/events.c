/* Lap tables and highlights, from events written by hand. */
#include "client/telemetry/highlights.h"
#include "client/telemetry/trace.h"
#include "tests/support/recordings.h"
#include "tests/support/test.h"

typedef struct {
    RaceSetup setup;
    Recording *recording;
    Writer *writer;
} Desk;

static void desk_open(Desk *desk) {
    bot_race_setup((BotRaceOptions){.cars = 3}, &desk->setup);
    desk->recording = recording_create();
    desk->writer = writer_create(&desk->setup, (WriterOutputs){.live = desk->recording});
}

static void desk_close(Desk *desk) {
    writer_close(desk->writer);
    recording_free(desk->recording);
    race_setup_free(&desk->setup);
}

static void add(Desk *desk, RaceEvent event) {
    writer_event(desk->writer, &event);
    writer_flush(desk->writer);
}

static void add_lap(Desk *desk, int32_t end_ms, Lap lap) {
    lap.time_ms = lap.sectors_ms[0] + lap.sectors_ms[1] + lap.sectors_ms[2];
    add(desk, (RaceEvent){RACE_EVENT_LAP, lap.car, end_ms, .lap = lap});
}

TEST(best_ideal_and_consistency_come_from_valid_laps) {
    Desk desk;
    desk_open(&desk);
    LapTable table = {0};
    add_lap(&desk, 35000, (Lap){1, 1, 0, {15000, 9000, 11000}});
    add_lap(&desk, 34990, (Lap){0, 1, 0, {14990, 10000, 10000}});
    add_lap(&desk, 66000, (Lap){1, 2, 0, {10000, 11000, 10000}});
    lap_table_update(&table, desk.recording);
    add_lap(&desk, 86000, (Lap){1, 3, 0, {5000, 5000, 10000}, LAP_CUT});
    add_lap(&desk, 116000, (Lap){1, 4, 0, {10500, 10000, 9500}});
    add_lap(&desk, 151000, (Lap){1, 5, 0, {12000, 12000, 11000}});
    lap_table_update(&table, desk.recording);

    assert_int_equal(table.drivers[1].best_ms, 30000);
    assert_int_equal(table.drivers[1].ideal_ms, 10000 + 9000 + 9500);
    assert_near(table.drivers[1].deviation_ms, sqrt((1e6 + 4e6 + 9e6) / 2), 1e-6);
    assert_int_equal(lap_table_find(&table, 1, BEST_LAP)->start_ms, 86000);
    assert_int_equal(lap_table_find(&table, 0, 1)->place, 1);
    assert_int_equal(lap_table_find(&table, 1, 1)->place, 2);
    assert_null(lap_table_find(&table, 2, BEST_LAP));

    Error error;
    assert_null(trace_read(desk.recording, lap_table_find(&table, 1, 2), &error));
    assert_contains(error.text, "not all of its frames");
    lap_table_free(&table);
    desk_close(&desk);
}

static void add_split(Desk *desk, int car, int gate, int32_t time_ms) {
    add(desk, (RaceEvent){RACE_EVENT_SPLIT, car, time_ms, 1, gate, time_ms});
}

TEST(an_overtake_is_placed_where_the_gap_goes_through_zero) {
    Desk desk;
    desk_open(&desk);
    add_split(&desk, 0, 1, 10000);
    add_split(&desk, 1, 1, 10300);
    add_split(&desk, 2, 1, 11000);
    add_split(&desk, 1, 2, 14300);
    add_split(&desk, 0, 2, 14400);
    add_split(&desk, 2, 2, 15000);
    Highlights highlights = {0};
    highlights_update(&highlights, desk.recording);
    assert_int_equal(highlights.list.count, 1);
    assert_string_equal(highlight_describe(highlights.list.items, &desk.setup).text,
                        "Bot 2 passes Bot 1");
    assert_int_equal(highlights.list.items[0].time_ms, 13300);
    highlights_free(&highlights);
    desk_close(&desk);
}

TEST(an_accident_is_one_incident_and_a_rub_is_none) {
    Desk desk;
    desk_open(&desk);
    add(&desk, (RaceEvent){RACE_EVENT_CONTACT, 0, 1000, .other = 1, .speed_mps = 1});
    add(&desk, (RaceEvent){RACE_EVENT_CONTACT, 0, 5000, .other = 1, .speed_mps = 5});
    add(&desk, (RaceEvent){RACE_EVENT_CONTACT, 1, 5500, .other = 0, .speed_mps = 10});
    add(&desk, (RaceEvent){RACE_EVENT_CONTACT, 1, 6000, .other = -1, .speed_mps = 20});
    add_lap(&desk, 30000, (Lap){2, 1, 0, {10000, 10000, 10000}});
    add_lap(&desk, 33000, (Lap){1, 1, 0, {13000, 10000, 10000}});
    add(&desk, (RaceEvent){RACE_EVENT_RESET, 1, 40000});
    const char *const expected[] = {"Bot 1 and Bot 2 collide at 36 km/h",
                                    "Bot 2 crashes at 72 km/h", "Bot 3 leads lap 1",
                                    "Bot 2 is put back on the track"};
    Highlights highlights = {0};
    highlights_update(&highlights, desk.recording);
    assert_int_equal(highlights.list.count, COUNT_OF(expected));
    for (int i = 0; i < COUNT_OF(expected); i++)
        assert_string_equal(highlight_describe(&highlights.list.items[i], &desk.setup).text,
                            expected[i]);
    assert_int_equal(highlights.list.items[3].lap, 2);
    highlights_free(&highlights);
    desk_close(&desk);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(best_ideal_and_consistency_come_from_valid_laps),
        cmocka_unit_test(an_overtake_is_placed_where_the_gap_goes_through_zero),
        cmocka_unit_test(an_accident_is_one_incident_and_a_rub_is_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
