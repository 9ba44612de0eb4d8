#include "tests/support/client/viewing.h"
#include "tests/support/test.h"

/* A mirror image shows where the object would be if it lay as far below the plane. */
TEST(a_wet_road_mirrors_and_the_grass_beside_it_does_not) {
    Viewing *v = viewing_compare("wet-road");
    assert_true(color_at(v->on, 9, 1.6f, -1.5f).y > color_at(v->off, 9, 1.6f, -1.5f).y + 0.2f);
    assert_near(change_at(v->off, v->on, 14, 8, 0), 0, 0.005);
}

TEST(water_mirrors) {
    Viewing *v = viewing_compare("water");
    Vec3 on = color_at(v->on, 12.5f, -3, -1.2f), off = color_at(v->off, 12.5f, -3, -1.2f);
    assert_true(on.x - on.z > off.x - off.z + 0.3f);
    assert_near(change_at(v->off, v->on, 12.5f, -3, 2), 0, 0);
}

/* Of the last of a few frames such as a player sees, which follow on from each other. */
static int triangles_in_play(Viewing *v, const char *settings) {
    Viewpoint view = exhibit_view(&v->exhibit);
    studio_set(v->studio, settings);
    for (int frame = 0; frame < 4; frame++) {
        renderer_begin(v->studio->renderer, &(FrameOptions){&v->studio->graphics, 0.01f});
        renderer_draw(v->studio->renderer, v->studio->stage, &view);
        renderer_end(v->studio->renderer);
    }
    return renderer_statistics(v->studio->renderer).triangles;
}

TEST(water_is_mirrored_only_while_some_of_it_shows) {
    Viewing *v = viewing_load((Exhibit){
        .scene = "Material { Name lake Kind water }\n"
                 "Solid { Shape box Size \"4 4 0.1\" Position \"14 0 0.1\" Material lake }\n"
                 "Solid { Name cover Shape box Size \"6 6 1\" Position \"14 0 0.5\" }\n"
                 "Solid { Model \"models/oak.glb\" Position \"22 0 0\" }",
        .settings = "LightMap=off"});
    assert_int_equal(triangles_in_play(v, "Reflections=on"),
                     triangles_in_play(v, "Reflections=off"));
    triangles_in_play(v, "Reflections=on");
    int mirrored = triangles_in_play(v, "cover.Visible=off");
    assert_true(mirrored > triangles_in_play(v, "Reflections=off") + 20);
}

TEST(waves_move_the_waters_vertices) {
    viewing_load((Exhibit){
        .scene = "Material { Name lake Kind water Color \"0 0 0.3\" Waves 2 }\n"
                 "Solid { Shape box Size \"9 5 0.1\" Position \"4 0 1\" Material lake }"});
    Image *still = viewing_shoot("Waves=off"), *moving = viewing_shoot("Waves=on");
    assert_true(picture_difference(still, moving, (Rect){0.3f, 0.3f, 0.4f, 0.4f}) > 0.02f);
    assert_near(picture_difference(still, moving, (Rect){0, 0, 1, 0.1f}), 0, 0);
}

TEST(the_cube_map_shows_in_metal_and_through_glass) {
    Viewing *v = viewing_compare("cube-maps");
    /* The side of the ball that faces the eye mirrors the yellow wall behind the eye. */
    Vec3 on = color_at(v->on, -0.77f, 2.6f, 1.2f), off = color_at(v->off, -0.77f, 2.6f, 1.2f);
    assert_true(on.x - on.z > off.x - off.z + 0.25f);
    assert_true(change_at(v->off, v->on, -2, -2.2f, 1.2f) > 0.3f);
    assert_near(change_at(v->off, v->on, -1, 4.5f, 0), 0, 0);
}

static int faces_drawn(Viewing *v, float car_x) {
    Viewpoint view = exhibit_view(&v->exhibit);
    ModelDraw car = {renderer_shape(v->studio->renderer, SHAPE_BOX), TRANSFORM_IDENTITY};
    car.transform.origin.x = car_x;
    studio_begin(v->studio, 0.01f, false);
    stage_begin(v->studio->stage, 0);
    stage_draw_model(v->studio->stage, &car);
    renderer_draw(v->studio->renderer, v->studio->stage, &view);
    renderer_end(v->studio->renderer);
    return renderer_statistics(v->studio->renderer).cube_faces;
}

TEST(the_cube_map_is_refreshed_a_face_a_frame_and_only_while_something_moves) {
    Viewing *v = viewing_compare("cube-maps");
    for (int frame = 0; frame < 10; frame++) /* the last move is in frame 2 */
        assert_int_equal(faces_drawn(v, 1 + mini(frame, 2)), frame < 2 + 6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wet_road_mirrors_and_the_grass_beside_it_does_not),
        cmocka_unit_test(water_mirrors),
        cmocka_unit_test(water_is_mirrored_only_while_some_of_it_shows),
        cmocka_unit_test(waves_move_the_waters_vertices),
        cmocka_unit_test(the_cube_map_shows_in_metal_and_through_glass),
        cmocka_unit_test(the_cube_map_is_refreshed_a_face_a_frame_and_only_while_something_moves),
    };
    return cmocka_run_group_tests(tests, viewing_open, viewing_close);
}
