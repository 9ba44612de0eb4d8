#include "client/render/canvas.h"
#include "client/render/particles.h"
#include "tests/support/client/viewing.h"
#include "tests/support/test.h"

TEST(the_sky_is_drawn_behind_everything_and_moves_with_the_eye) {
    Viewing *v = viewing_compare("sky");
    Rect above = {0, 0, 1, 0.6f};
    assert_true(picture_difference(v->off, v->on, above) > 0.08f);
    assert_near(change_at(v->off, v->on, 1.5f, 0, 0.75f), 0, 0);
    v->exhibit.eye.y += 500;
    v->exhibit.target.y += 500;
    assert_near(picture_difference(v->on, viewing_shoot(""), above), 0, 0.001);
}

TEST(the_sky_has_no_seams) {
    Viewing *v = viewing_load((Exhibit){.scene = "Environment { Day { CloudCover 0.7 } }",
                                        .settings = "LensFlare=off",
                                        .eye = {0, 0, 2}});
    for (int turn = 0; turn < 4; turn++) {
        v->exhibit.target = vec3_from_xy(vec2_from_angle(turn * PI / 2), 2.8f);
        const Image *picture = viewing_shoot("");
        for (int x = 1; x < picture->width; x++) {
            int step = 0;
            for (int y = 0; y < picture->height; y++)
                step += abs(picture->pixels[y * picture->width + x].r -
                            picture->pixels[y * picture->width + x - 1].r);
            assert_true(step < 8 * picture->height);
        }
    }
}

TEST(the_sun_flares_unless_scenery_hides_it) {
    Viewing *v = viewing_compare("lens-flare");
    assert_true(picture_difference(v->off, v->on, (Rect){0.2f, 0.5f, 0.3f, 0.3f}) > 0.004f);
    Image *hidden = viewing_shoot("wall.Visible=on");
    assert_near(picture_difference(hidden, viewing_shoot("LensFlare=off"), WHOLE_PICTURE), 0, 0);
}

TEST(motion_blur_trails_as_far_at_any_frame_rate) {
    Viewing *v = viewing_compare("motion-blur");
    Rect behind = {0.55f, 0.4f, 0.3f, 0.2f};
    float trail = picture_difference(v->off, v->on, behind);
    assert_true(trail > 0.02f);
    assert_near(picture_difference(v->off, v->on, (Rect){0, 0, 1, 0.3f}), 0, 0.001);
    v->exhibit.frames_per_s *= 2;
    assert_near(picture_difference(v->off, viewing_shoot(""), behind), trail, 0.2 * trail);
}

TEST(samples_of_a_frame_are_averaged_and_the_canvas_stays_sharp) {
    Viewing *v = viewing_load(
        (Exhibit){.scene = "Material { Name chalk Unlit on }\n"
                           "Solid { Shape box Size 2 Position \"0 0 3\" Material chalk }",
                  .settings = "ToneMapping=off Fog=off"});
    Viewpoint view = exhibit_view(&v->exhibit);
    view.samples = 4;
    studio_begin(v->studio, 0, true);
    for (view.sample = 0; view.sample < view.samples; view.sample++) {
        studio_set(v->studio, view.sample == 1 ? "chalk.Color=1" : "chalk.Color=0");
        renderer_draw(v->studio->renderer, v->studio->stage, &view);
    }
    canvas_quad(v->studio->renderer, &(CanvasQuad){{2, 0, 5, 5}, {255, 0, 255, 255}});
    Image picture = studio_finish(v->studio);
    assert_near(light_at(&picture, 0, 0, 3), 0.25, 0.005);
    assert_true(picture.pixels[1].g > 0 && picture.pixels[2].g == 0 && picture.pixels[2].r == 255);
    image_free(&picture);
}

TEST(particles_show_round_their_sources) {
    Viewing *v = viewing_compare("particles");
    assert_true(change_at(v->off, v->on, -2.6f, 0.35f, 0.35f) > 0.3f);
    assert_true(change_at(v->off, v->on, -1.4f, -1.5f, 1) > 0.05f);
    assert_near(picture_difference(v->off, v->on, (Rect){0, 0, 0.2f, 1}), 0, 0);
}

TEST(a_particle_follows_its_force_and_its_colour_follows_its_age) {
    /* Thrown level at 6 to 10 m/s from 6 m up, they fall 4 m in 1 s. */
    viewing_load((Exhibit){.scene =
                               "Emitter { Position \"0 0 6\" Rate 400 Life 1.3 Speed 10 Spread 0\n"
                               "    Force \"0 0 -8\" Drag 0.01 Size 0.8 Opacity 1\n"
                               "    BirthColor \"1 0 0\" DeathColor \"0 0 1\" }",
                           .eye = {5, -14, 4},
                           .target = {5, 0, 4}});
    Image *off = viewing_shoot("Particles=off"), *on = viewing_shoot("Particles=on");
    Vec3 young = color_at(on, 0.8f, 0, 5.96f), old = color_at(on, 8, 0, 2);
    assert_true(young.x > young.z + 0.2f && old.z > old.x + 0.1f);
    assert_near(change_at(off, on, 8, 0, 6), 0, 0);
}

static int emissions;

static void emit_in_steps(Studio *studio, double time_s) {
    Particles particles = {0};
    for (int i = 0; i < emissions; i++)
        particles_emit(&particles, &(Emission){particles_effect(EFFECT_DUST),
                                               9 + (double)i / emissions,
                                               1.0f / emissions,
                                               {2.0f * i / emissions, 0, 1},
                                               {2, 0, 0},
                                               {0, 0, 1},
                                               1});
    particles_draw(&particles, studio->stage, 10 + time_s, (Vec3){0}, INFINITY);
    particles_free(&particles);
}

TEST(particles_do_not_depend_on_how_time_is_cut_into_emissions) {
    viewing_load((Exhibit){.scene = "", .draw = emit_in_steps});
    Image *pictures[3];
    for (int i = 0; i < COUNT_OF(pictures); i++) {
        emissions = (int[]){0, 1, 60}[i];
        pictures[i] = viewing_shoot("");
    }
    assert_true(picture_difference(pictures[0], pictures[1], WHOLE_PICTURE) > 0.002f);
    assert_near(picture_difference(pictures[1], pictures[2], WHOLE_PICTURE), 0, 1e-5);
}

TEST(rain_falls_on_a_wet_stage) {
    viewing_load((Exhibit){.scene = "", .wet = true});
    Image *off = viewing_shoot("Particles=off"), *on = viewing_shoot("Particles=on");
    assert_true(picture_difference(off, on, (Rect){0, 0.5f, 1, 0.5f}) > 0.0001f);
}

TEST(skid_marks_darken_the_road_along_their_strips) {
    Viewing *v = viewing_compare("skid-marks");
    assert_true(light_at(v->on, -4.3f, 0.98f, 0) < 0.6f * light_at(v->off, -4.3f, 0.98f, 0));
    assert_near(change_at(v->off, v->on, -4.3f, 0.1f, 0), 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sky_is_drawn_behind_everything_and_moves_with_the_eye),
        cmocka_unit_test(the_sky_has_no_seams),
        cmocka_unit_test(the_sun_flares_unless_scenery_hides_it),
        cmocka_unit_test(motion_blur_trails_as_far_at_any_frame_rate),
        cmocka_unit_test(samples_of_a_frame_are_averaged_and_the_canvas_stays_sharp),
        cmocka_unit_test(particles_show_round_their_sources),
        cmocka_unit_test(a_particle_follows_its_force_and_its_colour_follows_its_age),
        cmocka_unit_test(particles_do_not_depend_on_how_time_is_cut_into_emissions),
        cmocka_unit_test(rain_falls_on_a_wet_stage),
        cmocka_unit_test(skid_marks_darken_the_road_along_their_strips),
    };
    return cmocka_run_group_tests(tests, viewing_open, viewing_close);
}
