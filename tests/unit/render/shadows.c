#include "tests/support/client/viewing.h"
#include "tests/support/test.h"

TEST(each_kind_of_moving_shadow_falls_away_from_the_sun) {
    static const char *const names[] = {"shadow-maps", "shadow-volumes"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        Viewing *v = viewing_compare(names[i]);
        assert_true(light_at(v->on, 0.5f, 1.45f, 0) < 0.75f * light_at(v->off, 0.5f, 1.45f, 0));
        assert_near(change_at(v->off, v->on, 0, 3.2f, 0), 0, 0.015);
        assert_near(change_at(v->off, v->on, -2.5f, -3, 0), 0, 0.015);
        assert_near(change_at(v->off, v->on, -0.4f, 0.4f, 1.15f), 0, 0.06); /* the sunlit roof */
    }
}

TEST(a_shadow_maps_edges_hold_still_as_its_focus_moves) {
    Viewing *v = viewing_compare("shadow-maps");
    Viewpoint view = exhibit_view(&v->exhibit);
    view.focus = vec3_add(view.focus, (Vec3){0.317f, 0.173f, 0});
    Image moved = studio_shoot(v->studio, &view);
    assert_near(picture_difference(v->on, &moved, WHOLE_PICTURE), 0, 2e-5);
    image_free(&moved);
}

TEST(without_a_light_map_scenery_casts_into_the_shadow_maps) {
    viewing_load(*exhibit_find("light-map"));
    Image *off = viewing_shoot("LightMap=off Shadows=off"), *on = viewing_shoot("Shadows=maps");
    assert_true(light_at(on, 6, -1, 0) < 0.75f * light_at(off, 6, -1, 0));
}

/* In the exhibit the sun is 45 degrees up in the south, so a shadow is as long as its caster is
 * high. */
TEST(the_light_map_holds_shadows_and_the_tints_of_glass) {
    Viewing *v = viewing_compare("light-map");
    assert_true(light_at(v->on, 6, -1, 0) < 0.75f * light_at(v->off, 6, -1, 0));
    assert_near(change_at(v->off, v->on, 6, 2, 0), 0, 0.015);
    Vec3 tinted = color_at(v->on, 0, -1.5f, 0), plain = color_at(v->off, 0, -1.5f, 0);
    assert_true(tinted.x / plain.x > tinted.y / plain.y + 0.2f);
}

TEST(nothing_darkens_what_is_nearer_the_light) {
    Viewing *v = viewing_compare("light-map");
    assert_near(change_at(v->off, v->on, 16, -14, 8), 0, 0.03); /* ground above a buried box */
}

TEST(a_baked_shadow_fades_with_distance_from_its_caster) {
    viewing_load(
        (Exhibit){.scene = "Environment { Day { SunElevation 89 } }\n"
                           "Solid { Name low Shape box Size \"3 3 0.1\" Position \"0 -2.5 4\" }\n"
                           "Solid : low { Position \"0 4 100\" Size \"6 6 0.1\" }",
                  .eye = {-8, 0, 3},
                  .target = {0, 0, 0}});
    Image *picture = viewing_shoot("");
    assert_true(light_at(picture, 0.5f, 4, 0) > 1.15f * light_at(picture, 0, -2.5f, 0));
    assert_true(light_at(picture, 0.5f, 4, 0) < 0.97f * light_at(picture, -4, 0, 0));
}

TEST(a_baked_lamp_lights_the_ground_and_casts_shadows) {
    viewing_load((Exhibit){.scene = "Light { Position \"0 0 5\" Baked on }\n"
                                    "Solid { Shape box Size \"2 1.5 0.1\" Position \"0 1.5 2.5\" }",
                           .settings = "Lights=0",
                           .eye = {-8, 0, 3},
                           .target = {0, 0, 0},
                           .time = SKY_NIGHT});
    Image *off = viewing_shoot("LightMap=off"), *on = viewing_shoot("LightMap=on");
    assert_true(light_at(on, 0, -3, 0) > light_at(off, 0, -3, 0) + 0.15f);
    assert_near(light_at(on, 0, 3, 0), light_at(off, 0, 3, 0), 0.04);
}

TEST(moved_scenery_is_baked_again_only_where_it_matters_a_piece_a_frame) {
    Viewing *v = viewing_load(*exhibit_find("light-map"));
    Image *before = viewing_shoot(""), picture = {0};
    int all_pieces = renderer_statistics(v->studio->renderer).light_map_pieces, redrawn = 0;
    Error error;
    assert_ok(scene_assign(v->studio->scene, "block.Position=10 0 1.5", &error), error);
    stage_set_scene(v->studio->stage, v->studio->scene);
    Viewpoint view = exhibit_view(&v->exhibit);
    for (int frame = 0; frame < all_pieces; frame++) {
        studio_begin(v->studio, 0, false);
        renderer_draw(v->studio->renderer, v->studio->stage, &view);
        image_free(&picture);
        picture = studio_finish(v->studio);
        assert_in_range(renderer_statistics(v->studio->renderer).light_map_pieces, 0, 1);
        redrawn += renderer_statistics(v->studio->renderer).light_map_pieces;
    }
    assert_in_range(redrawn, 1, all_pieces - 1);
    assert_true(light_at(&picture, 6, -1, 0) > 1.3f * light_at(before, 6, -1, 0));
    assert_true(light_at(&picture, 10, 3, 0) < 0.75f * light_at(before, 10, 3, 0));
    image_free(&picture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_moving_shadow_falls_away_from_the_sun),
        cmocka_unit_test(a_shadow_maps_edges_hold_still_as_its_focus_moves),
        cmocka_unit_test(without_a_light_map_scenery_casts_into_the_shadow_maps),
        cmocka_unit_test(the_light_map_holds_shadows_and_the_tints_of_glass),
        cmocka_unit_test(nothing_darkens_what_is_nearer_the_light),
        cmocka_unit_test(a_baked_shadow_fades_with_distance_from_its_caster),
        cmocka_unit_test(a_baked_lamp_lights_the_ground_and_casts_shadows),
        cmocka_unit_test(moved_scenery_is_baked_again_only_where_it_matters_a_piece_a_frame),
    };
    return cmocka_run_group_tests(tests, viewing_open, viewing_close);
}
