#include "tests/support/rehearsal.h"
#include "tests/support/test.h"

static void check_running_gear(const Frame *frame, int car, const CarState *state) {
    assert_near(frame_value(frame, car, CHANNEL_RPM), state->rpm, 25.01);
    for (int wheel = 0; wheel < WHEELS; wheel++) {
        assert_near(frame_value(frame, car, CHANNEL_TRAVEL + wheel), state->travel_m[wheel],
                    0.00201);
        assert_near(frame_value(frame, car, CHANNEL_SLIP_RATIO + wheel), state->slip_ratio[wheel],
                    0.00501);
        assert_near(frame_value(frame, car, CHANNEL_SLIP_ANGLE + wheel),
                    state->slip_angle[wheel] / DEGREE, 0.2501);
    }
}

TEST(a_frame_holds_each_car_to_half_a_count_and_its_input_exactly) {
    BotRace *bots = bot_race_create((BotRaceOptions){.cars = 2, .keys = 1});
    const Frame *frame = &bots->frame;
    for (int32_t rpm = frame->cars[0].values[CHANNEL_RPM]; bot_race_step(bots);
         rpm = frame->cars[0].values[CHANNEL_RPM]) {
        assert_int_equal(frame->tick, bots->race->tick);
        for (int car = 0; car < 2; car++) {
            const CarState *exact = &bots->race->cars[car].state;
            CarInput input = frame_input(frame, car);
            assert_memory_equal(&input, &bots->race->inputs[car], sizeof input);
            assert_near(vec3_distance(frame_position(frame, car), exact->position), 0, 0.0036);
            Vec3 nose = quat_apply(frame_orientation(frame, car), (Vec3){1, 0, 0});
            assert_near(vec3_distance(nose, car_forward(exact)), 0, 0.08 * DEGREE);
            if (frame->tick % 3 == 0)
                check_running_gear(frame, car, exact);
        }
        if (frame->tick % 3)
            assert_int_equal(frame->cars[0].values[CHANNEL_RPM], rpm);
    }
    bot_race_free(bots);
}

TEST(frames_far_apart_still_show_that_a_car_was_reset) {
    static Frame before;
    Rehearsal rehearsal = rehearsal_create((BotRaceOptions){.cars = 2});
    rehearsal_put(&rehearsal, 0, (Pose){100, 3, PI / 2});
    rehearsal_step(&rehearsal, 5);
    frame_copy(&before, &rehearsal.bots->frame);
    rehearsal.inputs[0].buttons = BUTTON_RESET;
    rehearsal_step(&rehearsal, 30);
    assert_true(frame_car_jumped(&before, &rehearsal.bots->frame, 0));
    assert_false(frame_car_jumped(&before, &rehearsal.bots->frame, 1));
    rehearsal_free(&rehearsal);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_frame_holds_each_car_to_half_a_count_and_its_input_exactly),
        cmocka_unit_test(frames_far_apart_still_show_that_a_car_was_reset),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
