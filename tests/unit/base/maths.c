#include "common/base/random.h"
#include "common/base/vector.h"
#include "tests/support/test.h"

TEST(trigonometry_agrees_with_the_c_library) {
    Random random = {1};
    for (int i = 0; i < 100000; i++) {
        float x = random_between(&random, -7, 7), y = random_between(&random, -7, 7);
        assert_near(det_sin(x), sin((double)x), 1e-6);
        assert_near(det_cos(x), cos((double)x), 1e-6);
        assert_near(det_atan2(y, x), atan2((double)y, (double)x), 1e-6);
    }
    assert_true(det_atan2(0, 0) == 0);
}

TEST(a_positive_yaw_turns_east_to_north) {
    Vec3 turned = quat_apply(quat_from_euler((Vec3){0, 0, PI / 2}), (Vec3){1, 0, 0});
    assert_near(vec3_distance(turned, (Vec3){0, 1, 0}), 0, 1e-6);
}

TEST(quaternions_matrices_and_angles_agree) {
    Random random = {2};
    for (int i = 0; i < 1000; i++) {
        float roll = random_between(&random, -3, 3), pitch = random_between(&random, -1.5f, 1.5f);
        Vec3 angles = {roll, pitch, random_between(&random, -3, 3)}, point = {1, -2, 3};
        Quat q = quat_from_euler(angles);
        Mat3 m = mat3_from_quat(q);
        assert_near(vec3_distance(quat_to_euler(q), angles), 0, 1e-4);
        assert_near(vec3_distance(quat_apply(q, point), mat3_apply(&m, point)), 0, 1e-5);
        assert_near(vec3_distance(mat3_apply_transposed(&m, quat_apply(q, point)), point), 0, 2e-5);
    }
}

TEST(random_numbers_follow_the_published_splitmix64_sequence) {
    Random random = {0};
    assert_true(random_next(&random) == UINT64_C(0xe220a8397b1dcdaf));
    assert_true(random_next(&random) == UINT64_C(0x6e789e6aa1b965f4));
}

TEST(noise_is_smooth_and_repeats_with_its_period) {
    for (int i = 0; i < 200; i++) {
        float x = (float)i / 16 - 6, here = noise_at(3, x, 0.25f, 4, 3);
        assert_near(noise_at(3, x + 4, -3.75f, 4, 3), here, 1e-5);
        assert_near(noise_at(3, x + 0.001f, 0.25f, 4, 3), here, 0.01);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trigonometry_agrees_with_the_c_library),
        cmocka_unit_test(a_positive_yaw_turns_east_to_north),
        cmocka_unit_test(quaternions_matrices_and_angles_agree),
        cmocka_unit_test(random_numbers_follow_the_published_splitmix64_sequence),
        cmocka_unit_test(noise_is_smooth_and_repeats_with_its_period),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
