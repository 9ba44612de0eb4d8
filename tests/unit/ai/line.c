#include "common/sim/performance.h"
#include "tests/support/real_circuits.h"
#include "tests/support/test.h"

/* A rectangle of 600 m by 300 m, with corners of radius 30 m and a road 12 m wide. */
static Path rectangle_track(void) {
    static const Vec2 centres[] = {{270, -120}, {270, 120}, {-270, 120}, {-270, -120}};
    Buffer text = {0};
    for (int corner = 0; corner < 4; corner++) {

        Vec2 from = centres[(corner + 3) % 4], to = centres[corner];
        int steps = (int)(vec2_distance(from, to) / 5);
        for (int step = 0; step < steps + 10; step++) {
            float turn = (float)maxi(step - steps, 0) * PI / 20;
            Vec2 outwards = vec2_from_angle((float)(corner - 1) * PI / 2 + turn);
            Vec2 point = vec2_add_scaled(vec2_lerp(from, to, minf((float)step / (float)steps, 1)),
                                         outwards, 30);
            buffer_printf(&text, "%.3f,%.3f,6,6\n", point.x, point.y);
        }
    }
    Path path = test_write("rectangle.csv", buffer_text(&text));
    buffer_free(&text);
    return path;
}

TEST(a_corner_is_taken_from_the_outside_past_the_inside_near_the_largest_circle) {
    RaceSetup setup;
    Path track = rectangle_track();
    bot_race_setup((BotRaceOptions){track.text, "coupe"}, &setup);
    RacingLine *line = racing_line_create(&setup, setup.models[0]);
    float apex_m = 540 + 30 * PI / 4, reach_m = 6 - setup.models[0]->box_half.y;
    assert_near(racing_line_at(line, apex_m).offset_m, reach_m, 0.6);
    assert_near(racing_line_at(line, apex_m - 75).offset_m, -reach_m, 1);
    assert_near(racing_line_at(line, apex_m + 75).offset_m, -reach_m, 1);

    /* The largest circle through a right angle: R = r_inner + width / (1 - cos 45 degrees). A line
     * that eases in and out is somewhat tighter at its apex. */
    float largest_m = 30 - reach_m + 2 * reach_m / (1 - sqrtf(0.5f));
    LinePoint apex = racing_line_at(line, apex_m);
    assert_near(1 / apex.curvature, 0.82 * largest_m, 0.18 * largest_m);
    float grip = performance_cornering(setup.models[0], false, apex.speed_mps);
    assert_near(apex.speed_mps, sqrtf(grip / apex.curvature), 0.04 * apex.speed_mps);

    /* Braking in a straight line: v^2 = u^2 - 2as. */
    float far = racing_line_at(line, apex_m - 140).limit_mps,
          near = racing_line_at(line, apex_m - 100).limit_mps;
    float braking = performance_braking(setup.models[0], false, near);
    assert_near((far * far - near * near) / (2 * 40), 0.9 * braking, 0.12 * braking);
    racing_line_free(line);
    race_setup_free(&setup);
}

static void assert_lines_fit(const char *track) {
    RaceSetup setup;
    bot_race_setup((BotRaceOptions){track}, &setup);
    RacingLine *line = racing_line_create(&setup, setup.models[0]);
    float half_width_m = setup.models[0]->box_half.y;
    for (int i = 0; i < line->count; i++) {
        const RoadSide *sides = setup.track->samples[i].sides;
        const LinePoint *lanes[] = {&line->points[i], &line->beside[SIDE_LEFT][i],
                                    &line->beside[SIDE_RIGHT][i]};
        for (int lane = 0; lane < COUNT_OF(lanes); lane++) {
            assert_true(lanes[lane]->offset_m + half_width_m < sides[SIDE_LEFT].edge_m);
            assert_true(half_width_m - lanes[lane]->offset_m < sides[SIDE_RIGHT].edge_m);
            assert_true(lanes[lane]->speed_mps > 0.7f * lanes[0]->speed_mps);
        }
        assert_true(lanes[1]->offset_m - lanes[2]->offset_m > 2 * half_width_m);
    }
    racing_line_free(line);
    race_setup_free(&setup);
}

TEST(every_line_stays_on_the_road_and_two_cars_fit_abreast) {
    assert_lines_fit("lakeside");
    Path spa;
    if (test_shared("circuits/tracks/Spa.csv", &spa))
        assert_lines_fit(spa.text);
}

TEST(the_best_bot_is_within_five_percent_of_a_point_mass_on_the_published_line) {
    CircuitPoints published = {0};
    Path track;
    if (!test_shared("circuits/tracks/Norisring.csv", &track) ||
        !real_circuit_read("racelines", "Norisring", &published))
        skip();
    Error error;
    CarModel *model = car_model_load("gt", &error);
    assert_ok(model, error);
    assert_near(best_bot_lap_s(track.text, "gt") / point_mass_lap_s(&published, model), 1, 0.05);
    car_model_free(model);
    free(published.items);
}

TEST(the_point_mass_circles_at_the_speed_of_its_grip) {
    CircuitPoints circle = {0};
    for (int i = 0; i < 60; i++)
        ARRAY_PUSH(circle)->position = vec2_scale(vec2_from_angle((float)i * PI / 30), 50);
    Error error;
    CarModel *model = car_model_load("coupe", &error);
    assert_ok(model, error);
    double speed = 2 * PI * 50 / point_mass_lap_s(&circle, model);
    assert_near(speed * speed / 50, performance_cornering(model, false, speed), 0.05);
    car_model_free(model);
    free(circle.items);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_corner_is_taken_from_the_outside_past_the_inside_near_the_largest_circle),
        cmocka_unit_test(every_line_stays_on_the_road_and_two_cars_fit_abreast),
        cmocka_unit_test(the_best_bot_is_within_five_percent_of_a_point_mass_on_the_published_line),
        cmocka_unit_test(the_point_mass_circles_at_the_speed_of_its_grip),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
