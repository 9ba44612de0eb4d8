/* What a real server costs with real clients: 16 drivers beside SuperTuxKart's, and then a full
 * grid and a full gallery on one core. The clients run on the other cores. */
#include <sched.h>
#include <stdio.h>

#include "common/base/clock.h"
#include "tests/support/agreement.h"
#include "tests/support/bench.h"
#include "tests/support/process.h"
#include "tests/support/test.h"

enum { PACK_S = 20, LOAD_S = 60 };

static cpu_set_t server_core, client_cores;

static void share_out_cores(void) {
    sched_getaffinity(0, sizeof client_cores, &client_cores);
    int first = 0;
    while (!CPU_ISSET(first, &client_cores))
        first++;
    CPU_SET(first, &server_core);
    if (CPU_COUNT(&client_cores) > 1)
        CPU_CLR(first, &client_cores);
}

static Process *start_server(const char *players, int seconds) {
    sched_setaffinity(0, sizeof server_core, &server_core);
    Process *server =
        process_start(ARGUMENTS("chicane-server", "--bind", "127.0.0.1", "--port", "0", "--json",
                                "--seed", "1", "--laps", "99", "--races", "1", "--players", players,
                                "--time-limit", path_format("%d", seconds + 2).text));
    sched_setaffinity(0, sizeof client_cores, &client_cores);
    return server;
}

static double measure_cpu_percent(Process *server, int seconds) {
    process_await(server, "green");
    double from_s = clock_now_s(), used_s = process_cpu_s(server);
    clock_sleep_until(from_s + seconds);
    return 100 * (process_cpu_s(server) - used_s) / (clock_now_s() - from_s);
}

static void finish(Process *process) {
    process_expect(process, 0);
    process_free(process);
}

static void measure_pack(void) {
    Process *server = start_server("16", PACK_S);
    Process *drivers =
        process_start(ARGUMENTS("chicane-bot", process_address(server), "--count", "16"));
    bench_ratio("Server CPU, 16 network drivers, recording", measure_cpu_percent(server, PACK_S),
                "% of a core", bench_peer("SuperTuxKart", "server_cpu_pct_of_core", 7.4), AT_MOST,
                1.0 / 3);
    bench_ratio("Server memory, same race", process_memory_mib(server, "VmRSS"), "MiB",
                bench_peer("SuperTuxKart", "server_race_rss_mib", 54), AT_MOST, 0.25);
    finish(drivers);
    finish(server);
}

static void measure_load(void) {
    Process *server = start_server("64", LOAD_S);
    const char *address = process_address(server);
    Path folder = test_path("gallery");
    Process *gallery = process_start(ARGUMENTS("chicane-bot", address, "--watch", "--count", "1000",
                                               "--record-dir", folder.text));
    for (int i = 0; i < 1000; i++)
        process_await(server, "joined");
    Process *drivers = process_start(ARGUMENTS("chicane-bot", address, "--count", "64"));
    bench_figure("Server CPU, 64 drivers and 1,000 spectators", measure_cpu_percent(server, LOAD_S),
                 "% of a core");
    bench_figure("  its memory", process_memory_mib(server, "VmRSS"), "MiB");
    json_t *stats = process_await(server, "stats"), *left = process_events(server, "left");
    bench_figure("  a tick, median", member_number(stats, "tick_us_p50") / 1000, "ms");
    bench_figure("  a tick, p99", member_number(stats, "tick_us_p99") / 1000, "ms");
    bench_target("  late ticks",
                 100 * member_number(stats, "late_ticks") / member_number(stats, "ticks"), "%",
                 AT_MOST, 0.1);
    bench_target("  clients lost", (double)json_array_size(left), "", AT_MOST, 0);
    json_decref(left);
    process_expect(gallery, 0);
    Recording *seen = agreement_open_only(folder.text);
    int frames = agreement_check_frames(seen, seen);
    bench_figure("  frames that a spectator received",
                 100 * frames / (member_number(stats, "ticks") + 1), "%");
    printf("  spectators: %s", process_output(gallery));
    recording_free(seen);
    finish(gallery);
    finish(drivers);
    finish(server);
}

int main(void) {
    bench_run_peer("stk-server.sh", "16", NULL);
    share_out_cores();
    measure_pack();
    measure_load();
    return 0;
}
