#include "client/view/chart.h"

#include "common/base/random.h"
#include "tests/support/test.h"

TEST(zooming_keeps_the_pointed_place_where_it_is) {
    ChartWindow window = chart_whole_lap(4000);
    chart_zoom(&window, 1000, 4);
    assert_near(window.from_m, 750, 1e-3);
    assert_near(window.to_m, 1750, 1e-3);
    chart_zoom(&window, 1000, 0.01f);
    assert_true(window.from_m == 0 && window.to_m == 4000);
}

TEST(the_window_never_leaves_the_lap_or_vanishes) {
    ChartWindow window = chart_whole_lap(2345.6f);
    Random random = {1};
    for (int i = 0; i < 2000; i++) {
        float place_m = random_between(&random, 0, window.lap_m),
              amount = random_between(&random, -3, 4);
        chart_zoom(&window, place_m, expf(amount));
        float span_m = chart_span_m(&window);
        chart_pan(&window, amount * 1000);
        chart_reveal(&window, place_m);
        assert_true(window.from_m >= 0 && window.to_m <= window.lap_m && span_m > 39.9f);
        assert_near(chart_span_m(&window), span_m, 0.01);
        assert_near(clampf(place_m, window.from_m, window.to_m), place_m, 0.01);
    }
}

TEST(scales_have_round_steps) {
    assert_near(chart_step(100, 2), 50, 1e-4);
    assert_near(chart_step(5790, 8), 1000, 1e-2);
    assert_near(chart_step(0.7f, 4), 0.2, 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(zooming_keeps_the_pointed_place_where_it_is),
        cmocka_unit_test(the_window_never_leaves_the_lap_or_vanishes),
        cmocka_unit_test(scales_have_round_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
