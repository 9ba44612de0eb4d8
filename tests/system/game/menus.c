/* Two friends who type no command line: from launch to a race on the LAN, its results and its
 * replay, by real key presses. Each has a network namespace and a display of their own. */
#include <signal.h>

#include "common/base/clock.h"
#include "tests/support/agreement.h"
#include "tests/support/client/desktop.h"
#include "tests/support/namespace.h"
#include "tests/support/recordings.h"
#include "tests/support/test.h"
#include "tests/support/tracks.h"

typedef struct {
    const char *name;
    int namespace;
    Process *desktop, *game;
    Path display;
} Friend;

static Friend host = {"Ana"}, guest = {"Ben"};

static void turn_to(const Friend *friend) {
    namespace_enter(friend->namespace);
    setenv("DISPLAY", friend->display.text, 1);
}

/* The menus remember a race of two seconds on a small track from the user's content. */
static void launch(Friend *friend) {
    Buffer track = test_read(test_track_short_file().text);
    test_write(path_format("%s/chicane/tracks/short.scene", friend->name).text,
               buffer_text(&track));
    buffer_free(&track);
    test_write(path_format("%s/chicane/settings.scene", friend->name).text,
               "Window { Width 160  Height 120  FrameLimit 8 }\n"
               "Graphics { Quality low  LightMap off }\n"
               "Menus { Race { Track \"short\"  Bots 1  TimeLimit 2 } }\n");
    setenv("XDG_CONFIG_HOME", test_path(friend->name).text, 1);
    setenv("XDG_DATA_HOME", test_path(friend->name).text, 1);
    namespace_enter(friend->namespace);
    friend->desktop = desktop_open("160x120");
    friend->display = path_format("%s", getenv("DISPLAY"));
    friend->game = process_start(ARGUMENTS("chicane"));
}

/* The game is held still for the key, so that the intro cannot end by itself just before it. Keys
 * that follow are lost on an intro that is still playing. */
static void skip_intro(const Friend *friend) {
    for (double limit_s = clock_now_s() + PROCESS_PATIENCE_S;
         !desktop_shows("Intro") && !desktop_shows("Main menu");) {
        require(clock_now_s() < limit_s);
        clock_sleep_until(clock_now_s() + 0.25);
    }
    process_signal(friend->game, SIGSTOP);
    if (desktop_shows("Intro"))
        desktop_do("key", "Return");
    process_signal(friend->game, SIGCONT);
}

static void choose(const char *screen, const char *const *keys) {
    for (; *keys; keys++)
        desktop_do("key", *keys);
    desktop_await(screen);
}

static void enter_name(const Friend *friend) {
    choose("Settings", ARGUMENTS("Up", "Up", "Return"));
    desktop_do("key", "Down", "Return");
    desktop_do("type", friend->name);
    choose("Main menu", ARGUMENTS("Return", "Escape"));
}

/* Until the race is listed, Return only opens the address field, which Up closes again. */
static void join_from_the_list(void) {
    choose("Join", ARGUMENTS("Down", "Down", "Down", "Return"));
    for (double limit_s = clock_now_s() + PROCESS_PATIENCE_S; desktop_shows("Join");) {
        require(clock_now_s() < limit_s);
        desktop_do("key", "Return", "Up", "sleep", "0.5");
    }
    desktop_await("Lobby");
}

static void quit(Friend *friend) {
    turn_to(friend);
    process_signal(friend->game, SIGTERM);
    process_expect(friend->game, 0);
    process_free(friend->game);
    desktop_close(friend->desktop);
}

static void check_recordings(void) {
    Recording *hosted = agreement_open_only(test_path("Ana/chicane/recordings").text);
    Recording *joined = agreement_open_only(test_path("Ben/chicane/recordings").text);
    const RaceSetup *setup = recording_setup(hosted);
    assert_int_equal(setup->car_count, 3);
    assert_true(recording_is_complete(hosted) && recording_is_complete(joined));
    assert_true(agreement_check_frames(hosted, joined) > 0);

    /* Only the host held the throttle down. */
    int driver = race_setup_find(setup, host.name), idler = -1;
    require(driver >= 0);
    for (int car = 0; car < setup->car_count; car++)
        idler = car != driver && !setup->entrants[car].is_bot ? car : idler;
    const Frame *last = recording_frame(hosted, recording_last_tick(hosted));
    assert_true(vec3_distance(frame_position(last, driver), setup->track->grid[driver].position) >
                3);
    assert_int_equal(frame_input(last, idler).throttle, 0);
    recording_free(hosted);
    recording_free(joined);
}

TEST(friends_host_join_race_and_see_the_replay) {
    launch(&host);
    skip_intro(&host);
    enter_name(&host);
    choose("Host", ARGUMENTS("Down", "Down", "Down", "Down", "Return"));
    choose("Lobby", ARGUMENTS("Return"));
    launch(&guest);
    skip_intro(&guest);
    join_from_the_list();

    turn_to(&host);
    choose("Race", ARGUMENTS("Right", "Return"));
    desktop_do("keydown", "Up", "key", "Return");
    desktop_await("Results");
    desktop_do("keyup", "Up");
    choose("Watching", ARGUMENTS("Right", "Return"));
    choose("Results", ARGUMENTS("Escape"));
    turn_to(&guest);
    desktop_await("Results");
    quit(&guest);
    quit(&host);

    check_recordings();
    Buffer settings = test_read(test_path("Ana/chicane/settings.scene").text);
    assert_contains(buffer_text(&settings), "Nickname \"Ana\"");
    buffer_free(&settings);
}

int main(void) {
    if ((host.namespace = namespace_create()) < 0 || (guest.namespace = namespace_create()) < 0)
        return EXIT_SKIPPED;
    namespace_connect(host.namespace, guest.namespace, 1);
    const struct CMUnitTest tests[] = {cmocka_unit_test(friends_host_join_race_and_see_the_replay)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
