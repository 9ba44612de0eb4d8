/* Circuit CSV, and the building of whatever points it yields. */
#include "common/track/circuit.h"
#include "common/track/track.h"
#include "tests/support/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Error error;
    Scene *scene = scene_create_content();
    TrackSpec *spec = scene_add(scene, &track_type, NULL, NULL, &error)->values;
    if (circuit_parse((Bytes){data, size}, &spec->points, scene_arena(scene), &error))
        track_free(track_from_scene(scene, &error));
    scene_free(scene);
    return 0;
}

bool fuzz_sample(int index, Buffer *sample) {
    static const char *const samples[] = {
        "# x_m,y_m,w_tr_right_m,w_tr_left_m\n0,0,5,6\n90,0,5,6\n99,80,4,4\n-9,70,7,7\n",
        "Eight\r\nY;X;Height;Banking\r\n0;0;1,5;2\r\n90;90;2;0\r\n0;\"90,5\";3;-4\r\n90;0;1;0\r\n",
    };
    if (index < COUNT_OF(samples))
        buffer_printf(sample, "%s", samples[index]);
    return index < COUNT_OF(samples);
}
