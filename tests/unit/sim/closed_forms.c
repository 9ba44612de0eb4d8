/* The car against equations, and the coupe against its published road tests. */
#include "common/sim/performance.h"
#include "common/sim/road_test.h"
#include "tests/support/cars.h"
#include "tests/support/test.h"
#include "tests/support/tracks.h"

#define AIR 1.2 /* kg/m^3 */

TEST(the_coupe_meets_its_published_road_test) {
    CarModel *coupe = test_car("coupe", "");
    RoadTest test = road_test_run(coupe);
    assert_near(test.zero_to_60mph_s, 4.8, 0.06 * 4.8);
    assert_near(test.quarter_mile_s, 13.3, 0.03 * 13.3);
    assert_near(test.top_speed_kmh, 277, 0.03 * 277);
    assert_near(test.braking_60mph_m, 35.4, 0.1 * 35.4);
    assert_near(test.skidpad_g, 0.915, 0.05 * 0.915);
    assert_near(coupe->peak_power_w, 257e3, 500);
    assert_near(coupe->peak_torque_nm, 475, 0.5);
    car_model_free(coupe);
}

TEST(a_road_test_gives_zero_for_what_a_car_cannot_do) {
    CarModel *slow = test_car("hatch", "Transmission.Gear=3.2");
    RoadTest test = road_test_run(slow);
    assert_true(test.zero_to_60mph_s == 0 && test.braking_60mph_m == 0);
    assert_near(test.top_speed_kmh, 7200 * PI / 30 / (3.2 * 3.9) * 0.315 * 3.6, 0.5);
    car_model_free(slow);
}

TEST(terminal_speed_is_where_drive_meets_drag_and_rolling_resistance) {
    Rig rig = rig_create("coupe",
                         "Engine.Torque=1000 200; 6000 200, Transmission.Gear=1, "
                         "Transmission.Efficiency=0.8, Tyres.Rolling=0.015, Tyres.RollingRise=0, "
                         "Drag=0.4",
                         40);
    rig_drive(&rig, FLAT_OUT, 200);
    double drive = 200 * 1 * 3.42 * 0.8 / 0.33, rolling = 0.015 * 1540 * GRAVITY;
    assert_near(car_speed(&rig.state), sqrt((drive - rolling) / (AIR / 2 * 0.4 * 2)), 0.1);
    rig_free(&rig);
}

TEST(at_walking_pace_the_front_axle_circles_at_wheelbase_over_sine_of_steer) {
    for (int i = 0; i < TEST_CAR_COUNT; i++) {
        for (int steer = 85; steer <= STEER_MAX; steer += 85) {
            Rig rig = rig_create(test_car_names[i], "", 1.4f);
            const CarSpec *spec = &rig.model->spec;
            for (int tick = 0; tick < 5 * TICK_HZ; tick++) {
                float pedal = clampf(20 * (1.8f - car_speed(&rig.state)), 0, PEDAL_MAX);
                rig_step(&rig, (CarInput){(int16_t)steer, (uint8_t)pedal, .assists = ASSIST_ALL});
            }
            Vec3 arm = vec3_scale(car_forward(&rig.state), rig.model->wheels.x[WHEEL_FL]);
            Vec3 axle = vec3_add(rig.state.velocity, vec3_cross(rig.state.spin, arm));
            float radius =
                spec->wheelbase_m / sinf(spec->steer_lock_deg * DEGREE * steer / STEER_MAX);
            assert_near(vec3_length(axle) / rig.state.spin.z, radius, 0.01 * radius);
            rig_free(&rig);
        }
    }
}

TEST(axle_load_changes_by_mass_times_acceleration_times_height_over_wheelbase) {
    const CarInput inputs[] = {{.throttle = 50}, {.brake = 30}};
    for (int i = 0; i < COUNT_OF(inputs); i++) {
        Rig rig = rig_create("coupe",
                             "Engine.Torque=1000 450; 6000 450, Transmission.Gear=1.5, Drag=0.1, "
                             "FrontalArea=0.4",
                             22);
        rig_drive(&rig, inputs[i], 1.5f);
        double shift = 1540 * rig_acceleration(&rig, inputs[i], 0.1f) * 0.45 / 2.654;
        const float *load = rig.state.load_n;
        assert_true(fabs(shift) > 600);
        assert_near(load[WHEEL_FL] + load[WHEEL_FR], 0.51 * 1540 * GRAVITY - shift,
                    0.05 * fabs(shift));
        assert_near(load[WHEEL_RL] + load[WHEEL_RR], 0.49 * 1540 * GRAVITY + shift,
                    0.05 * fabs(shift));
        rig_free(&rig);
    }
}

TEST(a_braked_car_on_a_slope_neither_creeps_nor_jitters) {
    Track *slope = test_track_slope(0.2f);
    const CarInput holds[] = {FULL_BRAKE, {.buttons = BUTTON_HANDBRAKE}, COAST};
    for (int i = 0; i < 12; i++) {
        Rig rig = rig_create(test_car_names[i % TEST_CAR_COUNT], "", 0);
        rig_place(&rig, slope, (Vec2){0, 0}, (float)i * 30 * DEGREE, 0.3f);
        rig_drive(&rig, holds[i / 4], 3);
        CarState stopped = rig.state;
        assert_true(vec2_length(vec3_xy(stopped.position)) < 0.2f);
        assert_true(stopped.flags & CAR_AT_REST);
        rig_drive(&rig, holds[i / 4], 10);
        assert_memory_equal(&rig.state, &stopped, sizeof stopped);
        rig_free(&rig);
    }
    track_free(slope);
}

TEST(an_unbraked_car_rolls_down_a_slope_as_gravity_says) {
    Track *slope = test_track_slope(0.1f);
    Rig rig = rig_create("coupe", "", 0);
    rig_place(&rig, slope, (Vec2){0, 0}, PI, 0);
    rig.state.gear = GEAR_NEUTRAL;
    double angle = atan(0.1), mass = 1540 + 4 * 1.2 / (0.33 * 0.33);
    assert_near(rig_acceleration(&rig, (CarInput){0}, 3),
                1540 * GRAVITY * (sin(angle) - 0.012 * cos(angle)) / mass, 0.01);
    rig_free(&rig);
    track_free(slope);
}

TEST(at_the_speed_that_suits_a_banking_the_tyres_only_carry_load) {
    Buffer text = {0};
    buffer_printf(&text, "Track { Width 20 Dressing off Terrain { Relief 0 }\n");
    for (int i = 0; i < 36; i++)
        buffer_printf(&text, "Point \"%f %f 0 0 20\"\n", 150 * sin(i * M_PI / 18),
                      150 - 150 * cos(i * M_PI / 18));
    buffer_printf(&text, "}\n");
    Track *bowl = test_track_from_text(buffer_text(&text));
    float bank = 20 * DEGREE, speed = sqrtf(GRAVITY * 150 * tanf(bank)), load = 0;
    Rig rig = rig_create("coupe", "", 0);
    rig_place(&rig, bowl, (Vec2){0, 0}, 0, speed);
    int16_t steer = performance_steer_input(rig.model, false, speed, 0, 2.654f * cosf(bank) / 150);
    rig_drive(&rig, (CarInput){steer, 14}, 2);
    for (int i = 0; i < WHEELS; i++) {
        load += rig.state.load_n[i];
        assert_near(rig.state.slip_angle[i], 0, 0.15 * DEGREE);
    }
    assert_near(load, 1540 * GRAVITY / cosf(bank), 200);
    rig_free(&rig);
    track_free(bowl);
    buffer_free(&text);
}

TEST(away_from_the_road_a_car_rides_on_the_height_map) {
    Track *track = test_track_from_text(
        "Track { Point \"0 0 0 80\" Point \"700 0 0 80\" Point \"700 700 0 80\" "
        "Point \"0 700 0 80\" Dressing off Terrain { Relief 0 Hill \"350 350 150 15\" } }");
    Rig rig = rig_create("hatch", "", 0);
    rig_place(&rig, track, (Vec2){180, 350}, 0, 12);
    float highest = 0;
    for (int tick = 0; tick < 20 * TICK_HZ; tick++) {
        rig_step(&rig, car_speed(&rig.state) < 12 ? FLAT_OUT : COAST);
        Vec3 place = rig.state.position;
        assert_near(place.z, terrain_height(&track->terrain, vec3_xy(place)), 0.05);
        highest = maxf(highest, place.z);
    }
    assert_true(highest > 12);
    rig_free(&rig);
    track_free(track);
}

TEST(wings_add_their_lift_coefficient_times_the_air_pressure) {
    Rig rig = rig_create("gt", "", 60);
    rig_drive(&rig, COAST, 2);
    double speed = car_speed(&rig.state), load = 0;
    for (int i = 0; i < WHEELS; i++)
        load += rig.state.load_n[i];
    assert_near(load, 1300 * GRAVITY + AIR / 2 * (1.05 + 1.55) * speed * speed, 100);
    rig_free(&rig);
}

TEST(a_jump_follows_a_parabola_and_lands_on_the_wheels) {
    Rig rig = rig_create("coupe", "Drag=0.1, FrontalArea=0.4", 20);
    rig.state.position.z = 0.5f;
    rig.state.velocity.z = 6;
    rig_drive(&rig, COAST, 1);
    assert_true(rig.state.flags & CAR_AIRBORNE);
    assert_near(rig.state.position.z, 0.5 + 6 - GRAVITY / 2, 0.03);
    rig_drive(&rig, COAST, 3);
    assert_near(rig.state.position.z, 0, 0.01);
    assert_true(car_speed(&rig.state) > 12);
    rig_free(&rig);
}

/* B follows from the peak, where C atan(B) is a quarter turn when E is 0. */
TEST(the_tyre_follows_the_magic_formula) {
    TyreCurve curve;
    tyre_curve_build(&curve, &(TyreSpec){.shape = 1.4f, .peak_angle_deg = 7});
    for (int i = 1; i < 3000; i++) {
        float slip = (float)i / 100;
        assert_near(tyre_secant(&curve, slip) * slip, sin(1.4 * atan(tan(M_PI / 2.8) * slip)),
                    1e-3);
    }
}

TEST(what_a_driver_knows_of_a_car_is_what_it_does) {
    for (int i = 0; i < 2 * TEST_CAR_COUNT; i++) {
        Rig rig = rig_create(test_car_names[i / 2], "", 48);
        bool wet = rig.world.wet = i % 2;
        rig_drive(&rig, FLAT_OUT, 0.5f);
        while (rig.state.shift_s > 0)
            rig_step(&rig, FLAT_OUT);
        float speed = car_speed(&rig.state);
        float expected =
            minf(performance_drive(rig.model, speed), performance_traction(rig.model, wet, speed)) -
            performance_drag(rig.model, speed);
        assert_near(rig_acceleration(&rig, FLAT_OUT, 0.05f), expected, 0.05 * expected);

        rig_drive(&rig, FULL_BRAKE, 0.8f);
        speed = car_speed(&rig.state);
        expected = performance_braking(rig.model, wet, speed) + performance_drag(rig.model, speed);
        assert_near(-rig_acceleration(&rig, FULL_BRAKE, 0.05f), expected, 0.06 * expected);
        if (!wet) {
            float skidpad = road_test_run(rig.model).skidpad_g * GRAVITY;
            assert_near(performance_cornering(rig.model, false, sqrtf(skidpad * 45.72f)), skidpad,
                        0.03 * skidpad);
        }
        rig_free(&rig);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_coupe_meets_its_published_road_test),
        cmocka_unit_test(a_road_test_gives_zero_for_what_a_car_cannot_do),
        cmocka_unit_test(terminal_speed_is_where_drive_meets_drag_and_rolling_resistance),
        cmocka_unit_test(at_walking_pace_the_front_axle_circles_at_wheelbase_over_sine_of_steer),
        cmocka_unit_test(axle_load_changes_by_mass_times_acceleration_times_height_over_wheelbase),
        cmocka_unit_test(a_braked_car_on_a_slope_neither_creeps_nor_jitters),
        cmocka_unit_test(an_unbraked_car_rolls_down_a_slope_as_gravity_says),
        cmocka_unit_test(at_the_speed_that_suits_a_banking_the_tyres_only_carry_load),
        cmocka_unit_test(away_from_the_road_a_car_rides_on_the_height_map),
        cmocka_unit_test(wings_add_their_lift_coefficient_times_the_air_pressure),
        cmocka_unit_test(a_jump_follows_a_parabola_and_lands_on_the_wheels),
        cmocka_unit_test(the_tyre_follows_the_magic_formula),
        cmocka_unit_test(what_a_driver_knows_of_a_car_is_what_it_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
