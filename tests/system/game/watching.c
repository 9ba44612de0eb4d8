/* Watching and analysing, with real key and mouse events. */
#include "client/telemetry/highlights.h"
#include "common/base/clock.h"
#include "tests/support/client/operator.h"
#include "tests/support/recordings.h"
#include "tests/support/test.h"
#include "tests/support/tracks.h"

static Operator *user;

/* Runs the game until the condition holds. */
#define AWAIT(condition)                                                                           \
    for (double until_s = clock_now_s() + PROCESS_PATIENCE_S; !(condition); operator_frame(user))  \
    require(user->running &&clock_now_s() < until_s)

static void open_game(const char *verb, const char *operand) {
    user = operator_start("480x360", ARGUMENTS(verb, operand));
    AWAIT(user->game.screen == &watch_screen && !isnan(user->game.capture.shown_s));
}

static void close_game(void) {
    operator_do(user, "key Escape");
    assert_false(user->running);
    assert_int_equal(operator_stop(user), 0);
}

/* In the interface's units, of which the window has 960 by 720. */
static void click(float x, float y) {
    operator_point(user, (Vec2){x, y}, "click 1");
}

static void press(const char *key) {
    operator_do(user, "key %s", key);
}

static double shown_s(void) {
    return user->game.view->moment.time_s;
}

static double end_s(void) {
    return race_time_s(recording_last_tick(user->game.view->recording));
}

static void use_the_transport(void) {
    press("space");
    press("Home");
    press("Right");
    press("period");
    assert_near(shown_s(), 2 + 1.0 / 60, 1e-6);
    click(480, 668); /* the middle of the timeline */
    assert_near(shown_s(), (end_s() - 3) / 2, 0.5);
    double paused_s = shown_s();
    click(112, 700); /* reverse */
    AWAIT(shown_s() < paused_s - 0.1);
    press("space");
}

static void choose_what_to_see(void) {
    const View *view = user->game.view;
    click(120, 120); /* third in the tower */
    assert_int_equal(view->moment.cars[view->followed].place, 3);
    press("h");
    click(120, 70); /* where the leader was, before the clean feed */
    assert_int_equal(view->moment.cars[view->followed].place, 3);
    press("h");

    Highlights highlights = {0};
    highlights_update(&highlights, view->recording);
    const Highlight *incident = highlights.list.items;
    while (incident->kind != HIGHLIGHT_RESET)
        require(++incident < highlights.list.items + highlights.list.count);
    double time_s = incident->time_ms / 1000.0;
    click(92 + (float)(766 * (time_s + 3) / (end_s() + 3)), 682); /* its mark */
    assert_int_equal(view->followed, incident->car);
    assert_true(shown_s() >= time_s - 3.001 && shown_s() < end_s());
    highlights_free(&highlights);
    press("space");
}

static float shown_distance_m(void) {
    const View *view = user->game.view;
    return track_locate(view->setup->track, view->moment.cars[view->followed].position,
                        TRACK_NO_HINT)
        .distance_m;
}

static void analyse(void) {
    const View *watched = user->game.view;
    double left_at_s = shown_s();
    float lap_m = watched->setup->track->length_m;
    press("g");
    click(387, 400); /* the middle of the charts */
    assert_near(shown_distance_m(), lap_m / 2, lap_m / 100);
    assert_non_null(user->game.view->ghost);
    operator_do(user, "click 4 click 4 click 4");
    click(620, 400); /* their right edge, now zoomed in */
    assert_near(shown_distance_m(), lap_m / 2 + lap_m / 2 / (1.3 * 1.3 * 1.3), lap_m / 50);

    press("1");
    click(150, 200); /* the other recording */
    click(500, 150); /* its fastest lap */
    AWAIT(user->game.view != watched);
    assert_int_equal(user->game.view->setup->car_count, 1);
    press("Escape");
    assert_true(user->game.view == watched && !watched->ghost);
    assert_near(shown_s(), left_at_s, 1e-9);
}

static void reset_the_last_car(const Race *race, CarInput *inputs) {
    if (race->tick == 2000)
        inputs[3].buttons |= BUTTON_RESET;
}

TEST(a_replay_is_played_searched_and_analysed) {
    Take take =
        take_race(bot_race_create((BotRaceOptions){.cars = 4, .laps = 2}), reset_the_last_car);
    Path path = take_save(&take, "race.chr");
    take_free(&take);
    record_race(bot_race_create((BotRaceOptions){.car = "hatch"}), "other.chr");
    open_game("replay", path.text);
    assert_int_equal(user->game.view->rig.mode, CAMERA_TV);
    use_the_transport();
    choose_what_to_see();
    analyse();
    close_game();
}

TEST(a_live_race_is_rewound_and_one_key_goes_back) {
    Process *server = process_start(ARGUMENTS(
        "chicane-server", "--bind", "127.0.0.1", "--port", "0", "--json", "--players", "0",
        "--bots", "2", "--laps", "99", "--no-record", "--track", test_track_short_file().text));
    open_game("watch", process_address(server));
    press("space");
    press("Home");
    double start_s = shown_s();
    AWAIT(end_s() > start_s + 2);
    assert_near(shown_s(), race_time_s(recording_first_tick(user->game.view->recording)), 1e-9);
    double edge_s = end_s();
    press("l");
    assert_true(shown_s() > edge_s - 1);
    AWAIT(shown_s() > edge_s + 0.2);
    close_game();
    process_free(server);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_replay_is_played_searched_and_analysed),
        cmocka_unit_test(a_live_race_is_rewound_and_one_key_goes_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
