#include "tests/support/client/viewing.h"
#include "tests/support/test.h"

TEST(point_and_spot_lights_light_only_what_is_in_their_reach) {
    Viewing *v = viewing_compare("lights");
    Vec3 beneath = vec3_sub(color_at(v->on, -1, 3, 0), color_at(v->off, -1, 3, 0));
    assert_true(beneath.x > 0.15f && beneath.x > 3 * beneath.z);
    assert_true(change_at(v->off, v->on, -1, 3, 0) > 2 * change_at(v->off, v->on, 2, 5, 0));
    assert_true(change_at(v->off, v->on, 9, 1, 0) > 0.1f);   /* in the beam */
    assert_near(change_at(v->off, v->on, 7, 7, 0), 0, 0.01); /* beside it */
}

TEST(of_many_lights_the_nearest_shine) {
    viewing_load((Exhibit){.scene = "Light { Name far Position \"14 0 1\" Range 4 }\n"
                                    "Light : far { Position \"20 0 1\" }\n"
                                    "Light : far { Position \"0 0 1\" }",
                           .time = SKY_NIGHT});
    Image *none = viewing_shoot("Lights=0"), *two = viewing_shoot("Lights=2");
    assert_true(change_at(none, two, 0, 0, 0) > 0.2f);
    assert_true(change_at(none, two, 14, 0, 0) > 0.1f);
    assert_near(change_at(none, two, 20, 0, 0), 0, 0.03);
}

TEST(a_light_rides_on_the_camera) {
    Viewing *v = viewing_load((Exhibit){.scene = "Light { Kind spot Mount camera Cone 25 }",
                                        .eye = {0, 0, 3},
                                        .target = {5, 0, 0},
                                        .time = SKY_NIGHT});
    for (int turn = 0; turn < 2; turn++) {
        v->exhibit.target.y = 3 * turn;
        Image *picture = viewing_shoot("");
        assert_true(light_at(picture, 5, 3 * turn, 0) > 2 * light_at(picture, 5, 3 - 3 * turn, 0));
    }
}

TEST(pixel_lighting_finds_a_lamp_between_the_corners_of_a_wall) {
    Viewing *v = viewing_compare("pixel-lighting");
    assert_true(light_at(v->on, 5.9f, 2, 2.4f) > light_at(v->off, 5.9f, 2, 2.4f) + 0.4f);
    assert_near(change_at(v->off, v->on, 5.9f, -4, 3), 0, 0.02);
}

TEST(a_highlight_lies_where_the_sun_is_mirrored_and_an_emissive_shows_in_the_dark) {
    /* The sun and the eye are 30 degrees up on opposite sides of the point 0, 0, 0. */
    Viewing *v =
        viewing_load((Exhibit){.scene = "Environment { Day { SunAzimuth 0 SunElevation 30 } }",
                               .settings = "PixelLighting=on road.Roughness=0.25",
                               .eye = {-5.196f, 0, 3},
                               .target = {0, 0, 0}});
    Image *matte = viewing_shoot(""), *shiny = viewing_shoot("road.Specular=1");
    assert_true(change_at(matte, shiny, 0, 0, 0) > 0.3f);
    assert_near(change_at(matte, shiny, -1, 3, 0), 0, 0.02);
    stage_set_sky(v->studio->stage, scene_first(v->studio->scene, &environment_type), SKY_NIGHT,
                  false);
    Image *dark = viewing_shoot("road.Specular=0"),
          *glowing = viewing_shoot("road.Emissive=#00ff00");
    assert_true(color_at(glowing, 0, 0, 0).y > color_at(dark, 0, 0, 0).y + 0.1f);
}

TEST(dusk_is_darker_and_warmer_than_day_and_night_darker_still) {
    Vec3 wall[SKY_TIMES];
    for (SkyTime time = 0; time < SKY_TIMES; time++) {
        viewing_load(
            (Exhibit){.scene = "Solid { Shape box Size \"4 4 0.2\" Tint 0.6 }", .time = time});
        wall[time] = color_at(viewing_shoot(""), 0, 0, 0.1f);
    }
    assert_true(wall[SKY_DAY].y > wall[SKY_DUSK].y && wall[SKY_DUSK].y > wall[SKY_NIGHT].y);
    assert_true(wall[SKY_DUSK].x / wall[SKY_DUSK].z > wall[SKY_DAY].x / wall[SKY_DAY].z);
}

TEST(fog_hides_the_distance_more_than_what_is_near) {
    Viewing *v = viewing_compare("fog");
    assert_true(change_at(v->off, v->on, 43.5f, -12, 5) > 0.5f);
    assert_true(change_at(v->off, v->on, -2.2f, 0.6f, 0.8f) < 0.15f);
}

static int count_clipped(const Image *picture) {
    int count = 0;
    for (int i = 0; i < picture->width * picture->height; i++)
        count += picture->pixels[i].r == 255;
    return count;
}

TEST(tone_mapping_keeps_what_would_be_clipped) {
    Viewing *v = viewing_compare("tone-mapping");
    assert_true(count_clipped(v->off) > 400);
    assert_true(count_clipped(v->on) < count_clipped(v->off) / 2);
    assert_near(change_at(v->off, v->on, -2, 2, 0), 0, 0.04);
}

/* Pixels of the top rows that are neither the black pole nor the sky. */
static int count_between(const Image *picture) {
    int count = 0;
    for (int i = 0; i < picture->width * picture->height / 4; i++)
        count += picture->pixels[i].b > 30 && picture->pixels[i].b < 150;
    return count;
}

TEST(anti_aliasing_shades_the_pixels_along_an_edge) {
    Viewing *v = viewing_compare("anti-aliasing");
    assert_int_equal(count_between(v->off), 0);
    assert_true(count_between(v->on) > 20);
    assert_true(count_between(viewing_shoot("AntiAliasing=edges")) > 20);
}

TEST(bloom_spreads_round_what_is_bright) {
    Viewing *v = viewing_compare("bloom");
    assert_true(light_at(v->on, 6, 0, 3.65f) > light_at(v->off, 6, 0, 3.65f) + 0.05f);
    assert_true(light_at(v->on, 0, 4, 0) <= light_at(v->off, 0, 4, 0));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(point_and_spot_lights_light_only_what_is_in_their_reach),
        cmocka_unit_test(of_many_lights_the_nearest_shine),
        cmocka_unit_test(a_light_rides_on_the_camera),
        cmocka_unit_test(pixel_lighting_finds_a_lamp_between_the_corners_of_a_wall),
        cmocka_unit_test(
            a_highlight_lies_where_the_sun_is_mirrored_and_an_emissive_shows_in_the_dark),
        cmocka_unit_test(dusk_is_darker_and_warmer_than_day_and_night_darker_still),
        cmocka_unit_test(fog_hides_the_distance_more_than_what_is_near),
        cmocka_unit_test(tone_mapping_keeps_what_would_be_clipped),
        cmocka_unit_test(anti_aliasing_shades_the_pixels_along_an_edge),
        cmocka_unit_test(bloom_spreads_round_what_is_bright),
    };
    return cmocka_run_group_tests(tests, viewing_open, viewing_close);
}
