#include "common/frame/moment.h"
#include "tests/support/test.h"

enum { FIRST = 600, COUNT = 21 };

static Frame frames[COUNT];
static const Frame *pointers[COUNT];

/* Braking from 50 m/s at 9 m/s^2, and turning through south of west, with `every`th frame kept. */
static FrameWindow braking_car(int every) {
    int kept = 0;
    for (int i = 0; i < COUNT; i += every) {
        double time_s = i / 60.0;
        frames[i] = (Frame){FIRST + i, 1};
        int32_t *values = frames[i].cars[0].values;
        values[CHANNEL_X] = (int32_t)lround((8000 + 50 * time_s - 4.5 * time_s * time_s) / 0.004);
        values[CHANNEL_YAW] = channel_limit(&channels[CHANNEL_YAW], 1695 + 10 * i);
        values[CHANNEL_RPM] = 100 - (i - i % 3);
        pointers[kept++] = &frames[i];
    }
    return (FrameWindow){pointers, kept};
}

TEST(a_view_between_frames_has_the_true_position_speed_and_acceleration) {
    for (int every = 1; every <= 2; every++) {
        CarView view;
        double time_s = 10.5 / 60;
        car_view_from_frames(braking_car(every), 0, FIRST + 10.5, &view);
        assert_near(view.position.x, 8000 + 50 * time_s - 4.5 * time_s * time_s, 0.004);
        assert_near(view.velocity.x, 50 - 9 * time_s, 0.03);
        assert_near(view.acceleration.x, -9, 0.7);
        assert_near(quat_apply(view.orientation, (Vec3){1, 0, 0}).x, -1, 1e-5);
        assert_near(view.rpm, 50 * (100 - 10.5), 0.1);
    }
}

TEST(nothing_is_blended_or_fitted_across_a_reset) {
    FrameWindow window = braking_car(1);
    for (int i = 11; i < COUNT; i++) {
        frames[i].cars[0].values[CHANNEL_X] = 0;
        frames[i].cars[0].values[CHANNEL_RESETS] = 1;
    }
    CarView view;
    car_view_from_frames(window, 0, FIRST + 10.5, &view);
    assert_near(view.position.x, frame_position(&frames[10], 0).x, 0);
    assert_near(view.velocity.x, 48.4, 0.3);
    car_view_from_frames(window, 0, FIRST + 11, &view);
    assert_near(view.position.x, 0, 0);
    assert_near(view.velocity.x, 0, 0);
}

TEST(a_car_waits_in_a_long_hole_and_at_the_ends) {
    static Moment moment;
    FrameWindow window = braking_car(20);
    frames[20].tick += 600;
    moment_from_frames(window, FIRST + 300, &moment);
    assert_near(moment.cars[0].position.x, 8000, 0.001);
    moment_from_frames(window, 0, &moment);
    assert_near(moment.time_s, 7, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_view_between_frames_has_the_true_position_speed_and_acceleration),
        cmocka_unit_test(nothing_is_blended_or_fitted_across_a_reset),
        cmocka_unit_test(a_car_waits_in_a_long_hole_and_at_the_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
