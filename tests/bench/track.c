/* Importing a circuit, at the usual size and at over ten times that; and the simulation's queries.
 */
#include <stdio.h>

#include "common/base/clock.h"
#include "tests/support/bench.h"
#include "tests/support/test.h"
#include "tests/support/tracks.h"

enum { REPEATS = 7 };

/* Returns the milliseconds for each kilometre. */
static double time_import(int length_km) {
    Buffer text = {0}, packed = {0};
    test_circuit_csv(1000 * (float)length_km, 5, &text);
    Path file = test_write("ring.csv", buffer_text(&text));
    double import_ms[REPEATS], unpack_ms[REPEATS];
    for (int i = 0; i < REPEATS; i++) {
        Error error;
        double start_s = clock_cpu_s();
        Track *track = track_load(file.text, &error);
        import_ms[i] = 1e3 * (clock_cpu_s() - start_s);
        assert_ok(track, error);
        packed.size = 0;
        track_pack(track, &packed);
        track_free(track);
        start_s = clock_cpu_s();
        track_free(track_unpack(buffer_bytes(&packed), &error));
        unpack_ms[i] = 1e3 * (clock_cpu_s() - start_s);
    }
    double median_ms = bench_percentile(import_ms, REPEATS, 0.5);
    bench_figure(path_format("import and dress %d km", length_km).text, median_ms, "ms");
    bench_figure(path_format("unpack %d km", length_km).text,
                 bench_percentile(unpack_ms, REPEATS, 0.5), "ms");
    bench_figure(path_format("packed size of %d km", length_km).text, (double)packed.size / 1000,
                 "kB");
    buffer_free(&text);
    buffer_free(&packed);
    return median_ms / length_km;
}

/* A wheel's path round a hilly lap, at 240 steps a second. */
static void time_ground(void) {
    enum { STEPS = 12000, LAPS = 200 };
    Error error;
    Track *track = track_load("alpine", &error);
    assert_ok(track, error);
    Vec3 *path = memory_alloc(STEPS, sizeof(Vec3));
    for (int i = 0; i < STEPS; i++)
        path[i] =
            track_point(track, track->length_m * (float)i / STEPS, 5 * det_sin((float)i / 300));
    double start_s = clock_cpu_s();
    for (int i = 0, hint = 0; i < STEPS * LAPS; i++)
        hint = track_ground(track, path[i % STEPS], hint).sample;
    bench_figure("ground query on the road", 1e9 * (clock_cpu_s() - start_s) / (STEPS * LAPS),
                 "ns");
    free(path);
    track_free(track);
}

int main(void) {
    double small = time_import(2), large = time_import(25);
    bench_target("import time for each km, 25 km over 2 km", large / small, "x", AT_MOST, 1);
    time_ground();
    return 0;
}
