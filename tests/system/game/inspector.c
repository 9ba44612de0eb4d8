/* The editor over races and replays, and its test drives, worked with real mouse and key events. */
#include <unistd.h>

#include "tests/support/client/operator.h"
#include "tests/support/test.h"
#include "tests/support/tracks.h"

static const char window[] = "480x360";
static const char sample_replay[] = CHICANE_SOURCE_DIR "/replays/lakeside.chr";

static float road_width_m(const Operator *user) {
    return 2 * user->game.race->setup->track->samples[0].sides[SIDE_LEFT].edge_m;
}

TEST(a_solo_race_goes_on_after_a_change_of_looks_and_restarts_after_one_of_physics) {
    Operator *user =
        operator_start(window, ARGUMENTS("race", "--track", test_track_short_file().text));
    operator_await(user, &race_screen);
    const Track *first = user->game.race->setup->track;
    operator_do(user, "key F1 ctrl+a");
    operator_enter(user, "Light");
    operator_assert_selected(user, "Light.1");
    operator_do(user, "key F1");
    assert_true(!workshop_is_showing(&user->game) && user->game.screen == &race_screen);
    assert_ptr_equal(user->game.race->setup->track, first);

    operator_do(user, "key F1");
    operator_search(user, "Short");
    operator_click(user, "##Point");
    operator_type_into(user, "##Width:0", "17");
    operator_do(user, "key F1");
    operator_await(user, &race_screen);
    assert_near(road_width_m(user), 17, 0.1);
    assert_non_null(scene_find(user->game.race->setup->track->scene, "Light.1"));

    operator_do(user, "key F1 ctrl+z F5");
    operator_await(user, &race_screen);
    assert_true(road_width_m(user) < 16 && user->game.race->setup->session == SESSION_TIME_TRIAL);
    operator_do(user, "key F5 ctrl+y");
    assert_ptr_equal(user->game.screen, &editor_screen);
    assert_near(((const TrackSpec *)operator_values(user, "Short"))->width_m, 17, 0);
    operator_do(user, "key ctrl+z ctrl+z");
    assert_false(editor_is_unsaved(operator_editor(user)));
    assert_int_equal(operator_stop(user), 0);
}

TEST(a_bot_goes_round_and_comes_back_with_its_time) {
    Operator *user = operator_start(window, ARGUMENTS("edit", test_track_short_file().text));
    operator_do(user, "key F6");
    operator_await(user, &race_screen);
    user->game.settings.window->frame_limit = 2; /* nobody is watching */
    operator_await(user, &editor_screen);
    assert_contains(operator_editor(user)->notice.text.text, "Lap 1 took 0:");
    assert_int_equal(access(path_data("bests.scene").text, F_OK), -1); /* it is not the player's */
    assert_int_equal(operator_stop(user), 0);
}

TEST(a_network_race_goes_on_under_the_inspector_which_cannot_change_the_car) {
    Process *server = process_start(ARGUMENTS("chicane-server", "--bind", "127.0.0.1", "--port",
                                              "0", "--track", test_track_short_file().text,
                                              "--players", "1", "--no-record", "--json"));
    Operator *user =
        operator_start(window, ARGUMENTS("join", process_address(server), "--autopilot"));
    operator_await(user, &race_screen);
    operator_do(user, "key F1 Next");
    operator_frame(user);
    const CarSpec *car = operator_values(user, "gt");
    float wheelbase_m = car->wheelbase_m;
    operator_type_into(user, "##Wheelbase:0", "2.5");
    assert_contains(operator_editor(user)->notice.text.text, "physics");
    assert_near(car->wheelbase_m, wheelbase_m, 0);
    operator_type_into(user, "##Model:0", "models/hatch.glb");
    operator_frame(user);
    assert_ptr_equal(user->game.view->bodies[0].model,
                     renderer_model(user->game.renderer, "models/hatch.glb", NULL));
    user->game.settings.window->frame_limit = 4;
    for (double from_s = user->game.view->moment.time_s;
         user->game.view->moment.time_s < from_s + 0.5;)
        operator_await(user, &race_screen);
    assert_true(workshop_is_showing(&user->game));
    operator_stop(user);
    process_free(server);
}

/* Of the picture's lower middle, which is road. */
static int road_redness(Operator *user) {
    Image image = {0};
    View *view = user->game.view;
    renderer_begin(user->game.renderer,
                   &(FrameOptions){user->game.settings.graphics, .capture = true});
    view_stage(view, renderer_graphics(user->game.renderer));
    view_draw(view);
    renderer_read(user->game.renderer, &image);
    renderer_end(user->game.renderer);
    Rgba pixel = image.pixels[(image.height - 8) * image.width + image.width / 2];
    image_free(&image);
    return pixel.r - pixel.b;
}

TEST(over_a_replay_looks_change_at_once_and_physics_cannot) {
    Operator *user =
        operator_start(window, ARGUMENTS("replay", sample_replay, "--camera", "bumper"));
    operator_await(user, &watch_screen);
    operator_do(user, "key F1 ctrl+a");
    operator_enter(user, "Landmark");
    assert_contains(operator_editor(user)->notice.text.text, "physics");
    operator_assert_selected(user, "");
    operator_do(user, "key ctrl+a");
    operator_enter(user, "Road");
    assert_true(road_redness(user) < 10);
    operator_type_into(user, "##Color:0", "1 0 0");
    assert_true(road_redness(user) > 30);
    operator_do(user, "key ctrl+z ctrl+z");
    assert_true(road_redness(user) < 10);
    assert_false(editor_is_unsaved(operator_editor(user)));
    assert_int_equal(operator_stop(user), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_solo_race_goes_on_after_a_change_of_looks_and_restarts_after_one_of_physics),
        cmocka_unit_test(a_bot_goes_round_and_comes_back_with_its_time),
        cmocka_unit_test(a_network_race_goes_on_under_the_inspector_which_cannot_change_the_car),
        cmocka_unit_test(over_a_replay_looks_change_at_once_and_physics_cannot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
