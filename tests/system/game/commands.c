/* The game's command line: the commands that open no window, and what it says to bad input. */
#include <arpa/inet.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "common/base/scalar.h"
#include "tests/support/client/desktop.h"
#include "tests/support/test.h"

static const char sample[] = CHICANE_SOURCE_DIR "/replays/lakeside.chr";

#define REFUSED(status, message, ...) refused(status, message, ARGUMENTS("chicane", __VA_ARGS__))

static void refused(int status, const char *message, const char *const *arguments) {
    Process *process = process_run(status, arguments);
    assert_contains(process_errors(process), message);
    assert_string_equal(process_output(process), "");
    process_free(process);
}

static double checked(const char *name, const char *fact) {
    Process *process = process_run(0, ARGUMENTS("chicane", "check", name, "--json"));
    json_t *facts = process_json(process);
    double value = member_number(facts, fact);
    json_decref(facts);
    process_free(process);
    return value;
}

TEST(check_gives_the_facts_of_each_kind_of_content) {
    Buffer circle = {0};
    for (int i = 0; i < 90; i++)
        buffer_printf(&circle, "%.3f,%.3f,6,6\n", 100 * cosf(i * 4 * DEGREE),
                      100 * sinf(i * 4 * DEGREE));
    assert_near(checked(test_write("circle.csv", buffer_text(&circle)).text, "length_m"), 200 * PI,
                2);
    buffer_free(&circle);
    assert_near(checked("coupe", "top_speed_kmh"), 277, 9);
    Path square = test_write("square.obj", "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n");
    assert_near(checked(square.text, "triangles"), 2, 0);
    assert_true(checked(CHICANE_BINARY_DIR "/share/chicane/textures/asphalt.png", "width") >= 64);
}

TEST(check_refuses_broken_content_with_the_cause) {
    REFUSED(1, "lakeside", "check", "lakside");
    REFUSED(1, "bad.scene:1", "check", test_write("bad.scene", "Track { Widht 3 }").text);
    REFUSED(1, "cannot find gone.obj", "check",
            test_write("lost.scene", "Solid { Model \"gone.obj\" }").text);
    REFUSED(1, "bad.png", "check", test_write("bad.png", "not a picture").text);
}

TEST(properties_lists_content_and_settings) {
    Process *process = process_run(0, ARGUMENTS("chicane", "properties"));
    const char *const names[] = {"Material", "Wheelbase", "LensFlare", "Minimap", "OutGauge"};
    for (int i = 0; i < COUNT_OF(names); i++)
        assert_contains(process_output(process), names[i]);
    process_free(process);
}

TEST(wrong_usage_exits_with_2) {
    REFUSED(2, "did you mean \"replay\"", "repaly");
    REFUSED(2, "HOST[:PORT]", "join");
    REFUSED(2, "--laps", "replay", sample, "--laps", "2");
    REFUSED(2, "1280x720", "race", "--size", "big");
    REFUSED(2, "Shadows", "race", "--set", "Graphics.Shadws=off");
}

TEST(bad_input_exits_with_1_and_names_the_cause) {
    REFUSED(1, "nowhere.csv", "race", "--size", "64x64", "--track", "nowhere.csv");
    REFUSED(1, "words.csv", "race", "--size", "64x64", "--track",
            test_write("words.csv", "a,b\nc,d\n").text);
    REFUSED(1, "not a", "replay",
            test_write("notes.chr", "These are notes, and nothing more.").text);
    REFUSED(1, "did you mean \"Merlin\"", "replay", sample, "--size", "64x64", "--follow",
            "Merlyn");
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    REFUSED(1, "no usable OpenGL", "replay", sample);
    desktop_do_without();
}

TEST(an_address_that_does_not_answer_is_given_up) {
    int silent = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    struct sockaddr_in address = {AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    require(bind(silent, (struct sockaddr *)&address, size) == 0 &&
            getsockname(silent, (struct sockaddr *)&address, &size) == 0);
    Path text = path_format("127.0.0.1:%d", ntohs(address.sin_port));
    REFUSED(1, text.text, "join", text.text, "--size", "64x64", "--set", "Window.FrameLimit=5");
    close(silent);
}

static void assert_says_only(const char *message) {
    Process *game = process_run(0, ARGUMENTS("chicane", "replay", sample, "--size=64x64",
                                             "--quality=low", "--benchmark=0.001"));
    assert_string_equal(process_errors(game), message);
    process_free(game);
}

TEST(a_missing_display_or_sound_card_draws_no_complaint_from_a_library) {
    unsetenv("XDG_RUNTIME_DIR");
    unsetenv("WAYLAND_DISPLAY");
    setenv("SDL_VIDEODRIVER", "wayland,offscreen", 1);
    assert_says_only("");
    Process *desktop = desktop_open("64x64");
    setenv("ALSOFT_DRIVERS", "alsa", 1);
    setenv("ALSA_CONFIG_PATH", test_write("alsa.conf", "").text, 1);
    assert_says_only("chicane: no sound device could be opened, so the game is silent\n");
    desktop_close(desktop);
    desktop_do_without();
}

int main(void) {
    desktop_do_without();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(check_gives_the_facts_of_each_kind_of_content),
        cmocka_unit_test(check_refuses_broken_content_with_the_cause),
        cmocka_unit_test(properties_lists_content_and_settings),
        cmocka_unit_test(wrong_usage_exits_with_2),
        cmocka_unit_test(bad_input_exits_with_1_and_names_the_cause),
        cmocka_unit_test(an_address_that_does_not_answer_is_given_up),
        cmocka_unit_test(a_missing_display_or_sound_card_draws_no_complaint_from_a_library),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
