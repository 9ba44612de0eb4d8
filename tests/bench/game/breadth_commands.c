/* Every command, through the real programs, at its usual size and at ten times that. */
#include <stdio.h>

#include "tests/support/bench.h"
#include "tests/support/client/desktop.h"
#include "tests/support/growth.h"
#include "tests/support/process.h"
#include "tests/support/test.h"
#include "tests/support/workloads.h"

#define RUN(jobs, what, ...) jobs_add(jobs, what, cost_at_best(ARGUMENTS(__VA_ARGS__)))

static void start_each_program(void) {
    static const char *const programs[] = {"chicane", "chicane-server", "chicane-replay",
                                           "chicane-bot"};
    for (int i = 0; i < COUNT_OF(programs); i++)
        bench_figure(path_format("%s --version", programs[i]).text,
                     cost_at_best(ARGUMENTS(programs[i], "--version")).cpu_ms, "CPU ms");
    bench_figure("chicane check gt, with its road test",
                 cost_at_best(ARGUMENTS("chicane", "check", "gt")).cpu_ms, "CPU ms");
}

static Jobs load(Path track) {
    Jobs jobs = {0};
    RUN(&jobs, "chicane check", "chicane", "check", track.text);
    RUN(&jobs, "chicane-server, to the green light", "chicane-server", "--fast", "--time-limit",
        "0.1", "--track", track.text);
    return jobs;
}

static Jobs check_model(int triangles) {
    Jobs jobs = {0};
    RUN(&jobs, "chicane check", "chicane", "check", workload_model(triangles).text);
    return jobs;
}

static Jobs analyse(const Recorded *race) {
    const char *file = race->path.text;
    Path first = path_format("%s:Kestrel:1", file), second = path_format("%s:Kestrel:2", file);
    Path out = test_path("out"), logs = path_folder(test_write("logs/notes.txt", "").text);
    Path clip_from = path_format("%.0f", race->duration_s - 10);
    Jobs jobs = {0};
    RUN(&jobs, "info", "chicane-replay", "info", file);
    RUN(&jobs, "laps", "chicane-replay", "laps", file);
    RUN(&jobs, "compare", "chicane-replay", "compare", first.text, second.text);
    RUN(&jobs, "report", "chicane-replay", "report", file, "-o", out.text);
    RUN(&jobs, "export, CSV", "chicane-replay", "export", file, "-o", out.text);
    RUN(&jobs, "export, MoTeC", "chicane-replay", "export", file, "--format=motec", "-o",
        logs.text);
    RUN(&jobs, "export, one lap", "chicane-replay", "export", file, "--lap=2");
    RUN(&jobs, "verify", "chicane-replay", "verify", file);
    RUN(&jobs, "cut, all of it", "chicane-replay", "cut", file, "-o", out.text);
    RUN(&jobs, "cut, the last 10 s", "chicane-replay", "cut", file, "--from", clip_from.text, "-o",
        out.text);
    return jobs;
}

static void analyse_both(const char *title, const Recorded *usual, Recorded large) {
    jobs_compare(title, recorded_car_s(&large) / recorded_car_s(usual), analyse(usual),
                 analyse(&large));
}

static Jobs film(const Recorded *race, const char *seconds) {
    Jobs jobs = {0};
    RUN(&jobs, "replay --video, 320 x 180, low", "chicane", "replay", race->path.text, "--at=10",
        "--size=320x180", "--quality=low", "--seconds", seconds, "--video",
        test_path("clip.mp4").text);
    return jobs;
}

int main(void) {
    test_path(""); /* settings and recordings go to the scratch folder */
    desktop_do_without();
    start_each_program();

    Path short_lap = workload_circuit(2, 400), long_lap = workload_circuit(25, 5000);
    Recorded usual = workload_race(short_lap.text, 6, 3);
    analyse_both("chicane-replay, 3 and 30 laps", &usual, workload_race(short_lap.text, 6, 30));
    analyse_both("chicane-replay, 6 and 60 cars", &usual, workload_race(short_lap.text, 60, 3));
    analyse_both("chicane-replay, 2 and 25 km", &usual, workload_race(long_lap.text, 6, 3));

    jobs_compare("A circuit of 2 and of 25 km", 12.5, load(short_lap), load(long_lap));
    jobs_compare("The same with a point every 50 m", 12.5, load(workload_circuit(2, 40)),
                 load(workload_circuit(25, 500)));
    jobs_compare("25 km of 20,000 and of 200,000 points", 10, load(workload_circuit(25, 20000)),
                 load(workload_circuit(25, 200000)));
    jobs_compare("A scene of 9,000 and of 90,000 entities", 10, load(workload_scene(9000)),
                 load(workload_scene(90000)));
    jobs_compare("A model of 100,000 and of a million triangles", 10, check_model(100000),
                 check_model(1000000));
    jobs_compare("Video, 0.2 and 2 s", 10, film(&usual, "0.2"), film(&usual, "2"));
    return 0;
}
