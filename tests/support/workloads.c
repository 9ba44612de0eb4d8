#include "tests/support/workloads.h"

#include "common/base/random.h"
#include "common/base/vector.h"
#include "tests/support/process.h"
#include "tests/support/test.h"

enum { WAVES = 4, SEED = 2027 };

typedef struct {
    double radius_m;
    struct {
        int count;
        double height_m, phase;
    } waves[WAVES];
} Ring;

static Ring draw_ring(double length_m) {
    Random random = {SEED};
    Ring ring = {length_m / (2 * M_PI)};
    for (int i = 0; i < WAVES; i++) {
        double wavelength_m = random_between(&random, 220, 340) * (i + 1);
        ring.waves[i].count = (int)lround(length_m / wavelength_m);
        ring.waves[i].height_m = wavelength_m / 16;
        ring.waves[i].phase = random_between(&random, 0, 2 * PI);
    }
    return ring;
}

static Vec2 ring_point(const Ring *ring, double share) {
    double angle = 2 * M_PI * share, radius_m = ring->radius_m;
    for (int i = 0; i < WAVES; i++)
        radius_m +=
            ring->waves[i].height_m * sin(ring->waves[i].count * angle + ring->waves[i].phase);
    return (Vec2){(float)(radius_m * cos(angle)), (float)(radius_m * sin(angle))};
}

static Path save(Path name, Buffer *text) {
    Path path = test_write(name.text, buffer_text(text));
    buffer_free(text);
    return path;
}

Path workload_circuit(int length_km, int points) {
    Ring ring = draw_ring(1000.0 * length_km);
    double length_m = 0;
    for (int i = 0; i < points; i++)
        length_m += vec2_distance(ring_point(&ring, (double)i / points),
                                  ring_point(&ring, (i + 1.0) / points));
    Buffer text = {0};
    for (int i = 0; i < points; i++) {
        Vec2 point =
            vec2_scale(ring_point(&ring, (double)i / points), (float)(1000 * length_km / length_m));
        buffer_printf(&text, "%.4f,%.4f,6,6.5\n", point.x, point.y);
    }
    return save(path_format("winding-%d-%d.csv", length_km, points), &text);
}

Path workload_scene(int entities) {
    enum { BATCH = 10, REACH_M = 900 };
    Random random = {SEED};
    Buffer text = {0};
    buffer_printf(&text,
                  "Track { Name crowd  Circuit \"%s\" }\n"
                  "Solid { Name cone  Model \"models/cone.glb\"  Shape box  Position \"0 0 0\" }\n",
                  path_name(workload_circuit(2, 400).text));
    for (int batch = 0; batch < entities / BATCH; batch++) {
        buffer_printf(&text, "Material { Name paint.%d }\n", batch);
        for (int i = 0; i < BATCH - 2; i++)
            buffer_printf(&text, "Solid : cone { Name cone.%d.%d  Position \"%.2f %.2f 0\" }\n",
                          batch, i, random_between(&random, -REACH_M, REACH_M),
                          random_between(&random, -REACH_M, REACH_M));
        buffer_printf(&text, "Group { Name pair.%d  Member cone.%d.0  Member cone.%d.1 }\n", batch,
                      batch, batch);
    }
    buffer_printf(&text, "Group { Name field  Position \"1 2 0\"\n");
    for (int batch = 0; batch < entities / BATCH; batch++)
        buffer_printf(&text, "Member cone.%d.3\n", batch);
    buffer_printf(&text, "}\n");
    return save(path_format("crowd-%d.scene", entities), &text);
}

Path workload_model(int triangles) {
    int side = (int)sqrt(triangles / 2.0) + 1;
    Random random = {SEED};
    Buffer text = {0};
    for (int i = 0; i < side * side; i++)
        buffer_printf(&text, "v %d %.2f %d\n", i % side, random_between(&random, 0, 0.2f),
                      i / side);
    for (int i = 1; i <= side * (side - 1); i++)
        if (i % side)
            buffer_printf(&text, "f %d %d %d %d\n", i, i + side, i + side + 1, i + 1);
    return save(path_format("ground-%d.obj", triangles), &text);
}

Recorded workload_race(const char *track, int cars, int laps) {
    Process *server = process_run(0, ARGUMENTS("chicane-server", "--fast", "--json", "--seed", "7",
                                               "--weather", "wet", "--time", "night", "--track",
                                               track, "--bots", path_format("%d", cars).text,
                                               "--laps", path_format("%d", laps).text));
    const json_t *results = process_await(server, "results");
    Recorded race = {path_format("%s", member_text(results, "recording")),
                     member_number(results, "race_s"), cars};
    process_free(server);
    return race;
}
