/* Engine, clutch, gearbox, differentials, brakes and nitro. */
#include "tests/support/cars.h"
#include "tests/support/test.h"

#define MANUAL (ASSIST_ALL & ~ASSIST_GEARBOX)

static void press(Rig *rig, Button button) {
    rig_drive(rig, (CarInput){.buttons = button, .assists = MANUAL}, 0.1f);
    rig_step(rig, (CarInput){.assists = MANUAL});
}

TEST(on_the_grid_the_engine_revs_and_the_car_stays_put) {
    Rig rig = rig_create("gt", "", 0);
    CarState placed = rig.state;
    rig.car.held = true;
    rig_drive(&rig, FLAT_OUT, 1);
    assert_near(rig.state.rpm, 8500, 1);
    rig_drive(&rig, (CarInput){.brake = PEDAL_MAX, .assists = ASSIST_ALL}, 4);
    assert_near(rig.state.rpm, 1200, 1);
    assert_int_equal(rig.state.gear, 1);
    assert_memory_equal(&rig.state, &placed, offsetof(CarState, steer));
    rig_free(&rig);
}

TEST(the_limiter_holds_the_engine_steady_and_so_the_speed) {
    Rig rig = rig_create("coupe", "", 0);
    for (int tick = 0; tick < 8 * TICK_HZ; tick++) {
        rig_step(&rig, (CarInput){.throttle = PEDAL_MAX, .assists = MANUAL});
        assert_near(rig.state.rpm, 6000, tick < 6 * TICK_HZ ? 5300 : 1);
        assert_true(rig.state.rpm < 6001);
    }
    assert_near(car_speed(&rig.state), 6000 * PI / 30 / (2.66 * 3.42) * 0.33, 0.1);
    rig_free(&rig);
}

TEST(the_clutch_slips_to_pull_away_then_locks_and_never_stalls) {
    Rig rig = rig_create("coupe", "", 0);
    float rpm_per_radps = 2.66f * 3.42f * 30 / PI;
    rig_drive(&rig, FLAT_OUT, 0.7f);
    assert_true(rig.state.rpm > rig.state.wheel_spin[WHEEL_RL] * rpm_per_radps + 1000);
    rig_drive(&rig, FLAT_OUT, 1.8f);
    assert_near(rig.state.rpm, rig.state.wheel_spin[WHEEL_RL] * rpm_per_radps, 20);
    rig_drive(&rig, FULL_BRAKE, 4);
    assert_near(rig.state.rpm, 700, 1);
    assert_true(rig.state.flags & CAR_AT_REST);
    rig_free(&rig);
}

TEST(an_automatic_goes_up_and_down_through_each_gear_once) {
    for (int i = 0; i < TEST_CAR_COUNT; i++) {
        Rig rig = rig_create(test_car_names[i], "", 0);
        for (int tick = 0; tick < 60 * TICK_HZ; tick++) {
            int gear = (int)rig.state.gear;
            rig_step(&rig, FLAT_OUT);
            assert_in_range(rig.state.gear, gear, gear + 1);
        }
        assert_true(rig.state.gear >= 5);
        while (car_speed(&rig.state) > 1) {
            int gear = (int)rig.state.gear;
            rig_step(&rig, (CarInput){.brake = 30, .assists = ASSIST_ALL});
            assert_in_range(rig.state.gear, gear - 1, gear);
        }
        assert_int_equal(rig.state.gear, 1);
        rig_free(&rig);
    }
}

TEST(the_brake_pedal_reverses_an_automatic_and_the_throttle_brings_it_back) {
    Rig rig = rig_create("hatch", "", 10);
    rig_drive(&rig, (CarInput){.brake = PEDAL_MAX, .assists = ASSIST_ALL}, 8);
    assert_true(rig.state.gear == GEAR_REVERSE);
    assert_near(car_speed(&rig.state), -11.5, 0.6);
    rig_drive(&rig, FLAT_OUT, 3);
    assert_true(rig.state.gear >= 1 && car_speed(&rig.state) > 5);
    rig_free(&rig);
}

TEST(a_manual_gearbox_moves_one_gear_for_each_press_and_protects_the_engine) {
    Rig rig = rig_create("coupe", "", 33);
    assert_int_equal(rig.state.gear, 2);
    press(&rig, BUTTON_SHIFT_DOWN);
    assert_int_equal(rig.state.gear, 2);
    for (int gear = 3; gear <= 7; gear++) {
        press(&rig, BUTTON_SHIFT_UP);
        assert_int_equal(rig.state.gear, mini(gear, 6));
    }
    rig_drive(&rig, FULL_BRAKE, 2);
    for (int i = 0; i < 8; i++)
        press(&rig, BUTTON_SHIFT_DOWN);
    assert_int_equal(rig.state.gear, GEAR_NEUTRAL);
    rig_drive(&rig, FULL_BRAKE, 3);
    press(&rig, BUTTON_SHIFT_DOWN);
    rig_drive(&rig, (CarInput){.throttle = PEDAL_MAX, .assists = MANUAL}, 2);
    assert_true(car_speed(&rig.state) < -5);
    rig_free(&rig);
}

TEST(the_engine_brakes_a_car_in_gear) {
    Rig geared = rig_create("coupe", "", 30), free = rig_create("coupe", "", 30);
    free.state.gear = GEAR_NEUTRAL;
    float extra = rig_acceleration(&free, (CarInput){0}, 0.5f) -
                  rig_acceleration(&geared, (CarInput){0}, 0.5f);
    double torque = 80 * (0.25 + 0.75 * geared.state.rpm / 6000);
    double expected = torque * 1.78 * 3.42 * 0.84 / 0.33 / 1540;
    assert_near(extra, expected, 0.15 * expected);
    rig_free(&geared);
    rig_free(&free);
}

TEST(only_the_driven_wheels_spin_and_all_four_pull_hardest) {
    static const struct {
        const char *change;
        bool front, rear;
    } layouts[] = {{"Transmission.Drive=front", true, false},
                   {"Transmission.Drive=rear", false, true},
                   {"Transmission.Drive=all", true, true}};
    float slower = 0;
    for (int i = 0; i < COUNT_OF(layouts); i++) {
        Rig rig = rig_create("gt", layouts[i].change, 5);
        rig.world.wet = true;
        float acceleration = rig_acceleration(&rig, FLAT_OUT, 1);
        assert_int_equal(rig.state.slip_ratio[WHEEL_FL] > 0.01f, layouts[i].front);
        assert_int_equal(rig.state.slip_ratio[WHEEL_RL] > 0.01f, layouts[i].rear);
        assert_true(acceleration > slower);
        slower = acceleration;
        rig_free(&rig);
    }
}

static float inner_wheelspin(const char *changes) {
    Rig rig = rig_create("hatch", changes, 14);
    CarInput input = {.steer = 200, .throttle = 15, .assists = ASSIST_STEERING};
    rig_drive(&rig, input, 1);
    input.throttle = 50;
    rig_drive(&rig, input, 0.5f);
    rig_free(&rig);
    return rig.state.slip_ratio[WHEEL_FL];
}

TEST(a_limited_slip_differential_stops_the_inner_wheel_spinning) {
    assert_true(inner_wheelspin("Transmission.DiffLock=0, Transmission.DiffPreload=0") > 0.4f);
    assert_true(inner_wheelspin("Transmission.DiffLock=0.8") < 0.2f);
}

TEST(grip_peaks_near_six_percent_slip_and_a_locked_wheel_is_minus_one) {
    float best = 0, slip_at_best = 0;
    Rig rig = rig_create("coupe", "Brakes.FrontShare=1, Brakes.Torque=5000, Drag=0.1", 0);
    for (int brake = 30; brake <= PEDAL_MAX; brake++) {
        rig_place(&rig, NULL, (Vec2){0, 0}, 0, 30);
        rig.state.gear = GEAR_NEUTRAL;
        rig_drive(&rig, (CarInput){.brake = 30}, 0.5f);
        rig_drive(&rig, (CarInput){.brake = brake}, 1);
        float deceleration = -rig_acceleration(&rig, (CarInput){.brake = brake}, 0.05f);
        if (deceleration > best) {
            best = deceleration;
            slip_at_best = rig.state.slip_ratio[WHEEL_FL];
        }
    }
    assert_near(slip_at_best, -0.06, 0.02);
    assert_near(rig.state.slip_ratio[WHEEL_FL], -1, 0);
    assert_near(rig.state.slip_ratio[WHEEL_RL], 0, 0.01);
    rig_free(&rig);
}

TEST(nitro_pushes_until_the_tank_is_empty_and_refills_when_let_go) {
    Rig plain = rig_create("gt", "", 50), boosted = rig_create("gt", "", 50);
    CarInput nitro = {.throttle = PEDAL_MAX, .buttons = BUTTON_NITRO, .assists = ASSIST_ALL};
    assert_true(rig_acceleration(&boosted, nitro, 2) >
                1.4f * rig_acceleration(&plain, FLAT_OUT, 2));
    assert_near(boosted.state.nitro, 0.5, 0.01);
    assert_true(boosted.state.flags & CAR_NITRO_BURNING);
    rig_drive(&boosted, nitro, 3);
    assert_near(boosted.state.nitro, 0, 0);
    assert_false(boosted.state.flags & CAR_NITRO_BURNING);
    rig_drive(&boosted, FLAT_OUT, 10);
    assert_near(boosted.state.nitro, 0.25, 0.01);
    rig_free(&plain);
    rig_free(&boosted);
}

TEST(a_car_whose_driver_has_gone_stops_and_stays) {
    Rig rig = rig_create("gt", "", 60);
    rig_drive(&rig, (CarInput){.throttle = PEDAL_MAX, .presence = PRESENCE_AWAY}, 6);
    assert_true(rig.state.flags & CAR_AT_REST);
    assert_near(rig.state.position.y, 0, 0.1);
    rig_free(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_the_grid_the_engine_revs_and_the_car_stays_put),
        cmocka_unit_test(the_limiter_holds_the_engine_steady_and_so_the_speed),
        cmocka_unit_test(the_clutch_slips_to_pull_away_then_locks_and_never_stalls),
        cmocka_unit_test(an_automatic_goes_up_and_down_through_each_gear_once),
        cmocka_unit_test(the_brake_pedal_reverses_an_automatic_and_the_throttle_brings_it_back),
        cmocka_unit_test(a_manual_gearbox_moves_one_gear_for_each_press_and_protects_the_engine),
        cmocka_unit_test(the_engine_brakes_a_car_in_gear),
        cmocka_unit_test(only_the_driven_wheels_spin_and_all_four_pull_hardest),
        cmocka_unit_test(a_limited_slip_differential_stops_the_inner_wheel_spinning),
        cmocka_unit_test(grip_peaks_near_six_percent_slip_and_a_locked_wheel_is_minus_one),
        cmocka_unit_test(nitro_pushes_until_the_tank_is_empty_and_refills_when_let_go),
        cmocka_unit_test(a_car_whose_driver_has_gone_stops_and_stays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
