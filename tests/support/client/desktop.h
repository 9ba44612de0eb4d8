/* A private X display, and real key events for the game's window on it. */
#pragma once

#include "tests/support/process.h"

/* Starts an Xvfb of this size ("320x240") in the present network namespace, and makes it the
 * display of this process and of those that it starts, with sound going nowhere. */
Process *desktop_open(const char *size);
void desktop_close(Process *desktop);

/* Runs xdotool: desktop_do("key", "Down", "Return"). */
#define desktop_do(...) process_free(process_run(0, ARGUMENTS("xdotool", __VA_ARGS__)))

/* Whether the game's window has the title of this screen; and a wait until it has. */
bool desktop_shows(const char *screen);
void desktop_await(const char *screen);

/* Leaves this process, and those that it starts, with no display. */
void desktop_do_without(void);
