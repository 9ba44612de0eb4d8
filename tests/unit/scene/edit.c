#include "common/scene/edit.h"

#include <stdio.h>

#include "common/base/random.h"
#include "common/scene/history.h"
#include "tests/support/scenes.h"
#include "tests/support/test.h"

static Scene *load(const char *text) {
    Scene *scene = sample_scene_create();
    Error error;
    assert_ok(scene_load(scene, test_write("main.scene", text).text, &error), error);
    return scene;
}

/* Release with free(). */
static char *saved(const Scene *scene) {
    Buffer text = {0};
    scene_write(scene, test_path("").text, &text);
    return buffer_text(&text);
}

static void assert_saves_as(const Scene *scene, const char *expected) {
    char *text = saved(scene);
    assert_string_equal(text, expected);
    free(text);
}

TEST(saving_keeps_comments_where_they_stood) {
    Scene *scene =
        load("# A yard\r\n\r\n# the big one\nCrate { # inside\n  Name a\n  Mass 20 # heavy\n"
             "  SideCount 6 # as usual\n  # the outline\n  Point 1 2\n  Point 3 4 # last\n}\n\n\n"
             "Paint { Name p Top { Scaling 2 } } # red\nLens { FovY 60 } # plain\n# the end");
    Error error;
    assert_ok(scene_assign(scene, "a.Mass=30", &error), error);
    const char *expected =
        "# A yard\n\nVersion 1\n# plain\n# the big one\nCrate {\n    # inside\n    Name \"a\"\n"
        "    # as usual\n    Mass 30  # heavy\n    # the outline\n    Point \"1 2\"\n"
        "    Point \"3 4\"  # last\n}\n\nPaint { Name \"p\"  Top { Scaling \"2 2\" } }  # red\n# "
        "the end\n";
    assert_saves_as(scene, expected);
    scene_free(scene);
    scene = load(expected);
    assert_saves_as(scene, expected);
    scene_free(scene);
}

TEST(references_follow_a_rename_and_are_cleared_by_a_removal) {
    test_write("part.scene", "Paint { Name p } Crate { Name c Paint p }");
    Scene *scene = load("Group { Name g File part.scene } Crate { Name a Paint g/p Mass 2 }"
                        "Crate : a { Name b } Group { Name all Member a Member g }");
    Entity *group = scene_find(scene, "g"), *a = scene_find(scene, "a");
    Error error;
    assert_false(scene_rename(scene, group, "a", &error));
    assert_false(scene_remove(scene, scene_find(scene, "g/c"), &error));
    assert_ok(scene_rename(scene, group, "h", &error), error);
    assert_string_equal(((const Crate *)a->values)->paint, "h/p");
    assert_ptr_equal(scene_next_user(scene, a, NULL), scene_find(scene, "b"));
    assert_ptr_equal(scene_next_user(scene, a, scene_find(scene, "b")), scene_find(scene, "all"));

    assert_ok(scene_remove(scene, a, &error), error);
    assert_ok(scene_remove(scene, group, &error), error);
    assert_false(scene_holds(scene, a));
    assert_saves_as(scene, "Version 1\nCrate { Name \"b\"  Mass 2 }\nGroup { Name \"all\" }\n");
    scene_free(scene);
}

TEST(clones_follow_their_source_unless_they_override_it) {
    Scene *scene = load(
        "Crate { Name a } Crate : a { Name b } Crate : b { Name c } Crate : a { Name d Mass 1 }");
    SceneHistory *history = history_create(scene);
    ((Crate *)scene_values(scene, &crate_type, "a"))->mass_kg = 50;
    assert_true(history_commit(history));
    assert_true(((Crate *)scene_values(scene, &crate_type, "c"))->mass_kg == 50);
    assert_true(((Crate *)scene_values(scene, &crate_type, "d"))->mass_kg == 1);
    ((Crate *)scene_values(scene, &crate_type, "a"))->distance_m = 3;
    assert_false(history_commit(history));
    history_free(history);
    scene_free(scene);
}

TEST(a_saved_group_is_used_in_another_scene) {
    Scene
        *scene = load(
            "Paint { Name p } Paint { Name q } Crate { Name a Paint p } Crate : a { Name b Mass 4 }"
            "Group { Name g Member a Member b Position 9 9 9 }"),
        *other = load("");
    Error error;
    assert_ok(scene_save_group(scene, scene_find(scene, "g"), test_path("pair.scene").text, &error),
              error);
    assert_null(
        scene_add_file(other, test_write("bad.scene", "Crate {} Crate { Mass 0 }").text, &error));
    assert_contains(error.text, "bad.scene:1:");
    assert_saves_as(other, "Version 1\n");
    const Entity *group = scene_add_file(other, test_path("pair.scene").text, &error);
    assert_ok(group, error);
    assert_int_equal(((const Group *)group->values)->members.count, 3);
    const Entity *b = scene_find(other, path_format("%s/b", group->name).text);
    require(b && b->source);
    assert_non_null(scene_values(other, &paint_type, ((const Crate *)b->values)->paint));
    scene_free(scene);
    scene_free(other);
}

static void restructure_at_random(Scene *scene, Random *random) {
    Entity *entity = scene_entity(scene, random_below(random, scene_count(scene)));
    Entity *other = scene_entity(scene, random_below(random, scene_count(scene)));
    Error error;
    char name[16];
    snprintf(name, sizeof name, "%d", 1 + random_below(random, 30));
    int choice = random_below(random, 7);
    if (choice == 0)
        scene_remove(scene, entity, &error);
    else if (choice == 1)
        scene_rename(scene, entity, name, &error);
    else if (choice == 2 && !entity->type->single)
        scene_add(scene, entity->type, NULL, entity, &error);
    else if (choice == 3 && entity->type == &group_type)
        scene_set_member(scene, entity, other, random_below(random, 3), &error);
    else if (choice == 4 && entity->type == &crate_type)
        scene_edit_rows(scene, property_find(&crate_type, "Point", &error),
                        &((Crate *)entity->values)->outline, 0, 1);
    else if (choice == 5 && random_below(random, 4) == 0)
        scene_add_file(scene, test_path("part.scene").text, &error);
    else if (!scene_set(scene, entity, "Paint", other->name, &error))
        scene_set(scene, entity, "Mass", name, &error);
}

TEST(every_random_edit_survives_saving_and_can_be_undone_and_redone) {
    enum { STEPS = 40 };
    test_write("part.scene",
               "Paint { Name p } Crate { Name c Paint p } Crate : c {} Group { Member c }");
    for (uint64_t seed = 0; seed < 20; seed++) {
        Random random = {seed};
        Scene *scene =
            load("# yard\nGroup { Name g File part.scene } # g\nCrate { Mass 2 # m\n} Paint {}");
        SceneHistory *history = history_create(scene);
        char *texts[STEPS + 1] = {saved(scene)};
        int steps = 0;
        for (int tries = 0; steps < STEPS && tries < 1000; tries++) {
            restructure_at_random(scene, &random);
            if (!history_commit(history))
                continue;
            texts[++steps] = saved(scene);
            Scene *again = load(texts[steps]);
            assert_scenes_equal(scene, again);
            assert_saves_as(again, texts[steps]);
            scene_free(again);
        }
        assert_true(steps > 0 && !history_is_saved(history));
        for (int step = steps; step > 0; step--) {
            assert_true(history_undo(history));
            assert_saves_as(scene, texts[step - 1]);
        }
        assert_true(history_is_saved(history) && !history_undo(history));
        for (int step = 1; step <= steps; step++) {
            assert_true(history_redo(history));
            assert_saves_as(scene, texts[step]);
        }
        assert_false(history_redo(history));
        for (int step = 0; step <= steps; step++)
            free(texts[step]);
        history_free(history);
        scene_free(scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(saving_keeps_comments_where_they_stood),
        cmocka_unit_test(references_follow_a_rename_and_are_cleared_by_a_removal),
        cmocka_unit_test(clones_follow_their_source_unless_they_override_it),
        cmocka_unit_test(a_saved_group_is_used_in_another_scene),
        cmocka_unit_test(every_random_edit_survives_saving_and_can_be_undone_and_redone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
