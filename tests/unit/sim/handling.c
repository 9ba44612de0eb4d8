/* How the cars drive: the assists, the handbrake, the bars, and the ground's surfaces. */
#include "common/base/random.h"
#include "common/sim/performance.h"
#include "tests/support/cars.h"
#include "tests/support/test.h"
#include "tests/support/tracks.h"

/* The greatest drift angle while the car moves at more than a jog. */
static float worst_drift(Rig *rig, CarInput input, int ticks) {
    float worst = 0;
    for (; ticks > 0 && vec3_length(rig->state.velocity) > 8; ticks--) {
        worst = maxf(worst, fabsf(test_drift_angle(&rig->state)));
        rig_step(rig, input);
    }
    return worst;
}

static float worst_drift_on_random_keys(Rig *rig, uint8_t assists) {
    Random random = {7};
    float worst = 0;
    for (int run = 0; run < 30; run++) {
        rig_place(rig, NULL, (Vec2){0, 0}, 0, random_between(&random, 10, 70));
        for (int press = 0; press < 15; press++) {
            int steer = STEER_MAX * (random_below(&random, 3) - 1),
                pedal = random_below(&random, 4);
            CarInput keys = {(int16_t)steer, pedal > 1 ? PEDAL_MAX : 0, pedal == 0 ? PEDAL_MAX : 0,
                             .assists = assists};
            worst = maxf(worst, worst_drift(rig, keys, 3 + random_below(&random, 60)));
        }
    }
    return worst;
}

TEST(with_the_assists_no_use_of_the_arrow_keys_spins_a_car) {
    for (int i = 0; i < 2 * TEST_CAR_COUNT; i++) {
        Rig rig = rig_create(test_car_names[i / 2], "", 0);
        rig.world.wet = i % 2;
        assert_true(worst_drift_on_random_keys(&rig, ASSIST_ALL) < 25 * DEGREE);
        rig_free(&rig);
    }
}

TEST(without_them_it_does) {
    Rig rig = rig_create("coupe", "", 0);
    assert_true(worst_drift_on_random_keys(&rig, ASSIST_GEARBOX) > 90 * DEGREE);
    rig_free(&rig);
}

/* Holds an arrow until the nose points at the road ahead, and brakes when that road bends. */
static CarInput novice_keys(const Rig *rig, float distance_m) {
    const Track *track = rig->world.track;
    float speed = car_speed(&rig->state), wanted = INFINITY;
    float grip = 0.75f * performance_cornering(rig->model, rig->world.wet, 0);
    for (int i = 0; i < 40; i++) {
        float ahead_m = 5 * (float)i,
              bend = fabsf(track_section(track, distance_m + ahead_m).curvature);
        wanted = minf(wanted, sqrtf(grip / (bend + 1e-5f) + 1.4f * grip * ahead_m));
    }
    Vec3 aim = track_point(track, distance_m + 8 + 0.6f * speed, 0);
    float error = vec2_cross(vec3_xy(car_forward(&rig->state)),
                             vec2_normalize(vec3_xy(vec3_sub(aim, rig->state.position))));
    error -= 0.15f * rig->state.spin.z;
    return (CarInput){(int16_t)(STEER_MAX * ((error > 0.02f) - (error < -0.02f))),
                      speed < wanted ? PEDAL_MAX : 0, speed > wanted + 2 ? PEDAL_MAX : 0,
                      .assists = ASSIST_ALL};
}

TEST(a_novice_with_slow_reactions_laps_on_the_arrow_keys) {
    enum { REACTION_TICKS = 10, GLANCE_TICKS = 4 };
    Error error;
    Track *track = track_load("lakeside", &error);
    assert_ok(track, error);
    for (int i = 0; i < 2 * TEST_CAR_COUNT; i++) {
        Rig rig = rig_create(test_car_names[i / 2], "", 0);
        rig.world.wet = i % 2;
        rig_place(&rig, track, vec3_xy(track->grid[0].position), track->grid[0].heading_rad, 0);
        CarInput decided[REACTION_TICKS] = {0}, keys = COAST;
        float driven_m = 0;
        for (int tick = 0; driven_m < track->length_m; tick++) {
            TrackPlace place = track_locate(track, rig.state.position, rig.state.sample);
            if (tick % GLANCE_TICKS == 0)
                keys = novice_keys(&rig, place.distance_m);
            rig_step(&rig, decided[tick % REACTION_TICKS]);
            decided[tick % REACTION_TICKS] = keys;
            driven_m += car_speed(&rig.state) * TICK_S;
            assert_true(tick < 150 * TICK_HZ && fabsf(place.offset_m) < 6);
            assert_true(car_speed(&rig.state) < 8 ||
                        fabsf(test_drift_angle(&rig.state)) < 15 * DEGREE);
        }
        rig_free(&rig);
    }
    track_free(track);
}

TEST(a_held_arrow_key_turns_as_hard_as_the_tyres_can_at_any_speed) {
    for (int i = 0; i < 3 * TEST_CAR_COUNT; i++) {
        Rig rig = rig_create(test_car_names[i % TEST_CAR_COUNT], "", 20 + 5 * (float)i);
        CarInput keys = {STEER_MAX, PEDAL_MAX / 2, .assists = ASSIST_ALL};
        rig_drive(&rig, keys, 1.5f);
        Vec2 before = vec3_xy(rig.state.velocity);
        rig_drive(&rig, keys, 0.5f);
        float lateral = vec2_cross(vec2_normalize(before), vec3_xy(rig.state.velocity)) / 0.5f;
        assert_near(lateral / performance_cornering(rig.model, false, vec2_length(before)), 1, 0.1);
        rig_free(&rig);
    }
}

TEST(the_steer_input_for_an_angle_gives_that_angle) {
    for (int assists = 0; assists <= ASSIST_STEERING; assists += ASSIST_STEERING) {
        Rig rig = rig_create("gt", "", 40);
        for (int tick = 0; tick < TICK_HZ; tick++) {
            int16_t steer =
                performance_steer_input(rig.model, false, car_speed(&rig.state), assists, -0.02f);
            rig_step(&rig, (CarInput){steer, .assists = assists});
        }
        assert_near(rig.state.steer_angle, -0.02, assists ? 2e-4 : 1.2e-3);
        rig_free(&rig);
    }
}

/* How far a wheel's slip ratio moves in all, over a second in which its assist is always at work.
 */
static float slip_wander(Rig *rig, CarInput input, int wheel, CarFlag assist) {
    float wander = 0;
    rig_drive(rig, input, 0.4f);
    for (int tick = 0; tick < TICK_HZ; tick++) {
        float before = rig->state.slip_ratio[wheel];
        rig_step(rig, input);
        assert_true(rig->state.flags & assist);
        wander += fabsf(rig->state.slip_ratio[wheel] - before);
    }
    return wander;
}

TEST(abs_holds_the_peak_without_pulsing_stops_sooner_and_still_steers) {
    Rig with = rig_create("coupe", "", 30), without = rig_create("coupe", "", 30);
    with.world.wet = without.world.wet = true;
    assert_true(slip_wander(&with, FULL_BRAKE, WHEEL_FL, CAR_ABS_ACTIVE) < 0.002f);
    assert_near(with.state.slip_ratio[WHEEL_FL], -0.06, 0.002);
    rig_drive(&without, (CarInput){.brake = PEDAL_MAX}, 1.4f);
    assert_true(car_speed(&with.state) < car_speed(&without.state) - 0.5f);
    rig_drive(&with, (CarInput){60, .brake = PEDAL_MAX, .assists = ASSIST_ABS}, 1.5f);
    rig_drive(&without, (CarInput){60, .brake = PEDAL_MAX}, 1.5f);
    assert_true(with.state.position.y > 3 && fabsf(without.state.position.y) < 1);
    rig_free(&with);
    rig_free(&without);
}

TEST(traction_control_holds_the_peak_without_pulsing) {
    Rig rig = rig_create("coupe", "", 8);
    rig.world.wet = true;
    assert_true(slip_wander(&rig, FLAT_OUT, WHEEL_RL, CAR_TRACTION_ACTIVE) < 0.002f);
    assert_near(rig.state.slip_ratio[WHEEL_RL], 0.06, 0.002);
    rig_drive(&rig, (CarInput){.throttle = PEDAL_MAX}, 0.5f);
    assert_true(rig.state.slip_ratio[WHEEL_RL] > 0.15f);
    rig_free(&rig);
}

TEST(the_handbrake_locks_the_rear_and_swings_it) {
    for (int i = 0; i < TEST_CAR_COUNT; i++) {
        Rig rig = rig_create(test_car_names[i], "", 22);
        CarInput input = {STEER_MAX, .assists = ASSIST_ALL};
        assert_true(worst_drift(&rig, input, 30) < 5 * DEGREE);
        input.buttons = BUTTON_HANDBRAKE;
        rig_drive(&rig, input, 0.7f);
        assert_true(test_drift_angle(&rig.state) > 15 * DEGREE);
        assert_true(rig.state.wheel_spin[WHEEL_RR] == 0 && rig.state.wheel_spin[WHEEL_FR] > 10);
        rig_free(&rig);
    }
}

TEST(power_swings_the_coupe_and_pushes_the_hatch_wide) {
    Rig coupe = rig_create("coupe", "", 13), hatch = rig_create("hatch", "", 13);
    CarInput input = {80, PEDAL_MAX, .assists = ASSIST_GEARBOX};
    assert_true(worst_drift(&coupe, input, 120) > 30 * DEGREE);
    assert_true(worst_drift(&hatch, input, 120) < 8 * DEGREE);
    assert_true(hatch.state.slip_angle[WHEEL_FR] > 2 * hatch.state.slip_angle[WHEEL_RR]);
    rig_free(&coupe);
    rig_free(&hatch);
}

/* Equal springs with a front bar as stiff as they are take two thirds of the roll at the front. */
TEST(anti_roll_bars_share_out_the_weight_transfer) {
    Rig rig = rig_create("coupe",
                         "FrontWeight=0.5, Front.Frequency=2, Rear.Frequency=2, Front.AntiRoll=1, "
                         "Rear.AntiRoll=0",
                         20);
    rig_drive(&rig, (CarInput){20, 14}, 3);
    const float *load = rig.state.load_n;
    float front = (load[WHEEL_FR] - load[WHEEL_FL]) / 2,
          rear = (load[WHEEL_RR] - load[WHEEL_RL]) / 2;
    double transfer = 1540 * car_speed(&rig.state) * rig.state.spin.z * 0.45 / 1.576;
    assert_near(front + rear, transfer, 0.04 * transfer);
    assert_near(front / rear, 2, 0.05);
    rig_free(&rig);
}

/* Somewhere that the car stands wholly on the surface, or on a kerb with one side. */
static void place_on(Rig *rig, const Track *track, Surface surface, float speed_mps) {
    for (int i = 0; i < track->sample_count * 60; i++) {
        int along = i / 60;
        const RoadSample *sample = &track->samples[along];
        Vec3 place = track_point(track, (float)along * track->spacing_m, (float)(i % 60 - 30) / 2);
        rig_place(rig, track, vec3_xy(place), atan2f(sample->direction.y, sample->direction.x),
                  speed_mps);
        Rig trial = *rig;
        bool stays = true;
        for (int tick = 0; tick < 20 && stays; tick++) {
            rig_step(&trial, COAST);
            stays = trial.car.impact.kind == IMPACT_NONE;
            for (int wheel = 0; wheel < WHEELS; wheel += surface == SURFACE_KERB ? 2 : 1)
                stays &= trial.state.surface[wheel] == surface;
        }
        if (stays)
            return;
    }
    fail();
}

TEST(each_surface_has_its_own_grip_and_all_have_less_in_the_wet) {
    Track *track = test_track_short();
    Rig rig = rig_create("gt", "", 0);
    float braking[SURFACE_COUNT][2], coasting[SURFACE_COUNT];
    for (Surface surface = 0; surface < SURFACE_COUNT; surface++) {
        place_on(&rig, track, surface, 8);
        for (int wet = 0; wet < 2; wet++) {
            Rig trial = rig;
            trial.world.wet = wet;
            braking[surface][wet] = -rig_acceleration(&trial, FULL_BRAKE, 0.3f);
        }
        coasting[surface] = -rig_acceleration(&rig, COAST, 0.3f);
        assert_true(braking[surface][1] < 0.96f * braking[surface][0]);
    }
    assert_true(braking[SURFACE_KERB][1] < 0.98f * braking[SURFACE_ASPHALT][1]);
    assert_true(braking[SURFACE_GRASS][0] < 0.8f * braking[SURFACE_ASPHALT][0]);
    assert_true(coasting[SURFACE_GRAVEL] > coasting[SURFACE_GRASS] + 0.7f);
    assert_true(coasting[SURFACE_GRASS] > coasting[SURFACE_ASPHALT] + 0.3f);
    rig_free(&rig);
    track_free(track);
}

TEST(every_car_can_drive_out_of_wet_gravel) {
    Track *track = test_track_short();
    for (int i = 0; i < TEST_CAR_COUNT; i++) {
        Rig rig = rig_create(test_car_names[i], "", 0);
        rig.world.wet = true;
        place_on(&rig, track, SURFACE_GRAVEL, 0);
        assert_true(rig_acceleration(&rig, FLAT_OUT, 1) > 1.5f);
        rig_free(&rig);
    }
    track_free(track);
}

TEST(a_slipstream_lies_behind_a_fast_car_and_cuts_drag) {
    static const struct {
        Vec3 place;
        int least, most;
    } followers[] = {{{-7, 0, 0}, SLIPSTREAM_MAX, SLIPSTREAM_MAX},
                     {{-25, 0, 0}, 3, 4},
                     {{-7, 1.6f, 0}, 2, 4},
                     {{-50, 0, 0}, 0, 0},
                     {{-7, 3, 0}, 0, 0},
                     {{-7, 0, 6}, 0, 0},
                     {{7, 0, 0}, 0, 0}};
    Rig rig = rig_create("coupe", "", 60);
    for (int i = 0; i < COUNT_OF(followers); i++) {
        CarState follower = rig.state;
        follower.position = followers[i].place;
        WorldCar cars[] = {{rig.model, &rig.state}, {rig.model, &follower}};
        world_find_slipstreams(cars, 2);
        assert_in_range(cars[1].slipstream, followers[i].least, followers[i].most);
        cars[0].ghost = true;
        world_find_slipstreams(cars, 2);
        assert_int_equal(cars[0].slipstream + cars[1].slipstream, 0);
    }
    Rig towed = rig;
    towed.car.slipstream = SLIPSTREAM_MAX;
    assert_near(rig_acceleration(&towed, COAST, 0.2f) - rig_acceleration(&rig, COAST, 0.2f),
                0.4 * 0.6 * 0.29 * 2 * 60 * 60 / 1540, 0.03);
    rig_free(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_the_assists_no_use_of_the_arrow_keys_spins_a_car),
        cmocka_unit_test(without_them_it_does),
        cmocka_unit_test(a_novice_with_slow_reactions_laps_on_the_arrow_keys),
        cmocka_unit_test(a_held_arrow_key_turns_as_hard_as_the_tyres_can_at_any_speed),
        cmocka_unit_test(the_steer_input_for_an_angle_gives_that_angle),
        cmocka_unit_test(abs_holds_the_peak_without_pulsing_stops_sooner_and_still_steers),
        cmocka_unit_test(traction_control_holds_the_peak_without_pulsing),
        cmocka_unit_test(the_handbrake_locks_the_rear_and_swings_it),
        cmocka_unit_test(power_swings_the_coupe_and_pushes_the_hatch_wide),
        cmocka_unit_test(anti_roll_bars_share_out_the_weight_transfer),
        cmocka_unit_test(each_surface_has_its_own_grip_and_all_have_less_in_the_wet),
        cmocka_unit_test(every_car_can_drive_out_of_wet_gravel),
        cmocka_unit_test(a_slipstream_lies_behind_a_fast_car_and_cuts_drag),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
