/* Circuit CSV, height maps and tracks' scenes, and the building of whatever they describe. */
#include <uchar.h>

#include "common/track/circuit.h"
#include "common/track/track.h"
#include "tests/support/fuzz.h"
#include "tests/support/test.h"

static bool starts_with(Bytes input, const char *text) {
    return input.size >= strlen(text) && memcmp(input.data, text, strlen(text)) == 0;
}

static bool read_input(Bytes input, Scene *scene, Error *error) {
    static const char mapped[] = "Track { Dressing off  Terrain { HeightMap heights.csv }"
                                 "Point 0 0 0 20  Point 160 0 0 20  Point 0 120 0 20 }";
    if (starts_with(input, "Track"))
        return scene_load_packed(scene, input, "input", error);
    if (starts_with(input, "\n")) {
        fuzz_file("heights.csv", input);
        return scene_load_text(scene, (Bytes){(const uint8_t *)mapped, strlen(mapped)},
                               test_path("mapped.scene").text, error);
    }
    TrackSpec *spec = scene_add(scene, &track_type, NULL, NULL, error)->values;
    return circuit_read(fuzz_file("circuit.csv", input).text, &spec->points, scene_arena(scene),
                        error);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Error error;
    Scene *scene = scene_create_content();
    if (read_input((Bytes){data, size}, scene, &error))
        track_free(track_from_scene(scene, &error));
    scene_free(scene);
    return 0;
}

bool fuzz_sample(int index, Buffer *sample) {
    static const char *const samples[] = {
        "# x_m,y_m,w_tr_right_m,w_tr_left_m\n0,0,5,6\n90,0,5,6\n99,80,4,4\n-9,70,7,7\n",
        "Eight\r\nY;X;Height;Banking\r\n0;0;1,5;2\r\n90;90;2;0\r\n0;\"90,5\";3;-4\r\n90;0;1;0\r\n",
        "\n1,2,3\n4,5,6\n",
        "Track { Theme city Width 9 RunOff 3 Start 20 Point 0 0 0 20 Point 160 0 4 20 5 4 6 "
        "Point 0 120 Bridge 60 90 Checkpoint 99 Checkpoint 200 TvCamera 9 9 9 "
        "Terrain { Hill 9 9 50 9 Lake 60 30 20 4 9 9 Relief 9 } } "
        "Landmark { Kind crane Position -60 9 Count 2 Step 0 40 } "
        "Solid { Name s Shape box Position 50 -20 0 } Group { Member s Scale 2 Rotation 9 }",
    };
    static const char16_t wide[] = u"\ufeffx\ty\r\n0\t0\r\n90\t\u22129\r\n99\t80\r\n0\t70\r\n";
    if (index < COUNT_OF(samples))
        buffer_printf(sample, "%s", samples[index]);
    else
        buffer_append(sample, wide, sizeof wide - 2);
    return index <= COUNT_OF(samples);
}
