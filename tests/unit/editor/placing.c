/* The tree's lines, poses in groups, and what the handles make of a drag. */
#include "client/editor/handle.h"
#include "client/editor/pose.h"
#include "client/editor/tree.h"
#include "common/base/random.h"
#include "common/scene/track_types.h"
#include "common/scene/visual_types.h"
#include "tests/support/scenes.h"
#include "tests/support/test.h"
#include "tests/support/tracks.h"

static Error error;

static Scene *load_into(Scene *scene, const char *text) {
    assert_ok(scene_load_text(scene, (Bytes){(const uint8_t *)text, strlen(text)}, "test", &error),
              error);
    return scene;
}

static void assert_lines(Tree *tree, const Scene *scene, const char *expected) {
    Buffer text = {0};
    tree_update(tree, scene, 1);
    for (const TreeLine *line = tree->lines.items; line < tree->lines.items + tree->lines.count;
         line++)
        if (line->entity)
            buffer_printf(&text, "%s ", line->entity->name);
        else
            buffer_printf(&text, "%s(%d) ", line->type->name, line->count);
    assert_string_equal(buffer_text(&text), expected);
    buffer_free(&text);
}

TEST(the_tree_lists_any_types_entities_and_searches_under_folded_headings) {
    Scene *scene = load_into(sample_scene_create(),
                             "Crate { Name Oak } Paint { Name soak } Crate { Name elm }");
    Tree tree = {0};
    assert_lines(&tree, scene, "Paint(1) soak Crate(2) Oak elm Lens(1) Lens ");
    tree_fold(&tree, scene, &crate_type, true);
    assert_lines(&tree, scene, "Paint(1) soak Crate(2) Lens(1) Lens ");
    assert_int_equal(tree_find(&tree, scene_find(scene, "elm")), -1);
    tree_search(&tree, "OAK");
    assert_lines(&tree, scene, "Paint(1) soak Crate(1) Oak ");
    tree_search(&tree, "crat");
    assert_lines(&tree, scene, "Crate(2) Oak elm ");
    assert_int_equal(tree_find(&tree, scene_find(scene, "elm")), 2);
    tree_search(&tree, "nothing");
    assert_lines(&tree, scene, "");
    tree_free(&tree);
    scene_free(scene);
}

TEST(a_types_table_says_how_it_can_be_placed) {
    Scene *scene = load_into(scene_create_content(), "Landmark { Name boat }");
    Entity *boat = scene_find(scene, "boat");
    Freedom can = pose_freedom(boat->type);
    assert_true(can.moves && can.turns && can.scales && !can.lifts && !can.tilts && !can.stretches);
    assert_true(pose_freedom(&crate_type).stretches && !pose_freedom(&material_type).moves);
    pose_set(boat, pose_turned((Placement){{1.23456f, 1e9f, 7}, {0, 0, 170}, {100, 1, 1}},
                               (Vec3){0, 0, 1}, PI / 2));
    const Landmark *landmark = boat->values;
    assert_near(landmark->position.x, 1.23f, 0);
    assert_near(landmark->position.y, 30000, 0);
    assert_near(landmark->heading_deg, -100, 0);
    assert_near(landmark->scale, 8, 0);
    scene_free(scene);
}

static Vec3 tip_of(const Scene *scene, const char *name, const char *top) {
    Appearances list = {0};
    appearances_list(&list, scene, &TRANSFORM_IDENTITY);
    const Appearance *place =
        appearances_find(&list, scene_find(scene, name), scene_find(scene, top));
    require(place && place->top == scene_find(scene, top));
    Transform world = appearance_transform(place);
    free(list.items);
    return transform_apply(&world, (Vec3){1, 2, 3});
}

TEST(joining_or_leaving_a_group_moves_nothing_and_a_cloned_group_shows_it_twice) {
    Scene *scene = load_into(
        scene_create_content(),
        "Solid { Name a  Position \"10 0 0\"  Rotation \"20 0 45\" }  Material { Name m }\n"
        "Group { Name g  Position \"5 5 1\"  Rotation \"0 30 90\"  Scale 2  Member m }\n"
        "Group : g { Name far  Position \"105 5 1\" }");
    Entity *a = scene_find(scene, "a"), *group = scene_find(scene, "g");
    Vec3 tip = tip_of(scene, "a", "a");
    assert_ok(pose_set_member(scene, group, a, true, &error), error);
    assert_near(vec3_distance(tip_of(scene, "a", "g"), tip), 0, 0.03);
    assert_ok(pose_set_member(scene, scene_find(scene, "far"), a, true, &error), error);
    assert_near(vec3_distance(tip_of(scene, "a", "far"), vec3_add(tip, (Vec3){100, 0, 0})), 0,
                0.03);
    assert_ok(pose_set_member(scene, scene_find(scene, "far"), a, false, &error), error);
    assert_ok(pose_set_member(scene, group, a, false, &error), error);
    assert_near(vec3_distance(tip_of(scene, "a", "a"), tip), 0, 0.03);
    assert_false(pose_set_member(scene, group, group, true, &error));
    assert_contains(error.text, "contains itself");
    scene_free(scene);
}

TEST(a_removed_groups_members_stay_where_they_are) {
    Scene *scene =
        load_into(scene_create_content(),
                  "Solid { Name a  Position \"10 0 0\" }  Solid { Name b }  Solid { Name c }\n"
                  "Group { Name g  Position \"5 5 1\"  Rotation \"0 30 90\"  Member a  Member b }\n"
                  "Group { Name other  Position \"50 0 0\"  Member b }");
    Vec3 a = tip_of(scene, "a", "g"), b = tip_of(scene, "b", "other"), c = tip_of(scene, "c", "c");
    assert_ok(pose_remove_group(scene, scene_find(scene, "g"), &error), error);
    assert_null(scene_find(scene, "g"));
    assert_near(vec3_distance(tip_of(scene, "a", "a"), a), 0, 0.03);
    assert_near(vec3_distance(tip_of(scene, "b", "other"), b), 0, 0);
    assert_near(vec3_distance(tip_of(scene, "c", "c"), c), 0, 0);
    scene_free(scene);
}

static Eye eye_towards(Vec3 target, Random *random) {
    float yaw = random_between(random, -PI, PI), pitch = random_between(random, 0.4f, 1.1f);
    Viewpoint viewpoint =
        orbit_viewpoint(&(Orbit){yaw, pitch, random_between(random, 20, 400), .pivot = target});
    viewpoint.fov_y_deg = 50;
    return eye_create(&viewpoint, (Rect){200, 70, 700, 600});
}

static Vec2 spot_of(const Eye *eye, Vec3 point) {
    Vec2 spot;
    require(eye_project(eye, point, &spot));
    return spot;
}

TEST(what_is_grasped_stays_under_the_pointer_from_any_side) {
    Random random = {7};
    const Vec3 origin = {300, -40, 12}, east = {1, 0, 0}, up = {0, 0, 1};
    const Handle handles[] = {
        {HANDLE_PAD, origin, up}, {HANDLE_ARROW, origin, east}, {HANDLE_ARROW, origin, up}};
    for (int i = 0; i < 50; i++) {
        Eye eye = eye_towards(origin, &random);
        float length_m = HANDLE_LENGTH * eye_unit_m(&eye, origin);
        Vec2 centre = spot_of(&eye, origin),
             tip = spot_of(&eye, vec3_add_scaled(origin, east, length_m));
        assert_near(vec2_distance(centre, (Vec2){550, 370}), 0, 0.1);
        assert_int_equal(handles_pick(handles, 3, &eye, centre), 0);
        assert_int_equal(handles_pick(handles, 2, &eye, tip), 1);
        assert_int_equal(handles_pick(handles, 3, &eye, (Vec2){220, 90}), -1);
        const Vec3 shifts[] = {{3, -4, 0}, {-5, 0, 0}, {0, 0, 2}};
        HandleMove move;
        for (int h = 0; h < COUNT_OF(handles); h++) {
            assert_true(handle_move(&handles[h], &eye, centre,
                                    spot_of(&eye, vec3_add(origin, shifts[h])), &move));
            assert_near(vec3_distance(move.shift, shifts[h]), 0, 0.02);
        }
        Vec2 north = spot_of(&eye, vec3_add(origin, (Vec3){0, length_m, 0}));
        assert_true(handle_move(&(Handle){HANDLE_RING, origin, up}, &eye, tip, north, &move));
        assert_near(move.radians, PI / 2, 0.9); /* the ring is seen at a slant */
    }
}

TEST(the_pointer_finds_the_ground_and_not_the_sky) {
    Track *track = test_track_slope(0.1f);
    Random random = {3};
    Vec3 target = {200, 10, 20}, found;
    for (int i = 0; i < 20; i++) {
        Eye eye = eye_towards((Vec3){198, 13, 20}, &random);
        assert_true(eye_hit_ground(&eye, spot_of(&eye, target), track, &found));
        assert_near(vec3_distance(found, target), 0, 0.1);
    }
    Eye eye =
        eye_create(&(Viewpoint){.eye = {0, 0, 300}, .forward = {0.8f, 0, 0.6f}, .fov_y_deg = 50},
                   (Rect){0, 0, 10, 10});
    assert_false(eye_hit_ground(&eye, (Vec2){5, 5}, track, &found));
    track_free(track);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tree_lists_any_types_entities_and_searches_under_folded_headings),
        cmocka_unit_test(a_types_table_says_how_it_can_be_placed),
        cmocka_unit_test(
            joining_or_leaving_a_group_moves_nothing_and_a_cloned_group_shows_it_twice),
        cmocka_unit_test(a_removed_groups_members_stay_where_they_are),
        cmocka_unit_test(what_is_grasped_stays_under_the_pointer_from_any_side),
        cmocka_unit_test(the_pointer_finds_the_ground_and_not_the_sky),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
