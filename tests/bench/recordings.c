/* The size of recordings, and the speed of capturing, seeking, listing and exporting them.
 * Reading is on one thread and from the page cache, so CPU time is the time waited on an idle
 * machine. */
#include <sys/stat.h>

#include "common/base/clock.h"
#include "common/base/random.h"
#include "tests/support/bench.h"
#include "tests/support/growth.h"
#include "tests/support/process.h"
#include "tests/support/recordings.h"
#include "tests/support/test.h"

enum { FIELD = 20, LONG_FIELD = 32, HOUR_MS = 3600 * 1000, SEEKS = 500, RUNS = 3 };

static double file_bytes(const char *path) {
    struct stat status;
    require(stat(path, &status) == 0);
    return (double)status.st_size;
}

static void measure_size(const char *what, int keys, double target) {
    BotRaceOptions options = {.track = "lakeside", .cars = FIELD, .laps = 3, .keys = keys};
    Path path = record_race(bot_race_create(options), "short.chr");
    Recording *recording = agreement_open(path.text);
    bench_ratio(what, file_bytes(path.text) / FIELD / recording_duration_s(recording),
                "B per car-s", bench_peer("STK", "replay_gzip9_bytes_per_kart_s", 794), AT_MOST,
                target);
    recording_free(recording);
}

static void measure_writing(void) {
    enum { REPEATS = 20 };
    BotRace *race = bot_race_create((BotRaceOptions){.track = "lakeside", .cars = FIELD});
    Writer *writer = writer_create(&race->setup, (WriterOutputs){0});
    double capture_s = 0, write_s = 0;
    while (bot_race_step(race)) {
        double start_s = clock_now_s();
        for (int i = 0; i < REPEATS; i++)
            frame_capture(race->race, &race->frame);
        double captured_s = clock_now_s();
        writer_step(writer, race->race, &race->frame);
        capture_s += (captured_s - start_s) / REPEATS;
        write_s += clock_now_s() - captured_s;
    }
    double car_ticks = (double)FIELD * race->race->tick;
    bench_figure("Capturing a frame", 1e6 * capture_s / car_ticks, "us a car");
    bench_figure("Recording a frame", 1e6 * write_s / car_ticks, "us a car");
    writer_close(writer);
    bot_race_free(race);
}

static void measure_seeking(const char *path) {
    static Moment moment;
    Recording *recording = agreement_open(path);
    Random random = {1};
    double times_ms[SEEKS];
    for (int i = 0; i < SEEKS; i++) {
        double time_s = random_between(&random, 0, HOUR_MS / 1000.0f), start_s = clock_cpu_s();
        require(recording_moment(recording, time_s, &moment));
        times_ms[i] = 1000 * (clock_cpu_s() - start_s);
    }
    bench_figure("Seek in an hour of 32 cars, median", bench_percentile(times_ms, SEEKS, 0.5),
                 "CPU ms");
    bench_target("Seek in an hour of 32 cars, slowest", bench_percentile(times_ms, SEEKS, 1),
                 "CPU ms", AT_MOST, 1000.0 / TICK_HZ);
    recording_free(recording);
}

static void measure_listing(const char *path) {
    enum { FILES = 1000 };
    RecordingSummary summary;
    Error error;
    double start_s = clock_cpu_s();
    for (int i = 0; i < FILES; i++)
        assert_ok(recording_summarise(path, &summary, &error), error);
    bench_figure("Summaries for a list of 1,000, from the page cache",
                 1000 * (clock_cpu_s() - start_s), "CPU ms");
}

static void measure_table(const char *command, const char *path) {
    double times_ms[RUNS], mib = 0;
    for (int run = 0; run < RUNS; run++) {
        Cost cost = cost_of_program(ARGUMENTS("chicane-replay", command, path));
        times_ms[run] = cost.cpu_ms;
        mib = fmax(mib, cost.mib);
    }
    bench_target(path_format("%s on that file", command).text,
                 bench_percentile(times_ms, RUNS, 0.5), "CPU ms", AT_MOST, 100);
    bench_target("  its memory", mib, "MiB", AT_MOST, 30);
}

static void measure_export(const char *path) {
    double rows = LONG_FIELD * (RACE_COUNTDOWN_TICKS + HOUR_MS / 1000.0 * TICK_HZ);
    Cost whole = cost_of_program(ARGUMENTS("chicane-replay", "export", path));
    Cost lap = cost_of_program(ARGUMENTS("chicane-replay", "export", path, "--lap", "2"));
    bench_target("export of that file to CSV", 1000 * rows / whole.cpu_ms, "rows a CPU s", AT_LEAST,
                 500000);
    bench_figure("  its memory", whole.mib, "MiB");
    bench_target("  over that for one lap of it", whole.mib / lap.mib, "x", AT_MOST, 1.1);
}

int main(void) {
    /* The programs go first, since a child's peak memory counts from that of this process. */
    BotRaceOptions hour = {
        .track = "lakeside", .cars = LONG_FIELD, .laps = -1, .time_limit_ms = HOUR_MS};
    Path path = record_race(bot_race_create(hour), "hour.chr");
    bench_figure("An hour of 32 cars", file_bytes(path.text) / (1 << 20), "MiB");
    measure_table("info", path.text);
    measure_table("laps", path.text);
    measure_export(path.text);
    measure_seeking(path.text);
    measure_listing(path.text);
    bench_run_peer("stk-replay.sh", NULL, NULL);
    measure_size("Recording of 20 bots, 3 laps", 0, 0.4);
    measure_size("Recording of 20 keyboard drivers, 3 laps", FIELD, 0.5);
    measure_writing();
    return 0;
}
