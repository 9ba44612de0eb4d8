#include "client/render/canvas.h"
#include "client/render/device.h"
#include "tests/support/client/viewing.h"
#include "tests/support/test.h"

static RenderStatistics statistics(const Viewing *v) {
    return renderer_statistics(v->studio->renderer);
}

static float distance_of(const Viewing *v, const char *name) {
    stage_report(v->studio->stage, v->studio->scene);
    return ((Solid *)scene_values(v->studio->scene, &solid_type, name))->distance_m;
}

TEST(levels_of_detail_follow_distance_and_bias) {
    Viewing *v = viewing_compare("levels-of-detail");
    int with_levels = statistics(v).triangles;
    assert_near(picture_difference(v->off, v->on, (Rect){0, 0, 0.38f, 1}), 0, 0);
    assert_true(change_at(v->off, v->on, 9, -6, 1) > 0.03f);
    stage_report(v->studio->stage, v->studio->scene);
    static const char *const names[] = {"near", "middle", "far"};
    for (int level = 0; level < LOD_LEVELS; level++)
        assert_int_equal(((Solid *)scene_values(v->studio->scene, &solid_type, names[level]))->lod,
                         level);
    viewing_shoot("far.LodBias=3");
    const Model *sphere = renderer_shape(v->studio->renderer, SHAPE_SPHERE);
    assert_near(statistics(v).triangles - with_levels, 0.75 * sphere->triangles,
                0.03 * sphere->triangles);
}

static Viewing *show_model(const char *name, float ahead_m) {
    Viewing *v = viewing_load((Exhibit){
        .scene = path_format("Solid { Name it Model \"models/%s.glb\" Position \"%f 0 0\"\n"
                             "    Rotation \"0 0 30\" LodDistances \"0.001 25\" }",
                             name, ahead_m)
                     .text,
        .eye = {0, 0, 2},
        .target = {ahead_m, 0, 2}});
    viewing_shoot("Detail=1 LightMap=off");
    return v;
}

/* The most that the picture changes in one of the small steps from one value of a property to
 * another, as a part of the whole change. */
static float largest_step(const Viewing *v, const char *property, float from, float to) {
    enum { STEPS = 20 };
    Image pictures[STEPS + 1];
    float largest = 0;
    for (int i = 0; i <= STEPS; i++) {
        Path setting = path_format("%s=%f", property, lerpf(from, to, (float)i / STEPS));
        pictures[i] = exhibit_shoot(v->studio, &v->exhibit, setting.text);
        largest = maxf(largest,
                       picture_difference(&pictures[maxi(i - 1, 0)], &pictures[i], WHOLE_PICTURE));
    }
    float whole = picture_difference(&pictures[0], &pictures[STEPS], WHOLE_PICTURE);
    for (int i = 0; i <= STEPS; i++)
        image_free(&pictures[i]);
    assert_true(whole > 1e-4f);
    return largest / whole;
}

TEST(no_model_pops_from_one_level_to_the_next) {
    static const struct {
        const char *name;
        float ahead_m;
    } models[] = {{"oak", 30}, {"palm", 30}, {"gt", 9}, {"crane", 90}};
    for (int i = 0; i < COUNT_OF(models); i++) {
        Viewing *v = show_model(models[i].name, models[i].ahead_m);
        float bias = distance_of(v, "it") / 25;
        assert_true(largest_step(v, "it.LodBias", 0.8f * bias, 1.3f * bias) < 0.25f);
    }
}

TEST(glass_changes_level_without_a_jump_and_is_no_darker_meanwhile) {
    test_write("pane.mtl", "newmtl glass\nKd 0.2 0 0\nd 0.6\n");
    test_write("pane.obj", "mtllib pane.mtl\nv -2 -2 0\nv 2 -2 0\nv 0 2 0\nv 0 6 0\n"
                           "o pane\nusemtl glass\nf 1 2 3\no pane_lod1\nusemtl glass\nf 1 2 4\n");
    static const char *const settings[] = {"Detail=1", "Detail=1 PixelLighting=on"};
    for (int i = 0; i < COUNT_OF(settings); i++) {
        Viewing *v =
            viewing_load((Exhibit){.scene = "Solid { Name it Model pane.obj Position \"12 0 6\"\n"
                                            "    Rotation \"0 0 180\" LodDistances \"12 1000\" }",
                                   .eye = {0, 0, 6},
                                   .target = {12, 0, 6},
                                   .settings = settings[i]});
        Image *halfway = viewing_shoot("it.LodBias=1"), *near = viewing_shoot("it.LodBias=2");
        assert_true(change_at(halfway, near, 12, 0, 5) < 0.02f);
        assert_true(change_at(halfway, near, 12, 0, 9) > 0.1f);
        assert_true(largest_step(v, "it.LodBias", 0.8f, 1.3f) < 0.25f);
    }
}

TEST(a_model_fades_away_at_its_draw_distance) {
    Viewing *v = show_model("house", 30);
    float distance_m = distance_of(v, "it");
    assert_true(largest_step(v, "it.DrawDistance", 0.95f * distance_m, 1.25f * distance_m) < 0.25f);
}

TEST(pieces_that_are_alike_at_every_level_are_drawn_once_and_together) {
    Viewing *v = viewing_load((Exhibit){
        .scene =
            "Solid { Name a Model \"models/warehouse.glb\" Position \"60 30 0\" ForcedLod 0 }\n"
            "Solid : a { Name b Position \"60 -30 0\" }",
        .settings = "LightMap=off Detail=1 Culling=off"});
    viewing_shoot("");
    RenderStatistics best = statistics(v);

    viewing_shoot(path_format("b.ForcedLod=-1 b.LodDistances=%f", distance_of(v, "b") / 1.1f).text);
    assert_int_equal(statistics(v).draw_calls, best.draw_calls);
    assert_int_equal(statistics(v).triangles, best.triangles);
}

TEST(culling_skips_what_is_out_of_view_and_changes_no_pixel) {
    Viewing *v = viewing_load(*exhibit_find("levels-of-detail"));
    Image *everything = viewing_shoot("Wireframe=off Culling=off");
    int all = statistics(v).triangles;
    assert_near(picture_difference(everything, viewing_shoot("Culling=on"), WHOLE_PICTURE), 0, 0);
    assert_true(statistics(v).triangles < all - 500);
}

TEST(clones_and_groups_share_draw_calls) {
    Viewing *v = viewing_load(
        (Exhibit){.scene = "Solid { Name a Shape box Position \"0 0 2\" Tint 0 }\n"
                           "Solid : a { Name b Position \"0 2 2\" Visible off }\n"
                           "Group { Name pair Member a Member b }\n"
                           "Group : pair { Name other Position \"4 0 0\" Rotation \"0 0 180\" }",
                  .settings = "LightMap=off"});
    viewing_shoot("");
    RenderStatistics two = statistics(v);
    assert_true(light_at(viewing_shoot("b.Visible=on"), 4, -2, 2) < 0.05f);
    assert_int_equal(statistics(v).draw_calls, two.draw_calls);
    assert_int_equal(statistics(v).triangles, two.triangles + 2 * 12);
    const Entity *picked =
        stage_pick(v->studio->stage, v->studio->scene, (Vec3){4, -9, 2}, (Vec3){0, 1, 0});
    assert_ptr_equal(picked, scene_find(v->studio->scene, "b"));
}

TEST(wireframe_leaves_faces_empty_and_outlines_show_over_everything) {
    Viewing *v = viewing_compare("wireframe");
    assert_true(light_at(v->on, -2.5f, 3, 0) < 0.1f && light_at(v->off, -2.5f, 3, 0) > 0.25f);
    Image *outlined = viewing_shoot("Wireframe=off");
    assert_true(change_at(v->off, outlined, 2.3f, -1, 0.3f) > 0.2f); /* behind the car */
}

static void draw_boxes(Studio *studio, double time_s) {
    (void)time_s;
    MaterialChange red = {.has_color = true, .color = {1, 0, 0}};
    PartChange raised = {.offset = {0, 0, 2}};
    ModelDraw box = {
        renderer_shape(studio->renderer, SHAPE_BOX), TRANSFORM_IDENTITY, &red, 1, &raised, 1};
    stage_draw_model(studio->stage, &box);
    box.transform.origin.y = 2;
    box.transparency = 0.5f;
    stage_draw_model(studio->stage, &box);
}

TEST(a_model_takes_changes_to_its_materials_and_parts_and_can_be_a_ghost) {
    viewing_load((Exhibit){.scene = "",
                           .settings = "Sky=off",
                           .eye = {-6, 0, 2},
                           .target = {0, 0, 2},
                           .draw = draw_boxes});
    Image *picture = viewing_shoot("");
    Vec3 solid = color_at(picture, 0, 0, 2.3f), backdrop = color_at(picture, 0, -2, 2.3f);
    assert_true(solid.x > 0.5f && solid.y < 0.05f);
    assert_near(color_at(picture, 0, 2, 2.3f).y, backdrop.y / 2, 0.03);
}

TEST(a_mirror_is_flipped_and_keeps_to_its_area_as_the_canvas_does_to_its_clip) {
    Viewing *v =
        viewing_load((Exhibit){.scene = "Solid { Shape box Size 2 Position \"0 2 3\" Tint 0 }"});
    Renderer *renderer = v->studio->renderer;
    Viewpoint mirror = {VIEW_MIRROR, {20, 10, 100, 60}, {-8, 0, 3}, {1, 0, 0}};
    studio_begin(v->studio, 0, true);
    canvas_clear(renderer, (Rgba){0, 255, 0, 255});
    renderer_draw(renderer, v->studio->stage, &mirror);
    canvas_clip(renderer, &(Rect){200, 100, 10, 10});
    canvas_quad(renderer, &(CanvasQuad){renderer_area(renderer), {255, 0, 0, 128}});
    Image picture = studio_finish(v->studio);
    const Rgba *row = &picture.pixels[38 * picture.width];
    assert_true(row[70 + 15].b < 10 && row[70 - 15].b > 150); /* what is on the left shows right */
    assert_true(row[19].g == 255 && row[19].r == 0 && row[120].r == 0);
    assert_near(picture.pixels[105 * picture.width + 205].r, 128, 1);
    assert_int_equal(picture.pixels[111 * picture.width + 205].r, 0);
    image_free(&picture);
}

TEST(a_settled_picture_does_not_depend_on_earlier_frames) {
    Viewing *v = viewing_load(*exhibit_find("wet-road"));
    Image *first = viewing_shoot("Reflections=on CubeMaps=on Particles=on MotionBlur=on");
    Viewpoint elsewhere = view_toward((Vec3){9, 3, 4}, (Vec3){20, 0, 0});
    studio_begin(v->studio, 0.01f, false);
    stage_warm(v->studio->stage);
    renderer_draw(v->studio->renderer, v->studio->stage, &elsewhere);
    renderer_end(v->studio->renderer);
    assert_near(picture_difference(first, viewing_shoot(""), WHOLE_PICTURE), 0, 0);
}

TEST(the_shaders_for_a_gpu_draw_what_those_for_software_do) {
    static const char *const names[] = {"wet-road", "cube-maps", "shadow-maps"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        Viewing *v = viewing_compare(names[i]);
        Image *own = viewing_shoot("GroundFilter=bilinear"); /* its default differs between them */
        Device *device = renderer_device(v->studio->renderer);
        device->is_software = !device->is_software;
        Image *other = viewing_shoot(v->exhibit.on);
        device->is_software = !device->is_software;
        assert_near(picture_difference(own, other, WHOLE_PICTURE), 0, 1e-4);
    }
}

/* Last, since the studio cannot go back. */
TEST(plain_opengl_3_3_draws_the_same_picture) {
    Viewing *v = viewing_compare("levels-of-detail");
    renderer_device(v->studio->renderer)->has_base_instance = false;
    assert_near(picture_difference(v->on, viewing_shoot(""), WHOLE_PICTURE), 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(levels_of_detail_follow_distance_and_bias),
        cmocka_unit_test(no_model_pops_from_one_level_to_the_next),
        cmocka_unit_test(glass_changes_level_without_a_jump_and_is_no_darker_meanwhile),
        cmocka_unit_test(a_model_fades_away_at_its_draw_distance),
        cmocka_unit_test(pieces_that_are_alike_at_every_level_are_drawn_once_and_together),
        cmocka_unit_test(culling_skips_what_is_out_of_view_and_changes_no_pixel),
        cmocka_unit_test(clones_and_groups_share_draw_calls),
        cmocka_unit_test(wireframe_leaves_faces_empty_and_outlines_show_over_everything),
        cmocka_unit_test(a_model_takes_changes_to_its_materials_and_parts_and_can_be_a_ghost),
        cmocka_unit_test(a_mirror_is_flipped_and_keeps_to_its_area_as_the_canvas_does_to_its_clip),
        cmocka_unit_test(a_settled_picture_does_not_depend_on_earlier_frames),
        cmocka_unit_test(the_shaders_for_a_gpu_draw_what_those_for_software_do),
        cmocka_unit_test(plain_opengl_3_3_draws_the_same_picture),
    };
    return cmocka_run_group_tests(tests, viewing_open, viewing_close);
}
