/* Scenes, as they come from a server and as files. Whatever loads must pack into text that loads
 * and packs the same again, and a file must also survive saving. */
#include <ctype.h>

#include "tests/support/fuzz.h"
#include "tests/support/scenes.h"
#include "tests/support/test.h"

static void assert_packs(const Scene *scene) {
    Scene *copy = sample_scene_create();
    Buffer first = {0}, second = {0};
    Error error;
    scene_pack(scene, NULL, &first);
    assert_ok(scene_load_packed(copy, buffer_bytes(&first), "packed", &error), error);
    scene_pack(copy, NULL, &second);
    require(strcmp(buffer_text(&first), buffer_text(&second)) == 0);
    require(scene_count_appearances(copy) == scene_count_appearances(scene));
    buffer_free(&first);
    buffer_free(&second);
    scene_free(copy);
}

static void load_packed(Bytes text) {
    Scene *scene = sample_scene_create();
    Error error;
    if (scene_load_packed(scene, text, "input", &error))
        assert_packs(scene);
    scene_free(scene);
}

/* `part` is a file that `text` may load. */
static void load_files(Bytes text, Bytes part) {
    Scene *scene = sample_scene_create();
    Error error;
    fuzz_file("part", part);
    if (scene_load_text(scene, text, test_path("main").text, &error)) {
        Scene *copy = scene_copy(scene, test_path("").text, &error);
        assert_ok(copy, error);
        assert_scenes_equal(scene, copy);
        assert_packs(scene);
        scene_free(copy);
    }
    scene_free(scene);
}

/* Whether it may hold a path that leaves the scratch folder. A slash after a letter is harmless. */
static bool has_paths(Bytes input) {
    for (size_t i = 1; i < input.size; i++)
        if (input.data[i] == '/' && !isalpha(input.data[i - 1]))
            return true;
    return memmem(input.data, input.size, "..", 2) || memmem(input.data, input.size, ".\0.", 3);
}

/* An input with a zero byte in it is two files. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const uint8_t *zero = size ? memchr(data, 0, size) : NULL;
    if (!zero)
        load_packed((Bytes){data, size});
    else if (!has_paths((Bytes){data, size}))
        load_files((Bytes){data, (size_t)(zero - data)},
                   (Bytes){zero + 1, size - (size_t)(zero + 1 - data)});
    return 0;
}

bool fuzz_sample(int index, Buffer *sample) {
    static const char *const samples[][2] = {
        {"Version 1\nPaint { Name \"p\" Color \"#ff0033\" Top { Image \"a/b.png\" Scaling 8 2 } }\n"
         "Crate { Name a Paint p Point \"1 2 3\" Point 4 5 Tag \"é\\\"\" Hollow off } # note\n"},
        {"Crate { Name a Mood angry } Crate : a { Name b Mass 2e1 } Crate \"b\" { SideCount 9 }\n"
         "Group { Name g Member a Member b } Group : g { Rotation 0 0 90 } Lens { FovY 65 }"},
        {"# top\n\nPaint { Name p } Group { Name g File part } # its part\r\n"
         "Crate \"g/a\" {\n # heavy\n Mass 9 } Group : g { Scale 2 }",
         "Crate { Name a Paint p } Crate : a { } Group { Member a }"},
    };
    if (index >= COUNT_OF(samples))
        return false;
    buffer_printf(sample, "%s", samples[index][0]);
    if (samples[index][1])
        buffer_printf(sample, "%c%s", 0, samples[index][1]);
    return true;
}
