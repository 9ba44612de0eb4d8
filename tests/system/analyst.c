/* chicane-replay, as a user or a script runs it. */
#include <csv.h>
#include <glob.h>
#include <sys/stat.h>

#include "tests/support/process.h"
#include "tests/support/recordings.h"
#include "tests/support/test.h"

#define ANALYST(status, ...) process_run(status, ARGUMENTS("chicane-replay", __VA_ARGS__))

static const char analyst_path[] = CHICANE_BINARY_DIR "/bin/chicane-replay";
static Take take;
static Path race;

static int set_up(void **state) {
    (void)state;
    take = take_race(hostile_race_create(), NULL);
    race = take_save(&take, "a race: été.chr");
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    take_free(&take);
    return 0;
}

static json_t *json_of(Process *process) {
    json_t *value = process_json(process);
    process_free(process);
    return value;
}

static void expect_output(Process *process, const char *part) {
    assert_contains(process_output(process), part);
    process_free(process);
}

static void expect_error(Process *process, const char *part) {
    assert_contains(process_errors(process), part);
    process_free(process);
}

static const RaceEvent *lap_event(int car, int number) {
    const RaceEvent *event = take.events.items;
    while (event->kind != RACE_EVENT_LAP || event->car != car || event->lap.number != number)
        event++;
    return event;
}

static Path lap_name(int car, const char *lap) {
    return path_format("%s:%s:%s", race.text, hostile_names[car], lap);
}

TEST(info_gives_the_track_drivers_duration_and_results) {
    json_t *info = json_of(ANALYST(0, "info", race.text, "--json"));
    assert_string_equal(member_text(info, "track"), take.race->setup.track->name);
    assert_near(member_number(info, "duration_s"), (take.frames.count - 181) / 60.0, 1e-4);
    assert_true(json_is_true(json_object_get(info, "complete")));
    for (int i = 0; i < HOSTILE_NAME_COUNT; i++) {
        const json_t *standing = json_array_get(json_object_get(info, "standings"), i);
        assert_string_equal(json_string_value(json_array_get(json_object_get(info, "drivers"), i)),
                            hostile_names[i]);
        assert_string_equal(member_text(standing, "driver"),
                            hostile_names[take.results.standings[i].car]);
        assert_near(member_number(standing, "time_ms"), take.results.standings[i].time_ms, 0);
    }
    json_decref(info);
    /* The last name is 14 columns wide, and the longest 31. */
    expect_output(ANALYST(0, "info", race.text), "山田                   gt");
}

TEST(laps_lists_every_lap_of_every_file) {
    json_t *laps = json_of(ANALYST(0, "laps", race.text, race.text, "--json"));
    assert_int_equal(json_array_size(laps), 2 * 2 * HOSTILE_NAME_COUNT);
    const json_t *first = json_array_get(laps, 0);
    int car = race_setup_find(&take.race->setup, member_text(first, "driver"));
    assert_near(member_number(first, "time_ms"), lap_event(car, 1)->lap.time_ms, 0);
    json_decref(laps);
    expect_output(ANALYST(0, "laps", race.text), "Ideal");
}

TEST(compare_runs_from_zero_to_the_difference_and_ends_in_words) {
    json_t *result =
        json_of(ANALYST(0, "compare", lap_name(0, "2").text, lap_name(4, "1").text, "--json"));
    const json_t *trace = json_object_get(result, "trace");
    const json_t *end = json_array_get(trace, json_array_size(trace) - 1);
    int difference_ms = lap_event(4, 1)->lap.time_ms - lap_event(0, 2)->lap.time_ms;
    assert_near(member_number(result, "delta_ms"), difference_ms, 0);
    assert_near(member_number(json_array_get(trace, 0), "delta_ms"), 0, 0);
    assert_near(member_number(end, "delta_ms"), difference_ms, 0);
    assert_near(member_number(end, "distance_m"), take.race->setup.track->length_m, 0.1);
    assert_true(json_array_size(json_object_get(result, "corners")) >= 3);
    json_decref(result);
    expect_output(ANALYST(0, "compare", lap_name(0, "2").text, lap_name(0, "1").text),
                  "having started from the grid.\n");
}

/* The first columns of each row, as libcsv reads them. */
typedef struct {
    char cells[16][NAME_BYTES];
    int column, rows, heading_columns;
} Sheet;

static void take_cell(void *text, size_t size, void *context) {
    Sheet *sheet = context;
    if (sheet->column < COUNT_OF(sheet->cells))
        snprintf(sheet->cells[sheet->column], NAME_BYTES, "%.*s", (int)size, (const char *)text);
    sheet->column++;
}

static void check_row(int terminator, void *context) {
    (void)terminator;
    Sheet *sheet = context;
    int row = sheet->rows++ - 1, car = row % HOSTILE_NAME_COUNT;
    if (row < 0)
        sheet->heading_columns = sheet->column;
    assert_int_equal(sheet->column, sheet->heading_columns);
    sheet->column = 0;
    if (row < 0)
        return;
    const Frame *frame = take.frames.items[row / HOSTILE_NAME_COUNT];
    const int32_t *counts = frame->cars[car].values;
    assert_string_equal(sheet->cells[1], car ? hostile_names[car] : "'=1+1");
    assert_near(strtod(sheet->cells[0], NULL), (frame->tick - 180) / 60.0, 0.00005);
    assert_near(strtod(sheet->cells[2], NULL), counts[CHANNEL_LAP] + 1, 0);
    assert_near(strtod(sheet->cells[4], NULL), counts[CHANNEL_X] * 0.004, 1e-9);
    assert_near(strtod(sheet->cells[10], NULL), counts[CHANNEL_STEER] / 255.0, 0.00051);
    assert_near(strtod(sheet->cells[12], NULL), counts[CHANNEL_RPM] * 50, 0);
}

TEST(csv_has_a_row_for_each_car_and_tick_and_names_stay_text) {
    Process *process = ANALYST(0, "export", race.text);
    const char *text = process_output(process);
    assert_ptr_equal(strstr(text,
                            "time_s,driver,lap,distance_m,x_m,y_m,z_m,speed_kmh,throttle,brake,"
                            "steer,gear,rpm,nitro,accel_long_g,accel_lat_g,travel_fl_m,"),
                     text);
    struct csv_parser parser;
    Sheet sheet = {0};
    csv_init(&parser, CSV_STRICT);
    assert_int_equal(csv_parse(&parser, text, strlen(text), take_cell, check_row, &sheet),
                     strlen(text));
    assert_int_equal(sheet.rows, 1 + take.frames.count * HOSTILE_NAME_COUNT);
    csv_free(&parser);
    process_free(process);
}

TEST(csv_of_one_lap_lasts_as_long_as_the_lap) {
    Process *process = ANALYST(0, "export", race.text, "--driver", "../X", "--lap", "2");
    int rows = -1;
    for (const char *at = process_output(process); (at = strchr(at, '\n')); at++)
        rows++;
    assert_near(rows, lap_event(2, 2)->lap.time_ms * 0.06, 1);
    process_free(process);
}

static uint32_t word_at(const Buffer *file, size_t offset, int size) {
    require(offset + (size_t)size <= file->size);
    return (uint32_t)reader_uint(&(Reader){{file->data + offset, (size_t)size}}, size);
}

/* Follows the linked channel records, as MoTeC's layout has them. */
static float motec_sample(const Buffer *log, const char *channel, int32_t tick) {
    uint32_t record = word_at(log, 8, 4);
    while (strcmp((const char *)log->data + record + 32, channel) != 0)
        require((record = word_at(log, record + 4, 4)) != 0);
    assert_int_equal(word_at(log, record + 12, 4), take.frames.count);
    assert_int_equal(word_at(log, record + 18, 2), 7);
    assert_int_equal(word_at(log, record + 22, 2), 60);
    uint32_t bits = word_at(log, word_at(log, record + 8, 4) + 4 * (size_t)tick, 4);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

TEST(a_motec_log_holds_the_channels_and_its_beacons_the_laps) {
    process_free(ANALYST(0, "export", race.text, "--driver", "../x", "-o", test_path("x.ld").text));
    Buffer log = test_read(test_path("x.ld").text), beacons = test_read(test_path("x.ldx").text);
    assert_int_equal(word_at(&log, 0, 4), 0x40);
    assert_string_equal((const char *)log.data + 74, "ADL");
    assert_string_equal((const char *)log.data + 158, "../x");
    assert_int_equal(log.size, word_at(&log, 12, 4) + word_at(&log, 86, 4) * 4 * take.frames.count);
    for (int32_t tick = 200; tick < take.frames.count - 2; tick += 97) {
        Frame *const *frames = take.frames.items + tick;
        float step_m =
            vec3_distance(frame_position(frames[-2], 2), frame_position(frames[2], 2)) / 4;
        assert_near(motec_sample(&log, "Ground Speed", tick), step_m * 60 * 3.6, 0.5);
        assert_near(motec_sample(&log, "Engine RPM", tick), frame_value(*frames, 2, CHANNEL_RPM),
                    0);
    }
    assert_contains(buffer_text(&beacons),
                    path_format("Time=\"%d000\"", lap_event(2, 2)->time_ms + 3000).text);
    buffer_free(&log);
    buffer_free(&beacons);
}

static size_t count_files(const char *pattern) {
    glob_t found;
    size_t count = glob(test_path(pattern).text, 0, NULL, &found) == 0 ? found.gl_pathc : 0;
    globfree(&found);
    return count;
}

TEST(logs_named_after_drivers_stay_in_their_folder) {
    require(mkdir(test_path("logs").text, 0777) == 0);
    process_free(
        ANALYST(0, "export", race.text, "--format", "motec", "-o", test_path("logs").text));
    assert_int_equal(count_files("logs/*"), 2 * HOSTILE_NAME_COUNT);
    assert_int_equal(count_files("logs/*_03_x.ld"), 1);
    assert_int_equal(count_files("logs/*_05_Zoë-A-山田.ldx"), 1);
}

TEST(a_failed_export_leaves_the_old_file_as_it_was) {
    const char *const commands[][2] = {
        {"export", "old.csv"}, {"export", "old.ld"}, {"report", "old.html"}, {"cut", "old.chr"}};
    for (int i = 0; i < COUNT_OF(commands); i++) {
        Path old = test_write(commands[i][1], "precious");
        expect_error(process_run(1, ARGUMENTS("prlimit", "--fsize=20000", analyst_path,
                                              commands[i][0], race.text, "-o", old.text)),
                     "File too large");
        Buffer contents = test_read(old.text);
        assert_string_equal(buffer_text(&contents), "precious");
        buffer_free(&contents);
    }
    assert_int_equal(count_files("old*"), COUNT_OF(commands));
    expect_error(ANALYST(1, "export", race.text, "-o", race.text), "the recording being read");
}

TEST(a_clip_plays_alone_with_the_frames_of_the_race) {
    Path clip = test_path("clip.chr");
    process_free(ANALYST(0, "cut", race.text, "--from", "30.5", "--to", "35", "-o", clip.text));
    Recording *recording = agreement_open(clip.text);
    assert_int_equal(recording_first_tick(recording), 180 + 1830);
    assert_int_equal(assert_frames_from(recording, &take), 271);
    Results results;
    recording_results(recording, &results);
    assert_false(recording_is_complete(recording));
    assert_int_equal(results.standings[0].laps, 1);
    recording_free(recording);
    expect_error(ANALYST(1, "verify", clip.text), "cannot be verified: it starts at 30.50 s");
    expect_error(ANALYST(1, "cut", race.text, "--from", "900", "-o", clip.text),
                 "no frames at those");

    process_free(ANALYST(0, "cut", race.text, "-o", clip.text));
    expect_output(ANALYST(0, "verify", clip.text), "10 lap times and the results");
}

TEST(verify_names_the_first_tick_that_differs) {
    take.frames.items[900]->cars[3].values[CHANNEL_GEAR]++;
    expect_error(ANALYST(1, "verify", take_save(&take, "forged.chr").text), "tick 900 (12.000 s)");
    take.frames.items[900]->cars[3].values[CHANNEL_GEAR]--;
}

TEST(a_damaged_recording_is_read_with_word_of_what_is_missing) {
    Buffer file = test_read(race.text);
    Chunk chunk;
    file.size = test_find_chunk(buffer_bytes(&file), CHUNK_KEY, 1200, &chunk) + 5;
    file.data[test_find_chunk(buffer_bytes(&file), CHUNK_SLICE, 660, &chunk) + 20] ^= 1;
    Process *process =
        ANALYST(0, "info", test_write_bytes("hurt.chr", buffer_bytes(&file)).text, "--json");
    assert_contains(process_errors(process), "1.00 s of frames are missing: 8.00 to 9.00 s");
    assert_contains(process_errors(process), "still being written: the last frame is at 16.98 s");
    expect_output(process, "\"complete\":false");
    buffer_free(&file);
}

TEST(mistakes_are_named_with_status_1_or_2) {
    expect_error(ANALYST(1, "laps", test_write("x.chr", "hello, world").text),
                 "x.chr: not a Chicane");
    expect_error(ANALYST(1, "export", race.text, "--driver", "=1+2"), "did you mean \"=1+1\"");
    expect_error(ANALYST(1, "export", race.text, "--lap", "9"), "no frames of lap 9");
    expect_error(ANALYST(1, "compare", lap_name(0, "3").text, lap_name(0, "best").text),
                 "did not complete lap 3");
    expect_error(ANALYST(2, "compare", race.text, race.text), "is not a lap");
    expect_error(ANALYST(2, "report", race.text), "-o FILE");
    expect_error(ANALYST(2, "lapz"), "did you mean \"laps\"");
    expect_error(ANALYST(2, "info"), "expected FILE");
    expect_output(ANALYST(0, "--help"), "Examples:");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(info_gives_the_track_drivers_duration_and_results),
        cmocka_unit_test(laps_lists_every_lap_of_every_file),
        cmocka_unit_test(compare_runs_from_zero_to_the_difference_and_ends_in_words),
        cmocka_unit_test(csv_has_a_row_for_each_car_and_tick_and_names_stay_text),
        cmocka_unit_test(csv_of_one_lap_lasts_as_long_as_the_lap),
        cmocka_unit_test(a_motec_log_holds_the_channels_and_its_beacons_the_laps),
        cmocka_unit_test(logs_named_after_drivers_stay_in_their_folder),
        cmocka_unit_test(a_failed_export_leaves_the_old_file_as_it_was),
        cmocka_unit_test(a_clip_plays_alone_with_the_frames_of_the_race),
        cmocka_unit_test(verify_names_the_first_tick_that_differs),
        cmocka_unit_test(a_damaged_recording_is_read_with_word_of_what_is_missing),
        cmocka_unit_test(mistakes_are_named_with_status_1_or_2),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
