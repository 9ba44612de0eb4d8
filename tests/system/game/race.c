/* Races with the real game as driver, spectator and host, with no display. */
#include "client/content/image.h"
#include "tests/support/agreement.h"
#include "tests/support/client/desktop.h"
#include "tests/support/test.h"
#include "tests/support/tracks.h"

/* So slow a picture that a car which depended on it would not get round. */
#define SLOW_AND_SMALL                                                                             \
    "--size", "160x120", "--quality", "low", "--set", "Graphics.LightMap=off", "--set",            \
        "Window.FrameLimit=2"

static void check_witness(Process *witness, Recording *official, const json_t *laps) {
    process_expect(witness, 0);
    json_t *seen = process_events(witness, "lap");
    assert_true(json_equal(seen, laps));
    json_decref(seen);
    Recording *copy = agreement_open(member_text(process_await(witness, "results"), "recording"));
    agreement_check_laps(copy, laps);
    assert_true(agreement_check_frames(official, copy) > 15 * TICK_HZ);
    recording_free(copy);
    process_free(witness);
}

TEST(server_driver_and_spectator_agree_on_a_lap) {
    Process *server = process_start(
        ARGUMENTS("chicane-server", "--bind", "127.0.0.1", "--port", "0", "--json", "--track",
                  test_track_short_file().text, "--laps", "1", "--bots", "2", "--players", "1",
                  "--races", "1", "--record-dir", test_path("server").text));
    const char *address = process_address(server);
    Process *spectator =
        process_start(ARGUMENTS("chicane", "watch", address, SLOW_AND_SMALL, "--json",
                                "--record-dir", test_path("spectator").text));
    process_await(server, "joined");
    Process *driver =
        process_start(ARGUMENTS("chicane", "join", address, SLOW_AND_SMALL, "--json", "--autopilot",
                                "--name", "Ana", "--record-dir", test_path("driver").text));
    process_expect(server, 0);

    json_t *laps = process_events(server, "lap");
    assert_int_equal(json_array_size(laps), 3);
    Recording *official = agreement_open_only(test_path("server").text);
    agreement_check_laps(official, laps);
    agreement_check_verifies(official);
    assert_true(race_setup_find(recording_setup(official), "Ana") >= 0);
    check_witness(driver, official, laps);
    check_witness(spectator, official, laps);
    recording_free(official);
    json_decref(laps);
    process_free(server);
}

static Image screenshot(const char *recording, const char *at) {
    Path path = test_path("shot.png");
    process_free(process_run(0, ARGUMENTS("chicane", "replay", recording, SLOW_AND_SMALL, "--at",
                                          at, "--screenshot", path.text)));
    Image image;
    Error error;
    assert_ok(image_load(path.text, &image, &error), error);
    assert_true(image.width == 160 && image.height == 120);
    return image;
}

static void check_replay(const char *recording) {
    Image shots[] = {screenshot(recording, "1.5"), screenshot(recording, "1.5"),
                     screenshot(recording, "1")};
    size_t size = sizeof(Rgba) * 160 * 120;
    assert_memory_equal(shots[0].pixels, shots[1].pixels, size);
    assert_memory_not_equal(shots[0].pixels, shots[2].pixels, size);
    for (int i = 0; i < COUNT_OF(shots); i++)
        image_free(&shots[i]);

    Process *run = process_run(
        0, ARGUMENTS("chicane", "replay", recording, SLOW_AND_SMALL, "--benchmark", "0.2"));
    json_t *figures = process_json(run);
    assert_true(member_number(figures, "fps") > 0 && member_number(figures, "triangles") > 1000);
    assert_true(member_number(figures, "frame_ms_p99") >= member_number(figures, "frame_ms_p50"));
    assert_true(member_number(figures, "draw_calls") > 0 && member_text(figures, "renderer")[0]);
    json_decref(figures);
    process_free(run);
}

TEST(a_solo_race_ends_by_itself_and_leaves_one_recording_to_replay) {
    Path folder = test_path("solo");
    Process *race =
        process_run(0, ARGUMENTS("chicane", "race", SLOW_AND_SMALL, "--autopilot", "--track",
                                 test_track_short_file().text, "--bots", "1", "--time-limit", "2",
                                 "--car", "hatch", "--json", "--record-dir", folder.text));
    Recording *recording = agreement_open_only(folder.text);
    assert_true(recording_is_complete(recording));
    assert_string_equal(recording_setup(recording)->models[0]->name, "hatch");
    recording_free(recording);
    check_replay(member_text(process_await(race, "results"), "recording"));
    process_free(race);
}

TEST(a_screenshot_tells_of_an_image_that_its_only_frame_could_not_read) {
    test_write("tar.png", "no image");
    Path scene =
        test_write("tarred.scene",
                   "Track { Dressing off  Point 0 0 0 20  Point 160 0 0 20  Point 0 120 0 20 }\n"
                   "Material { Name Road  Standard { Texture tar.png } }\n");
    Process *run = process_run(0, ARGUMENTS("chicane", "edit", scene.text, "--size", "160x120",
                                            "--screenshot", test_path("tarred.png").text));
    assert_non_null(strstr(process_errors(run), "tar.png: not a BMP, TGA, PNG or JPEG image"));
    process_free(run);
}

int main(void) {
    desktop_do_without();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(server_driver_and_spectator_agree_on_a_lap),
        cmocka_unit_test(a_solo_race_ends_by_itself_and_leaves_one_recording_to_replay),
        cmocka_unit_test(a_screenshot_tells_of_an_image_that_its_only_frame_could_not_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
