/* The game as a player with no GPU has it: eight cars, the chase camera on the last of the grid,
 * 1280 x 720 under Xvfb. Its frame rates, launch time, memory and installed size; and
 * its frame rate on a GPU, if there is one. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/clock.h"
#include "tests/support/bench.h"
#include "tests/support/client/desktop.h"
#include "tests/support/test.h"

/* A shared machine's speed drifts, so the peer and the game take turns, and the round with the
 * middle ratio is the one that counts. Low quality lies nearest its target, and so takes the most.
 */
enum { ROUNDS = 3, LOW_ROUNDS = 9 };

typedef struct {
    double value;
    Peer peer;
} Round;

static double ratio_of(const Round *round) {
    return round->value / round->peer.value;
}

static int compare_ratios(const void *left, const void *right) {
    return (ratio_of(left) > ratio_of(right)) - (ratio_of(left) < ratio_of(right));
}

static void report_rounds(const char *what, Round *rounds, int count, const char *unit, Bound bound,
                          double target) {
    qsort(rounds, count, sizeof *rounds, compare_ratios);
    bench_ratio(what, rounds[count / 2].value, unit, rounds[count / 2].peer, bound, target);
    printf("    the rounds gave");
    for (int i = 0; i < count; i++)
        printf(" %.2fx", ratio_of(&rounds[i]));
    putchar('\n');
}

static Process *start_race(const char *quality, const char *from_s, const char *for_s) {
    return process_start(ARGUMENTS("chicane", "race", "--autopilot", "--bots", "7", "--seed", "1",
                                   "--size", "1280x720", "--camera", "chase", "--quality", quality,
                                   "--at", from_s, "--benchmark", for_s));
}

/* The peers start with nothing cached either. */
static void empty_shader_cache(void) {
    static int count;
    setenv("MESA_SHADER_CACHE_DIR", test_path(path_format("cache%d", count++).text).text, 1);
}

/* To the end of the second frame on the grid, since the first cannot be seen from outside. */
static double time_launch(void) {
    empty_shader_cache();
    double start_s = clock_now_s();
    Process *game = start_race("low", "-3", "0.001");
    process_await_text(game, "\"fps\"");
    double time_s = clock_now_s() - start_s;
    process_expect(game, 0);
    process_free(game);
    return time_s;
}

static void run_peer(const char *script, const char *mode) {
    empty_shader_cache();
    bench_run_peer(script, mode, NULL);
}

static void print_details(json_t *report) {
    printf(" p50 %.1f ms, p99 %.1f ms, %.0f triangles, %.0f draw calls, on %s\n",
           member_number(report, "frame_ms_p50"), member_number(report, "frame_ms_p99"),
           member_number(report, "triangles"), member_number(report, "draw_calls"),
           member_text(report, "renderer"));
}

/* Returns the frames a second, and gives its resident memory. */
static double count_frames(const char *quality, double *memory_mib) {
    empty_shader_cache();
    Process *game = start_race(quality, "3", "20");
    /* The figure is gone once the process is, so it is read part of the way through. */
    clock_sleep_until(clock_now_s() + 22);
    *memory_mib = process_memory_mib(game, "VmRSS");
    process_expect(game, 0);
    json_t *report = process_json(game);
    double fps = member_number(report, "fps");
    printf("    %s: %.1f fps,", quality, fps);
    print_details(report);
    json_decref(report);
    process_free(game);
    return fps;
}

static void measure_low(void) {
    Round launch[LOW_ROUNDS], frames[LOW_ROUNDS], memory[LOW_ROUNDS];
    for (int i = 0; i < LOW_ROUNDS; i++) {
        run_peer("stk-fps.sh", "low");
        frames[i] =
            (Round){count_frames("low", &memory[i].value), bench_peer("STK", "stk_low_fps", 25)};
        memory[i].peer = bench_peer("STK", "stk_low_rss_mib", 368);
        launch[i] = (Round){time_launch(), bench_peer("STK", "stk_low_launch_to_race_s", 3.2)};
    }
    report_rounds("Frames a second, low", frames, LOW_ROUNDS, "fps", AT_LEAST, 2);
    report_rounds("Launch to the first race frame, low, cold shader cache", launch, LOW_ROUNDS, "s",
                  AT_MOST, 1.0 / 3);
    report_rounds("Memory of the game, low", memory, LOW_ROUNDS, "MiB", AT_MOST, 0.5);
    run_peer("torcs-fps.sh", NULL);
    Peer torcs = bench_peer("TORCS", "torcs_fps", 20);
    bench_figure(torcs.measured ? "TORCS" : "TORCS's reference figure", torcs.value, "fps");
}

static void measure_quality(const char *quality, const char *peer_mode, double reference_fps) {
    Round frames[ROUNDS];
    for (int i = 0; i < ROUNDS; i++) {
        double memory_mib;
        run_peer("stk-fps.sh", peer_mode);
        frames[i] =
            (Round){count_frames(quality, &memory_mib),
                    bench_peer("STK", path_format("stk_%s_fps", peer_mode).text, reference_fps)};
    }
    report_rounds(path_format("Frames a second, %s", quality).text, frames, ROUNDS, "fps", AT_LEAST,
                  4);
}

static json_t *report_of(const char *const *arguments) {
    Process *game = process_run(0, arguments);
    json_t *report = process_json(game);
    process_free(game);
    return report;
}

static void measure_wet_night(const char *name) {
    json_t *report = report_of(ARGUMENTS("chicane", "race", "--autopilot", "--bots", "31", "--seed",
                                         "1", "--track", "harbour", "--weather", "wet", "--time",
                                         "night", "--size", "1680x1050", "--camera", "chase",
                                         "--quality", "high", "--at", "3", "--benchmark", "20"));
    bench_target(name, member_number(report, "fps"), "fps", AT_LEAST, 500);
    printf("   ");
    print_details(report);
    json_decref(report);
}

/* Off screen, since Xvfb would not use the GPU. Without one, Mesa's driver that draws nothing shows
 * the most that the processor would allow. */
static void measure_gpu(void) {
    setenv("SDL_VIDEODRIVER", "offscreen", 1);
    json_t *trial = report_of(ARGUMENTS("chicane", "race", "--autopilot", "--size", "64x64", "--at",
                                        "-3", "--benchmark", "0.001"));
    bool has_gpu = !strstr(member_text(trial, "renderer"), "llvmpipe");
    json_decref(trial);
    if (has_gpu) {
        measure_wet_night("Frames a second on the GPU: high, wet night, 32 cars");
        return;
    }
    puts("There is no GPU to time.");
    setenv("GALLIUM_NOOP", "1", 1);
    setenv("GALLIUM_THREAD", "0", 1);
    measure_wet_night("The processor's share alone: high, wet night, 32 cars");
}

static void measure_installation(void) {
    Path prefix = test_path("installed");
    process_free(process_run(0, ARGUMENTS("cmake", "--install", CHICANE_BINARY_DIR, "--strip",
                                          "--prefix", prefix.text)));
    Process *usage = process_run(0, ARGUMENTS("du", "--summarize", "--block-size=1K", prefix.text));
    bench_target("Installed size", strtod(process_output(usage), NULL) / 1024, "MiB", AT_MOST, 30);
    process_free(usage);
}

int main(void) {
    Process *desktop = desktop_open("1280x720");
    measure_low();
    measure_quality("medium", "shadows", 5.1);
    measure_quality("high", "high", 2.3);
    desktop_close(desktop);
    measure_gpu();
    measure_installation();
    return 0;
}
