/* Whatever scene loads must also pack into text that loads, and packs the same again. */
#include "tests/support/fuzz.h"
#include "tests/support/scenes.h"
#include "tests/support/test.h"

static void count_visit(const Entity *entity, const Transform *parent, void *count) {
    (void)entity, (void)parent;
    ++*(int *)count;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Scene *scene = sample_scene_create(), *copy = sample_scene_create();
    Buffer first = {0}, second = {0};
    Error error;
    if (scene_load_packed(scene, (Bytes){data, size}, "input", &error)) {
        int visits = 0;
        scene_visit(scene, &crate_type, count_visit, &visits);
        require(visits > 0 || !scene_first(scene, &crate_type));
        scene_pack(scene, NULL, &first);
        assert_ok(scene_load_packed(copy, buffer_bytes(&first), "packed", &error), error);
        scene_pack(copy, NULL, &second);
        require(strcmp(buffer_text(&first), buffer_text(&second)) == 0);
    }
    buffer_free(&first);
    buffer_free(&second);
    scene_free(scene);
    scene_free(copy);
    return 0;
}

bool fuzz_sample(int index, Buffer *sample) {
    static const char *const samples[] = {
        "Version 1\nPaint { Name \"p\" Color \"#ff0033\" Top { Image \"a/b.png\" Scaling 8 2 } }\n"
        "Crate { Name a Paint p Point \"1 2 3\" Point 4 5 Tag \"é\\\"\" Hollow off } # note\n",
        "Crate { Name a Mood angry } Crate : a { Name b Mass 2e1 } Crate \"b\" { SideCount 9 }\n"
        "Group { Name g Member a Member b } Group : g { Rotation 0 0 90 } Lens { FovY 65 }",
    };
    if (index < COUNT_OF(samples))
        buffer_printf(sample, "%s", samples[index]);
    return index < COUNT_OF(samples);
}
