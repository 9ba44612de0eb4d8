#include <fcntl.h>
#include <signal.h>
#include <sys/statvfs.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/clock.h"
#include "tests/support/recordings.h"
#include "tests/support/test.h"

static void await_idle(Sink *sink) {
    while (!sink_is_idle(sink))
        clock_sleep_until(clock_now_s() + 0.001);
}

TEST(recordings_made_at_once_keep_their_own_files_inside_the_folder) {
    Path folder = test_path("new/folder"), paths[3];
    Error error;
    for (int i = 0; i < COUNT_OF(paths); i++) {
        Sink *sink = sink_create(folder.text, "../Nürburg ring/", &error);
        assert_ok(sink, error);
        paths[i] = path_format("%s", sink_path(sink));
        sink_write(sink, (Bytes){(const uint8_t *)"abc" + i, 1});
        assert_ok(sink_close(sink, &error), error);
    }
    for (int i = 0; i < COUNT_OF(paths); i++) {
        assert_string_equal(path_folder(paths[i].text).text, folder.text);
        assert_contains(paths[i].text, "_Nürburg-ring");
        Buffer contents = test_read(paths[i].text);
        assert_string_equal(buffer_text(&contents), ((char[]){(char)('a' + i), 0}));
        buffer_free(&contents);
    }
}

TEST(a_folder_that_cannot_be_made_is_named) {
    Error error;
    assert_null(sink_create(test_write("file", "").text, "x", &error));
    assert_contains(error.text, "file: not a folder");
}

TEST(a_full_disk_is_reported_once_and_again_on_closing) {
    Sink *sink = sink_adopt(open("/dev/full", O_WRONLY), "race.chr");
    Error error;
    assert_false(sink_take_trouble(sink, &error));
    sink_write(sink, (Bytes){(const uint8_t *)"abc", 3});
    await_idle(sink);
    assert_true(sink_take_trouble(sink, &error));
    assert_contains(error.text, "race.chr: No space left");
    sink_write(sink, (Bytes){(const uint8_t *)"abc", 3});
    await_idle(sink);
    assert_false(sink_take_trouble(sink, &error));
    assert_false(sink_close(sink, &error));
}

static struct statvfs disk;

/* Takes the place of the C library's. */
int fstatvfs(int descriptor, struct statvfs *status) { // NOLINT(readability-inconsistent-*)
    (void)descriptor;
    *status = disk;
    return 0;
}

/* What reaches the file of "abc" and then "def". */
static void assert_rationed(Ration ration, const char *saved, const char *reason) {
    Error error = {0};
    Sink *sink = sink_create(test_path("rationed").text, "", &error);
    assert_ok(sink, error);
    Path path = path_format("%s", sink_path(sink));
    sink_set_ration(sink, &ration);
    sink_write(sink, (Bytes){(const uint8_t *)"abc", 3});
    sink_write(sink, (Bytes){(const uint8_t *)"def", 3});
    assert_int_equal(sink_close(sink, &error), !reason[0]);
    assert_contains(error.text, reason);
    Buffer contents = test_read(path.text);
    assert_string_equal(buffer_text(&contents), saved);
    buffer_free(&contents);
}

TEST(a_rationed_file_stops_at_its_ration_and_short_of_a_full_disk) {
    assert_rationed((Ration){6}, "abcdef", "");
    assert_rationed((Ration){5}, "abc", "more than the limit");
    disk = (struct statvfs){.f_frsize = 1 << 20, .f_blocks = 100000, .f_bavail = 257};
    assert_rationed((Ration){6}, "abcdef", "");
    disk.f_bavail = 256;
    assert_rationed((Ration){6}, "", "the disk is nearly full");
    disk.f_blocks = 1000;
    assert_rationed((Ration){6}, "abcdef", "");
}

/* A pipe that nobody reads stands for a disk that has stopped. */
TEST(a_stalled_disk_is_reported_stalls_nobody_and_loses_nothing) {
    static uint8_t block[1 << 20];
    int ends[2];
    require(pipe(ends) == 0);
    Sink *sink = sink_adopt(ends[1], "race.chr");
    sink_write(sink, (Bytes){block, sizeof block});
    size_t written = sizeof block;
    Error error;
    for (; !sink_take_trouble(sink, &error); written++) {
        clock_sleep_until(clock_now_s() + 0.05);
        sink_write(sink, (Bytes){block, 1});
    }
    assert_contains(error.text, "the disk is slow");
    for (ssize_t got; written; written -= (size_t)got)
        require((got = read(ends[0], block, sizeof block)) > 0);
    assert_ok(sink_close(sink, &error), error);
    close(ends[0]);
}

TEST(a_disk_that_stays_stalled_is_given_up_before_memory_runs_out) {
    static const uint8_t block[1 << 20];
    int ends[2];
    require(pipe(ends) == 0);
    Sink *sink = sink_adopt(ends[1], "race.chr");
    sink_write(sink, (Bytes){block, sizeof block});
    require(read(ends[0], &(char){0}, 1) == 1);
    for (int i = 0; i < 20; i++)
        sink_write(sink, (Bytes){block, sizeof block});
    Error error;
    assert_true(sink_take_trouble(sink, &error));
    assert_contains(error.text, "stopped keeping up");
    close(ends[0]);
    assert_false(sink_close(sink, &error));
}

TEST(a_killed_writer_loses_less_than_a_slice) {
    BotRace *race = bot_race_create((BotRaceOptions){0});
    Path folder = test_path("killed");
    pid_t child = fork();
    if (child == 0) {
        Sink *sink = sink_create(folder.text, "", &(Error){0});
        Writer *writer = writer_create(&race->setup, (WriterOutputs){.file = sink});
        do
            writer_step(writer, race->race, &race->frame);
        while (race->race->tick < 400 && bot_race_step(race));
        await_idle(sink);
        raise(SIGKILL);
    }
    int status;
    require(waitpid(child, &status, 0) == child && WIFSIGNALED(status));
    Recording *recording = agreement_open_only(folder.text);
    assert_int_equal(recording_last_tick(recording), 395);
    agreement_check_verifies(recording);
    recording_free(recording);
    bot_race_free(race);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(recordings_made_at_once_keep_their_own_files_inside_the_folder),
        cmocka_unit_test(a_folder_that_cannot_be_made_is_named),
        cmocka_unit_test(a_full_disk_is_reported_once_and_again_on_closing),
        cmocka_unit_test(a_rationed_file_stops_at_its_ration_and_short_of_a_full_disk),
        cmocka_unit_test(a_stalled_disk_is_reported_stalls_nobody_and_loses_nothing),
        cmocka_unit_test(a_disk_that_stays_stalled_is_given_up_before_memory_runs_out),
        cmocka_unit_test(a_killed_writer_loses_less_than_a_slice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
