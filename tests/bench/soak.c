/* A server left running while races rotate and clients join, leave and are killed. It must not
 * grow, and every recording must verify. `bench_soak 30` runs for 30 minutes rather than two. */
#include <signal.h>
#include <stdio.h>

#include "common/base/clock.h"
#include "common/base/random.h"
#include "common/replay/verify.h"
#include "common/replay/writer.h"
#include "tests/support/agreement.h"
#include "tests/support/bench.h"
#include "tests/support/process.h"
#include "tests/support/test.h"
#include "tests/support/tracks.h"

enum { CLIENTS = 6, CHURN_S = 2, WARM_UP_S = 60 };

typedef struct {
    const char *address;
    Process *clients[CLIENTS];
    Random random;
    int started, killed;
} Churn;

/* One place changes hands: whoever is there leaves or is killed, or someone arrives. */
static void churn_once(Churn *churn) {
    int place = random_below(&churn->random, CLIENTS);
    Process **client = &churn->clients[place];
    if (!*client) {
        Path name = path_format("Visitor %d", churn->started++);
        *client = process_start(ARGUMENTS("chicane-bot", churn->address, "--name", name.text,
                                          place % 3 ? "--keys" : "--watch", "--record-dir",
                                          test_path("clients").text));
        return;
    }
    bool kills = random_below(&churn->random, 2);
    process_signal(*client, kills ? SIGKILL : SIGTERM);
    process_expect(*client, kills ? 128 + SIGKILL : 0);
    process_free(*client);
    *client = NULL;
    churn->killed += kills;
}

static void churn_until(Churn *churn, double end_s) {
    while (clock_now_s() < end_s) {
        churn_once(churn);
        clock_sleep_until(clock_now_s() + CHURN_S);
    }
}

static bool verifies(const char *path) {
    Recording *recording = agreement_open(path);
    bool matches = recording_verify(recording, (ProgressReport){0}).kind == VERDICT_MATCHES;
    recording_free(recording);
    return matches;
}

/* Writes the race again, checksums and all, with one car's steering changed for one tick. */
static bool verifies_when_rewritten(const char *path, int32_t steer_change) {
    Path forged = test_path("forged.chr");
    FILE *stream = fopen(forged.text, "wb");
    require(stream);
    Recording *original = agreement_open(path);
    Writer *writer = writer_create(recording_setup(original), (WriterOutputs){.stream = stream});
    static Frame frame;
    for (int32_t tick = 0; tick <= recording_last_tick(original); tick++) {
        frame_copy(&frame, recording_frame(original, tick));
        int32_t *steer = &frame.cars[0].values[CHANNEL_STEER];
        if (tick == 8 * TICK_HZ)
            *steer += *steer > 0 ? -steer_change : steer_change;
        writer_frame(writer, &frame);
    }
    int count;
    const RaceEvent *events = recording_events(original, &count);
    for (int i = 0; i < count; i++)
        writer_event(writer, &events[i]);
    writer_close(writer);
    fclose(stream);
    recording_free(original);
    return verifies(forged.text);
}

static void check_recordings(Process *server) {
    json_t *grids = process_events(server, "grid");
    int failures = 0;
    for (size_t i = 0; i < json_array_size(grids); i++)
        failures += !verifies(member_text(json_array_get(grids, i), "recording"));
    bench_figure("Recordings", (double)json_array_size(grids), "");
    bench_target("  that do not verify", failures, "", AT_MOST, 0);
    const char *first = member_text(json_array_get(grids, 0), "recording");
    require(verifies_when_rewritten(first, 0));
    bench_target("  that verify with an altered input", verifies_when_rewritten(first, STEER_MAX),
                 "", AT_MOST, 0);
    json_decref(grids);
}

int main(int argc, char **argv) {
    double duration_s = 60 * (argc > 1 ? strtod(argv[1], NULL) : 2);
    Process *server = process_start(ARGUMENTS(
        "chicane-server", "--bind", "127.0.0.1", "--port", "0", "--json", "--players", "0",
        "--bots", "3", "--track", "lakeside", "--track", test_track_short_file().text, "--laps",
        "1", "--time-limit", "25", "--intermission", "1"));
    Churn churn = {process_address(server), .random = {1}};
    double start_s = clock_now_s();
    churn_until(&churn, start_s + WARM_UP_S);
    /* The peak, since what is resident at a moment depends on which track is loaded. */
    double warm_mib = process_memory_mib(server, "VmHWM");
    churn_until(&churn, start_s + duration_s);
    bench_figure("Soak", (clock_now_s() - start_s) / 60, "minutes");
    bench_figure("  clients that joined", churn.started, "");
    bench_figure("  clients killed", churn.killed, "");
    bench_figure("Server's peak memory after warm-up", warm_mib, "MiB");
    bench_target("  growth by the end", process_memory_mib(server, "VmHWM") - warm_mib, "MiB",
                 AT_MOST, 1);
    process_signal(server, SIGTERM);
    process_expect(server, 0);
    check_recordings(server);
    for (int i = 0; i < CLIENTS; i++)
        process_free(churn.clients[i]);
    process_free(server);
    return 0;
}
