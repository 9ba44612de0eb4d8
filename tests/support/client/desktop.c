#include "tests/support/client/desktop.h"

#include <signal.h>
#include <stdlib.h>

#include "common/base/clock.h"
#include "tests/support/test.h"

Process *desktop_open(const char *size) {
    /* With only its abstract socket, which belongs to a namespace, displays never collide. */
    Process *desktop =
        process_start(ARGUMENTS("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-nolisten", "unix",
                                "-noreset", "-screen", "0", path_format("%sx24", size).text));
    /* Its number comes on standard output, perhaps after warnings about numbers that are taken. */
    while (!strchr(process_output(desktop), '\n')) {
        require(process_is_running(desktop));
        clock_sleep_until(clock_now_s() + 0.02);
    }
    setenv("DISPLAY", path_format(":%ld", strtol(process_output(desktop), NULL, 10)).text, 1);
    setenv("SDL_VIDEODRIVER", "x11", 1);
    setenv("ALSOFT_DRIVERS", "null", 1);
    return desktop;
}

void desktop_close(Process *desktop) {
    process_signal(desktop, SIGTERM);
    process_wait(desktop);
    process_free(desktop);
}

bool desktop_shows(const char *screen) {
    Process *search = process_start(
        ARGUMENTS("xdotool", "search", "--name", path_format("^%s - Chicane$", screen).text));
    bool found = process_wait(search) == 0;
    process_free(search);
    return found;
}

void desktop_await(const char *screen) {
    for (double limit_s = clock_now_s() + PROCESS_PATIENCE_S; !desktop_shows(screen);) {
        if (clock_now_s() > limit_s)
            test_fail(__FILE__, __LINE__, "the screen \"%s\" never came", screen);
        clock_sleep_until(clock_now_s() + 0.25);
    }
}

void desktop_do_without(void) {
    setenv("SDL_VIDEODRIVER", "offscreen", 1);
}
