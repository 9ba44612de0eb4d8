/* How much the live heap grows over twenty trips from the menus to a race and back. */
#include <malloc.h>

#include "client/game/game.h"
#include "tests/support/bench.h"
#include "tests/support/client/desktop.h"
#include "tests/support/test.h"

enum { TRIPS = 20 };

static void run_until(Game *game, const Screen *screen) {
    do
        require(game_frame(game) && !messages_are_blocking(&game->messages));
    while (game->screen != screen);
    for (int i = 0; i < 3; i++)
        require(game_frame(game));
}

static void press(SDL_Keycode key) {
    SDL_PushEvent(&(SDL_Event){.key = {SDL_KEYDOWN, .keysym.sym = key}});
}

/* Starts a quick race, skips the sweep, races for a second, and leaves by the race's menu. */
static void take_trip(Game *game) {
    press(SDLK_RETURN);
    run_until(game, &race_screen);
    press(SDLK_RETURN);
    while (game->view->moment.time_s < 1)
        run_until(game, &race_screen);
    press(SDLK_ESCAPE);
    press(SDLK_UP);
    press(SDLK_RETURN);
    run_until(game, &quick_race_screen);
}

/* llvmpipe keeps the last frame's triangles, a megabyte more or less, so that is an empty one. */
static double live_heap_mib(const Game *game) {
    renderer_begin(game->renderer, &(FrameOptions){game->settings.graphics});
    canvas_clear(game->renderer, (Rgba){0});
    renderer_end(game->renderer);
    struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd) / (1 << 20);
}

int main(void) {
    test_path("");
    /* With threads, llvmpipe holds on to a varying number of old frames, megabytes each. */
    setenv("LP_NUM_THREADS", "0", 1);
    Process *desktop = desktop_open("320x240");
    Options options;
    Game game;
    char *arguments[] = {"chicane", "--size=320x240", "--quality=low",
                         "--set=Window.FrameLimit=10"};
    require(options_parse(&options, COUNT_OF(arguments), arguments) == COMMAND_RUN);
    require(game_open(&game, &options));
    game_go(&game, &quick_race_screen);
    run_until(&game, &quick_race_screen);
    take_trip(&game);
    double first_mib = live_heap_mib(&game);
    for (int trip = 1; trip < TRIPS; trip++)
        take_trip(&game);
    bench_target("Heap growth over 20 trips from menu to race, after the first",
                 live_heap_mib(&game) - first_mib, "MiB", AT_MOST, 1);
    int status = game_close(&game);
    arena_free(&options.arena);
    desktop_close(desktop);
    return status;
}
