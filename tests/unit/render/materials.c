#include "tests/support/client/viewing.h"
#include "tests/support/test.h"

#define ROAD_AHEAD ((Rect){0.4f, 0.7f, 0.4f, 0.3f})
#define SKY_ABOVE ((Rect){0, 0, 1, 0.25f})

/* Two texels: red, then blue. */
static void write_swatch(void) {
    Error error;
    Rgba texels[] = {{255, 0, 0, 255}, {0, 0, 255, 255}};
    assert_ok(image_save(&(Image){2, 1, texels}, test_path("Swatch.png").text, &error), error);
}

TEST(a_models_own_materials_and_textures_are_used) {
    Viewing *v = viewing_compare("models");
    assert_true(change_at(v->off, v->on, -1, 0.9f, 0.7f) > 0.3f);
    assert_near(picture_difference(v->off, v->on, (Rect){0, 0, 0.3f, 1}), 0, 0.001);
}

TEST(detail_and_bump_layers_change_only_their_surface) {
    static const char *const names[] = {"detail-maps", "bump-maps"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        Viewing *v = viewing_compare(names[i]);
        assert_true(picture_difference(v->off, v->on, ROAD_AHEAD) > 0.02f);
        assert_near(picture_difference(v->off, v->on, SKY_ABOVE), 0, 0);
    }
}

/* From above, with the swatch laid by the world's x: red from 0 to 2 m, and blue from 2 to 4. */
static void load_swatch(const char *layer) {
    write_swatch();
    static Path scene;
    scene =
        path_format("Texture { Name swatch File \"sWATCH.PNG\" Coordinates world Filter nearest }\n"
                    "Material { Name slab %s { Source swatch Scaling 0.25 } }\n"
                    "Solid { Shape box Size \"16 8 0.2\" Material slab }",
                    layer);
    viewing_load((Exhibit){.scene = scene.text, .eye = {0, -4, 9}, .target = {0, 0, 0}});
}

static bool is_red(const Image *picture, float x) {
    Vec3 color = color_at(picture, x, 0, 0.1f);
    return color.x > color.z + 0.2f;
}

TEST(a_layer_follows_its_scale_offset_wrap_and_blend) {
    load_swatch("Standard");
    Image *picture = viewing_shoot("");
    assert_true(is_red(picture, 1) && !is_red(picture, 3) && is_red(picture, 5));
    picture = viewing_shoot("swatch.Wrap=clamp");
    assert_true(is_red(picture, -1) && !is_red(picture, 5));
    picture = viewing_shoot("swatch.Wrap=repeat slab.Standard.Offset=0.5");
    assert_true(!is_red(picture, 1) && is_red(picture, 3));
    assert_near(light_at(viewing_shoot("slab.Color=0"), 3, 0, 0.1f), 0, 0.02);
    assert_true(is_red(viewing_shoot("slab.Standard.Blend=add"), 3));
}

/* Just inside the red, smoothing brings in some blue. */
static bool is_swatch_smoothed(const char *settings) {
    Image *picture = viewing_shoot(settings);
    return vec3_distance(color_at(picture, 1, 0, 0.1f), color_at(picture, 1.7f, 0, 0.1f)) > 0.05f;
}

TEST(only_the_ground_goes_unsmoothed_and_only_where_that_is_left_to_low_quality) {
    load_swatch("Standard");
    assert_true(is_swatch_smoothed("swatch.Filter=auto"));
    assert_false(is_swatch_smoothed("slab.Kind=ground"));
    assert_true(is_swatch_smoothed("swatch.Filter=bilinear"));
    assert_true(is_swatch_smoothed("swatch.Filter=auto Filter=bilinear"));
    assert_true(is_swatch_smoothed("Filter=auto GroundFilter=bilinear"));
    assert_true(is_swatch_smoothed("GroundFilter=auto Quality=medium"));
    Graphics low = graphics_defaults();
    low.quality = QUALITY_LOW;
    assert_int_equal(graphics_resolve(&low, false).ground_filter, FILTER_BILINEAR);
}

TEST(a_shadow_layer_tints_the_light) {
    load_swatch("Shadow");
    Image *picture = viewing_shoot("");
    assert_true(is_red(picture, 1) && !is_red(picture, 3));
}

TEST(a_gloss_layer_masks_reflections) {
    load_swatch("Reflection { Strength 1 } Metallic 1 Gloss");
    /* The mask is the image's green, of which the swatch has none. */
    Image *masked = viewing_shoot("BumpMaps=on"), *plain = viewing_shoot("BumpMaps=off");
    assert_true(light_at(plain, 1, 0, 0.1f) > light_at(masked, 1, 0, 0.1f) + 0.1f);
}

TEST(a_cutout_shows_what_is_behind_its_holes) {
    Viewing *v = viewing_compare("transparency");
    Image *without = viewing_shoot("wire.Opacity=0");
    Rect fence = {0.2f, 0.3f, 0.15f, 0.2f};
    float hidden = picture_difference(without, v->off, fence);
    assert_near(picture_difference(without, v->on, fence), 0.45 * hidden, 0.35 * hidden);
}

TEST(glass_is_blended_from_far_to_near_whichever_side_it_is_seen_from) {
    Viewing *v = viewing_load((Exhibit){
        .scene = "Material { Name red Color \"1 0 0\" Alpha blend Opacity 0.6 Unlit on }\n"
                 "Material : red { Name blue Color \"0 0 1\" }\n"
                 "Solid { Shape box Position \"-1 0 3\" Material red }\n"
                 "Solid { Shape box Position \"1 0 3\" Material blue }",
        .settings = "Sky=off",
        .eye = {-6, 0, 3},
        .target = {0, 0, 3},
        .time = SKY_NIGHT});
    Vec3 from_red = color_at(viewing_shoot(""), 0, 0, 3);
    v->exhibit.eye.x = 6;
    Vec3 from_blue = color_at(viewing_shoot(""), 0, 0, 3);
    assert_near(from_red.x, 0.6, 0.06);
    assert_near(from_blue.x, 0.4 * 0.6, 0.06);
}

TEST(a_billboard_faces_the_eye_and_a_two_sided_surface_shows_from_within) {
    viewing_load((Exhibit){
        .scene =
            "Material { Name black Color 0 }\n"
            "Solid { Name card Shape box Size \"0.01 2 2\" Position \"0 0 3\" Material black }\n"
            "Solid { Name room Shape box Size 20 Material black Visible off }",
        .eye = {0, -6, 3},
        .target = {0, 0, 3}});
    assert_true(light_at(viewing_shoot(""), 0.7f, 0, 3.5f) > 0.5f);
    assert_true(light_at(viewing_shoot("card.Billboard=on"), 0.7f, 0, 3.5f) < 0.05f);
    assert_true(light_at(viewing_shoot("room.Visible=on"), 3, 0, 4) > 0.5f);
    assert_true(light_at(viewing_shoot("black.TwoSided=on"), 3, 0, 4) < 0.05f);
}

TEST(missing_files_give_stand_ins_and_one_message_each) {
    Viewing *v =
        viewing_load((Exhibit){.scene = "Material { Name lost Standard { Texture \"lost.png\" } }\n"
                                        "Material : lost { Name lost2 }\n"
                                        "Solid { Name a Model \"lost.3ds\" Shape box Size 2 "
                                        "Position \"0 0 2\" Material lost }\n"
                                        "Solid : a { Position \"9 9 9\" Material lost2 }"});
    Error message;
    assert_true(renderer_take_message(v->studio->renderer, &message));
    assert_contains(message.text, "lost.3ds");
    assert_true(renderer_take_message(v->studio->renderer, &message));
    assert_contains(message.text, "lost.png");
    Image *shown = viewing_shoot(""), *hidden = viewing_shoot("a.Visible=off");
    assert_true(change_at(shown, hidden, 0, 0, 2.5f) > 0.3f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_models_own_materials_and_textures_are_used),
        cmocka_unit_test(detail_and_bump_layers_change_only_their_surface),
        cmocka_unit_test(a_layer_follows_its_scale_offset_wrap_and_blend),
        cmocka_unit_test(
            only_the_ground_goes_unsmoothed_and_only_where_that_is_left_to_low_quality),
        cmocka_unit_test(a_shadow_layer_tints_the_light),
        cmocka_unit_test(a_gloss_layer_masks_reflections),
        cmocka_unit_test(a_cutout_shows_what_is_behind_its_holes),
        cmocka_unit_test(glass_is_blended_from_far_to_near_whichever_side_it_is_seen_from),
        cmocka_unit_test(a_billboard_faces_the_eye_and_a_two_sided_surface_shows_from_within),
        cmocka_unit_test(missing_files_give_stand_ins_and_one_message_each),
    };
    return cmocka_run_group_tests(tests, viewing_open, viewing_close);
}
