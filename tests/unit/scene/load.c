#include <stdio.h>
#include <uchar.h>
#include <unistd.h>

#include "common/base/limits.h"
#include "tests/support/recordings.h"
#include "tests/support/scenes.h"
#include "tests/support/test.h"

static Scene *load(const char *text) {
    Scene *scene = sample_scene_create();
    Error error;
    assert_ok(scene_load(scene, test_write("main.scene", text).text, &error), error);
    return scene;
}

static Error refusal(const char *text) {
    Scene *scene = sample_scene_create();
    Error error;
    assert_false(scene_load(scene, test_write("main.scene", text).text, &error));
    scene_free(scene);
    return error;
}

static const Crate *crate(const Scene *scene, const char *name) {
    const Crate *values = scene_values(scene, &crate_type, name);
    require(values);
    return values;
}

TEST(entities_clones_and_changes_take_their_values) {
    Scene *scene = load("Crate { Name \"a\" Paint \"red\" Mass 25 Point \"1 2 3\" Point 4 5 } # c\n"
                        "Crate : \"a\" { Name \"b\" Position \"-3 8 0\" Tag x Tag \"y z\" }\n"
                        "Paint { Name \"red\" Color \"#ff0033\" Base { Scaling 8 } }\n"
                        "Crate \"a\" { Mood angry }  Lens { FovY 65 }");
    const Crate *a = crate(scene, "a"), *b = crate(scene, "b");
    assert_true(a->mass_kg == 25 && b->mass_kg == 25 && a->sides == 6);
    assert_true(a->mood == 1 && b->mood == 0);
    assert_true(b->placement.position.x == -3 && a->placement.position.x == 0);
    assert_int_equal(b->outline.count, 2);
    assert_memory_equal(b->outline.numbers, ((float[]){1, 2, 3, 4, 5, 0}), 6 * sizeof(float));
    assert_string_equal(b->tags.items[1], "y z");
    const Paint *paint = scene_values(scene, &paint_type, b->paint);
    assert_true(paint->base.scaling.y == 8 && paint->top.scaling.x == 4 && paint->color.z == 0.2f);
    assert_true(((const SampleLens *)scene_first(scene, &lens_type))->fov_deg == 65);
    scene_free(scene);
}

TEST(files_as_people_type_them_give_the_same_scene) {
    const char *const spellings[] = {
        "\xef\xbb\xbf"
        "Crate {\r\n\tName \"a\"\r\n\tPosition \"1 2 3\"\r\n\tHollow off\r\n}\r\n",
        "# old\rcrate{name a\rPOSITION 1 2 3\rhollow FALSE}",
        "\n\nCrate\xc2\xa0{ Position \" 1, 2, 3 \" Hollow no Name \"a\" } # caf\xe9",
    };
    Scene *clean = load("Crate { Name \"a\" Position \"1 2 3\" Hollow off }");
    for (int i = 0; i < COUNT_OF(spellings); i++) {
        Scene *scene = load(spellings[i]);
        assert_scenes_equal(scene, clean);
        scene_free(scene);
    }
    scene_free(clean);
}

TEST(utf16_in_either_byte_order_gives_the_same_scene) {
    static const char16_t wide[] = u"\ufeffCrate { Name a  Label \"caf\u00e9 \U0001f3c1\" }\r\n";
    uint8_t swapped[sizeof wide - 2];
    swab(wide, swapped, sizeof swapped);
    const uint8_t *orders[] = {(const uint8_t *)wide, swapped};
    for (int i = 0; i < COUNT_OF(orders); i++) {
        Path path = test_write_bytes("wide.scene", (Bytes){orders[i], sizeof swapped});
        Scene *scene = load("Group { Name g  File wide.scene }");
        Error error;
        assert_ok(scene_load(scene, path.text, &error), error);
        assert_string_equal(crate(scene, "a")->label, "caf\u00e9 \U0001f3c1");
        assert_string_equal(crate(scene, "g/a")->label, "caf\u00e9 \U0001f3c1");
        scene_free(scene);
    }
    assert_contains(refusal("\xff\xfe#!?").text, "main.scene: its UTF-16 text is broken after 4");
}

TEST(an_error_gives_place_cause_and_nearest_name) {
    const char *const cases[][2] = {
        {"Crate {\n  Postion 1 }",
         ":2:3: Crate has no property \"Postion\"; did you mean \"Position\"?"},
        {"Crat {}", ":1:1: \"Crat\" is not a type of entity here; did you mean \"Crate\"?"},
        {"Paint { Name red }\nCrate { Paint rad }",
         ":2:15: there is no Paint named \"rad\"; did you mean \"red\"?"},
        {"Crate { Name a Paint a }", ":1:22: \"a\" is a Crate, not a Paint"},
        {"Crate { Name box }\nCrate : \"bax\" {}", ":2:9: there is no Crate named \"bax\"; did"},
        {"Crate { Label \"é\" Mass 0 }", ":1:24: Mass: 0 is outside the range 0.1 to 1000 kg"},
        {"Crate { Mass 1,5 }", "write decimals with a point"},
        {"Crate { Mass nan }", "\"nan\" is not a number"},
        {"Crate { Mass 1e999 }", "is not a number"},
        {"Crate { SideCount 4.5 }", "not a whole number"},
        {"Crate { Position \"1 2\" }", "expected 3 numbers but found 2"},
        {"Crate { Mood angri }", "not one of calm|angry; did you mean \"angry\"?"},
        {"Crate { Distance 3 }", "Distance is read-only"},
        {"\nCrate { Hollow off Mass 0.5 }", ":2:1: too light to be solid"},
        {"Crate { Name a } Paint { Name a }", "already a Crate named \"a\""},
        {"Crate { Mass 2", ":1:7: this \"{\" is never closed"},
        {"Crate { Label \"a }\n", ":1:15: this quotation mark is not closed"},
        {"Crate { Label “a” }", "curly quotation mark"},
        {"Crate { Label \"caf\xe9\" }", ":1:19: this is not UTF-8"},
        {"Version 2", "of version 2"},
        {"Group { File \"none.scene\" }", ":1:1: cannot find the file \"none.scene\""},
        {"Group { File \"main.scene\" }", "main.scene would load itself"},
        {"Group { Name a Member b } Group { Name b Member a }", "\"a\" contains itself"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Error error = refusal(cases[i][0]);
        assert_contains(error.text, "main.scene:");
        assert_contains(error.text, cases[i][1]);
    }
}

static void collect_position(const Entity *entity, const Transform *parent, void *context) {
    Vec3 **next = context;
    *(*next)++ = transform_apply(parent, ((const Crate *)entity->values)->placement.position);
}

TEST(a_group_from_a_file_is_placed_named_and_cloned) {
    test_write("parts/Wood.PNG", "");
    test_write("parts/stack.scene", "Paint { Name own Base { Image \"..\\parts\\wood.png\" } }\n"
                                    "Crate { Name a Paint own Position 1 0 0 }\n"
                                    "Crate { Name b Paint shared }\n"
                                    "Group { Name top Member b Position 0 0 1 }");
    Scene *scene = load("Group { Name g File parts/stack.scene Position 10 0 0 Rotation 0 0 90 }\n"
                        "Group : g { Name h Scale 2 } Paint { Name shared }");
    assert_string_equal(crate(scene, "g/a")->paint, "g/own");
    assert_string_equal(crate(scene, "g/b")->paint, "shared");
    const Paint *paint = scene_values(scene, &paint_type, "g/own");
    assert_string_equal(paint->base.image, test_path("parts/Wood.PNG").text);

    const Vec3 expected[] = {{10, 1, 0}, {10, 0, 1}, {10, 2, 0}, {10, 0, 2}};
    Vec3 found[8] = {0}, *next = found;
    scene_visit(scene, &crate_type, collect_position, &next);
    assert_int_equal(next - found, COUNT_OF(expected));
    for (int i = 0; i < COUNT_OF(expected); i++)
        assert_near(vec3_distance(found[i], expected[i]), 0, 1e-5);
    scene_free(scene);
}

TEST(numbered_names_avoid_those_in_the_file) {
    Scene *scene = load("Crate { Mass 5 } Crate { Name Crate.1 }");
    assert_true(crate(scene, "Crate.2")->mass_kg == 5);
    scene_free(scene);
}

static char *nested_groups(Buffer *text, int levels, int members) {
    text->size = 0;
    buffer_printf(text, "Crate { Name g0 }");
    for (int level = 1; level <= levels; level++) {
        buffer_printf(text, "Group { Name g%d", level);
        for (int i = 0; i < members; i++)
            buffer_printf(text, " Member g%d", level - 1);
        buffer_printf(text, " }");
    }
    return buffer_text(text);
}

TEST(limits_hold_from_both_sides) {
    Buffer text = {0};
    scene_free(load(nested_groups(&text, LIMIT_SCENE_DEPTH, 1)));
    Error error = refusal(nested_groups(&text, LIMIT_SCENE_DEPTH + 1, 1));
    assert_contains(error.text, "32 levels");
    error = refusal(nested_groups(&text, 30, 4));
    assert_contains(error.text, "100000 entities");

    text.size = 0;
    for (int i = 1; i < LIMIT_SCENE_ENTITIES; i++) /* the Lens is one more */
        buffer_printf(&text, "Paint{}");
    scene_free(load(buffer_text(&text)));
    buffer_printf(&text, "Paint{}");
    error = refusal(buffer_text(&text));
    assert_contains(error.text, "100000 entities");

    text.size = 0;
    buffer_printf(&text, "%*s", LIMIT_SCENE_BYTES + 1, "");
    error = refusal(buffer_text(&text));
    assert_contains(error.text, "16 MiB");

    text.size = 0;
    buffer_printf(&text, "Crate { Label \"%4096s\" }", "");
    assert_contains(refusal(buffer_text(&text)).text, "4095 bytes");
    buffer_free(&text);
}

TEST(a_packed_scene_reaches_no_files) {
    const char *const hostile[] = {"Paint { Base { Image \"/etc/passwd\" } }",
                                   "Paint { Base { Image \"a\\..\\..\\b\" } }",
                                   "Group { File \"tracks/lakeside.scene\" }"};
    for (int i = 0; i < COUNT_OF(hostile); i++) {
        Scene *scene = sample_scene_create();
        Error error;
        assert_false(scene_load_packed(
            scene, (Bytes){(const uint8_t *)hostile[i], strlen(hostile[i])}, "track", &error));
        assert_contains(error.text, i < 2 ? "outside the content folders" : "cannot load files");
        scene_free(scene);
    }
}

TEST(an_assignment_sets_one_property_or_nothing) {
    Scene *scene = load("Paint { Name p } Crate { Name a } Crate { Name a.2 Mass 0.5 }");
    Error error;
    assert_ok(scene_assign(scene, "a.2.Point=1 2; 3 4; 5 6", &error), error);
    assert_ok(scene_assign(scene, "p.Top.Scaling=2 3", &error), error);
    assert_ok(scene_assign(scene, "lens.fovy=90", &error), error);
    assert_int_equal(crate(scene, "a.2")->outline.count, 3);
    assert_true(((const Paint *)scene_first(scene, &paint_type))->top.scaling.y == 3);
    assert_false(scene_assign(scene, "a.2.Hollow=off", &error));
    assert_true(crate(scene, "a.2")->hollow);
    assert_false(scene_assign(scene, "a.Paint=q", &error));
    assert_false(scene_assign(scene, "Lenz.FovY=90", &error));
    assert_contains(error.text, "did you mean \"Lens\"");
    scene_free(scene);
}

TEST(files_cannot_load_themselves_or_multiply_without_end) {
    require(symlink(".", test_path("loop").text) == 0);
    assert_contains(refusal("Group { File loop/main.scene }").text, "main.scene would load itself");

    for (int level = 0; level < LIMIT_SCENE_DEPTH; level++)
        test_write(path_format("%d", level).text,
                   path_format("Group { Name a File %d } Group : a { }", level + 1).text);
    test_write("32", "");
    assert_contains(refusal("Group { File 0 }").text, "32 levels");
    assert_contains(refusal("Group { File 1 }").text, "100000 entities");
}

static void measure_scale(const Entity *entity, const Transform *parent, void *scale) {
    (void)entity;
    *(Vec2 *)scale = (Vec2){vec3_length(parent->basis.x), vec3_length(parent->basis.y)};
}

TEST(nested_scales_stay_within_a_float) {
    Buffer text = {0};
    buffer_printf(&text, "Crate { Name g0 }");
    for (int level = 1; level <= 20; level++)
        buffer_printf(&text, "Group { Name g%d Member g%d Scale 10000 0.0001 1 }", level,
                      level - 1);
    Scene *scene = load(buffer_text(&text));
    Vec2 scale;
    scene_visit(scene, &crate_type, measure_scale, &scale);
    assert_near(scale.x, 1e6, 1);
    assert_near(scale.y, 1e-6, 1e-12);
    scene_free(scene);
    buffer_free(&text);
}

TEST(a_number_that_is_not_finite_is_refused_in_every_kind_of_value) {
    const char *const numbers[] = {"nan", "-NaN", "inf", "-Infinity", "1e999"};
    const char *const places[] = {"Crate { SideCount \"", "Crate { Position \"1 2 ",
                                  "Crate { Point \"1 ", "Paint { Color \"", "Version \""};
    for (int i = 0; i < COUNT_OF(numbers); i++)
        for (int j = 0; j < COUNT_OF(places); j++)
            assert_contains(refusal(path_format("%s%s\" }", places[j], numbers[i]).text).text,
                            "number");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(entities_clones_and_changes_take_their_values),
        cmocka_unit_test(files_as_people_type_them_give_the_same_scene),
        cmocka_unit_test(utf16_in_either_byte_order_gives_the_same_scene),
        cmocka_unit_test(an_error_gives_place_cause_and_nearest_name),
        cmocka_unit_test(a_group_from_a_file_is_placed_named_and_cloned),
        cmocka_unit_test(numbered_names_avoid_those_in_the_file),
        cmocka_unit_test(limits_hold_from_both_sides),
        cmocka_unit_test(a_packed_scene_reaches_no_files),
        cmocka_unit_test(an_assignment_sets_one_property_or_nothing),
        cmocka_unit_test(files_cannot_load_themselves_or_multiply_without_end),
        cmocka_unit_test(nested_scales_stay_within_a_float),
        cmocka_unit_test(a_number_that_is_not_finite_is_refused_in_every_kind_of_value),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
