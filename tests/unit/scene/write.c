#include <stdio.h>

#include "common/base/random.h"
#include "common/scene/reference.h"
#include "tests/support/scenes.h"
#include "tests/support/test.h"

static Scene *load(const char *path) {
    Scene *scene = sample_scene_create();
    Error error;
    assert_ok(scene_load(scene, path, &error), error);
    return scene;
}

TEST(only_differences_are_saved) {
    test_write("img/a.png", "");
    test_write("part.scene", "Crate { Name a Mass 3 }");
    Scene *scene =
        load(test_write("main.scene",
                        "Paint { Name p Color 1 Top { Scaling 4 Image img/a.png } }"
                        "Crate { Name a Mass 20 SideCount 6 Label \"say \\\"hi\\\"\" }"
                        "Crate : a { Name b Mass 20 Point \"\" } Lens { FovY 60 }"
                        "Group { Name g File part.scene } Crate \"g/a\" { Mass 3 Mood angry }")
                 .text);
    Buffer text = {0};
    scene_write(scene, test_path("saved").text, &text);
    assert_string_equal(buffer_text(&text),
                        "Version 1\n"
                        "Paint { Name \"p\"  Top { Image \"../img/a.png\" } }\n"
                        "Crate { Name \"a\"  Label \"say \\\"hi\\\"\"  Mass 20 }\n"
                        "Crate : \"a\" { Name \"b\"  Point \"\" }\n"
                        "Group { Name \"g\"  File \"../part.scene\" }\n"
                        "Crate \"g/a\" { Mood angry }\n");
    buffer_free(&text);
    scene_free(scene);
}

static void edit_at_random(Scene *scene, Random *random) {
    Entity *entity = scene_entity(scene, random_below(random, scene_count(scene)));
    Error error;
    if (!entity->type->single && random_below(random, 4) == 0) {
        assert_ok(
            scene_add(scene, entity->type, NULL, random_below(random, 2) ? entity : NULL, &error),
            error);
        return;
    }
    const Property *property =
        &entity->type->properties[random_below(random, entity->type->property_count)];
    char number[32];
    snprintf(number, sizeof number, "%.9g", random_between(random, 0, 1) * 20);
    const char *const values[] = {
        number,
        number,
        "",
        "off",
        "angry",
        "7",
        "#123456",
        "Scaling=0.1 3",
        "1 2; 3 4 5",
        "a \\ \"é\" #; {",
        scene_entity(scene, random_below(random, scene_count(scene)))->name};
    /* Most values do not suit most properties; keep trying until one does. */
    for (int tries = 0; tries < 20 && strcmp(property->name, "File") != 0; tries++)
        if (scene_set(scene, entity, property->name, values[random_below(random, COUNT_OF(values))],
                      &error))
            break;
}

TEST(saving_and_loading_keep_every_random_edit) {
    test_write("inner.scene", "Crate { Name a } Crate : a { Mass 2 }");
    test_write("part.scene",
               "Paint { Name p } Group { Name i File inner.scene } Crate { Paint p }");
    Path start = test_write("start.scene", "Group { Name g File part.scene } Crate {} Paint {}"),
         saved = test_path("saved.scene");
    for (uint64_t seed = 0; seed < 40; seed++) {
        Random random = {seed};
        Scene *scene = load(start.text);
        for (int i = 0; i < 80; i++)
            edit_at_random(scene, &random);
        Buffer first = {0}, second = {0};
        scene_write(scene, test_path("").text, &first);
        Scene *again = load(test_write(path_name(saved.text), buffer_text(&first)).text);
        assert_scenes_equal(scene, again);
        scene_write(again, test_path("").text, &second);
        assert_string_equal(buffer_text(&first), buffer_text(&second));
        buffer_free(&first);
        buffer_free(&second);
        scene_free(scene);
        scene_free(again);
    }
}

TEST(a_packed_scene_stands_alone_and_hides_local_folders) {
    test_write("track/img/a.png", "");
    test_write("track/part.scene", "Paint { Name p Base { Image img/a.png } } Crate { Paint p }");
    Scene *scene = load(test_write("track/main.scene", "Group { Name g File part.scene }").text);
    Buffer text = {0};
    scene_pack(scene, NULL, &text);
    assert_contains(buffer_text(&text), "Image \"img/a.png\"");
    assert_contains(buffer_text(&text), "SideCount 6");
    assert_null(strstr(buffer_text(&text), "chicane-test"));

    Scene *copy = sample_scene_create();
    Error error;
    assert_ok(scene_load_packed(copy, buffer_bytes(&text), "track", &error), error);
    assert_int_equal(((const Group *)scene_values(copy, &group_type, "g"))->members.count, 2);
    assert_string_equal(((const Crate *)scene_first(copy, &crate_type))->paint, "g/p");
    buffer_free(&text);
    scene_free(scene);
    scene_free(copy);
}

TEST(the_reference_gives_kind_range_default_and_help) {
    Buffer text = {0};
    reference_write((const EntityType *const[]){&crate_type, &paint_type, NULL}, &text);
    assert_contains(buffer_text(&text),
                    "- `Mass` (number, 0.1 to 1000 kg; default `10`): Its mass");
    assert_contains(buffer_text(&text), "  - `Scaling` (2 numbers; default `4 4`)");
    buffer_free(&text);
}

TEST(a_full_scene_packs_small_enough_to_travel) {
    enum { BYTES_EACH = 80 };
    Scene *scene = sample_scene_create(), *copy = sample_scene_create();
    Error error;
    for (int i = 0; i < 1000; i++)
        ((Crate *)scene_add(scene, &crate_type, NULL, NULL, &error)->values)->sides = 4 + i % 3;
    Buffer text = {0};
    scene_pack(scene, NULL, &text);
    assert_in_range(text.size, 1, 1000 * BYTES_EACH);
    assert_ok(scene_load_packed(copy, buffer_bytes(&text), "track", &error), error);
    assert_int_equal(((const Crate *)scene_values(copy, &crate_type, "Crate.999"))->sides, 6);
    buffer_free(&text);
    scene_free(scene);
    scene_free(copy);
}

TEST(a_file_is_not_replaced_by_one_that_could_not_be_loaded) {
    Path path = test_write("kept.scene", "Paint { Name p }");
    Scene *scene = load(path.text);
    Error error;
    assert_ok(scene_assign(scene, "p.Top.Image=caf\xe9.png", &error), error);
    assert_false(scene_save(scene, path.text, &error));
    assert_contains(error.text, "starts \"caf\" is not plain UTF-8");
    scene_free(scene);
    scene_free(load(path.text));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_differences_are_saved),
        cmocka_unit_test(saving_and_loading_keep_every_random_edit),
        cmocka_unit_test(a_packed_scene_stands_alone_and_hides_local_folders),
        cmocka_unit_test(the_reference_gives_kind_range_default_and_help),
        cmocka_unit_test(a_full_scene_packs_small_enough_to_travel),
        cmocka_unit_test(a_file_is_not_replaced_by_one_that_could_not_be_loaded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
