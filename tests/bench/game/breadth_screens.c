/* Every screen at its usual size and at ten times that. The game runs in this process, so that its
 * frames can be told apart, at low quality in a window of Xvfb. Its times include the drawing, on
 * all of llvmpipe's threads, and the server's are left out. */
#include <unistd.h>

#include "client/editor/state.h"
#include "client/game/game.h"
#include "common/base/clock.h"
#include "tests/support/bench.h"
#include "tests/support/client/desktop.h"
#include "tests/support/growth.h"
#include "tests/support/recordings.h"
#include "tests/support/test.h"
#include "tests/support/workloads.h"

enum { FRAMES = 15, MOST_ARGUMENTS = 24 };

/* One run of the game, and the cost of each thing that is done in it. */
typedef struct {
    Options options;
    Game game;
    Jobs jobs;
    double noted_s; /* the processor's clock at the end of the last job */
} Visit;

static void note(Visit *visit, const char *what) {
    jobs_add(&visit->jobs, what, (Cost){1000 * (clock_cpu_s() - visit->noted_s)});
    visit->noted_s = clock_cpu_s();
}

static void frame(Visit *visit) {
    require(game_frame(&visit->game) && !messages_are_blocking(&visit->game.messages));
}

static void await(Visit *visit, const Screen *screen) {
    do
        frame(visit);
    while (visit->game.screen != screen);
}

static void begin(Visit *visit, const Screen *screen, const char *const *arguments) {
    const char *line[MOST_ARGUMENTS] = {"chicane", "--quality=low", "--size=640x360"};
    int count = 3;
    while (*arguments)
        line[count++] = *arguments++;
    require(options_parse(&visit->options, count, (char **)line) == COMMAND_RUN);
    visit->noted_s = clock_cpu_s();
    require(game_open(&visit->game, &visit->options));
    await(visit, screen);
}

static Jobs end(Visit *visit) {
    require(game_close(&visit->game) == 0);
    arena_free(&visit->options.arena);
    return visit->jobs;
}

/* With the frame that takes the key, and the one that shows what it did. */
static void press(Visit *visit, SDL_Keycode key, Uint16 modifiers) {
    SDL_PushEvent(&(SDL_Event){.key = {SDL_KEYDOWN, .keysym = {.sym = key, .mod = modifiers}}});
    frame(visit);
    frame(visit);
}

static void note_frames(Visit *visit, const char *what) {
    double times_ms[FRAMES];
    for (int i = 0; i < FRAMES; i++) {
        double start_s = clock_cpu_s();
        frame(visit);
        times_ms[i] = 1000 * (clock_cpu_s() - start_s);
    }
    jobs_add(&visit->jobs, what, (Cost){bench_percentile(times_ms, FRAMES, 0.5)});
    visit->noted_s = clock_cpu_s();
}

static void open_page(Visit *visit, const Screen *page, const char *what) {
    game_go(&visit->game, page);
    await(visit, page);
    note(visit, what);
}

static Jobs watch_replay(const Recorded *race) {
    Visit visit = {0};
    begin(&visit, &watch_screen,
          ARGUMENTS("replay", race->path.text, "--camera=chase", "--at",
                    path_format("%.0f", race->duration_s - 20).text));
    note(&visit, "opening it, near its end");
    note_frames(&visit, "a frame");
    press(&visit, SDLK_LEFT, 0);
    note(&visit, "seeking");
    press(&visit, SDLK_g, 0);
    note(&visit, "opening the analysis");
    note_frames(&visit, "a frame of that");
    press(&visit, SDLK_2, 0);
    note(&visit, "opening its list of laps");
    return end(&visit);
}

static void watch_both(const char *title, const Recorded *usual, Recorded large) {
    jobs_compare(title, recorded_car_s(&large) / recorded_car_s(usual), watch_replay(usual),
                 watch_replay(&large));
}

static Jobs race_on_a_wet_night(int bots) {
    Visit visit = {0};
    begin(&visit, &intro_screen,
          ARGUMENTS("--size=1280x720", "--set=Menus.Race.Track=harbour",
                    "--set=Menus.Race.Weather=wet", "--set=Menus.Race.Time=night", "--set",
                    path_format("Menus.Race.Bots=%d", bots).text));
    open_page(&visit, &quick_race_screen, "opening Quick race");
    frame(&visit);
    press(&visit, SDLK_RETURN, 0);
    await(&visit, &race_screen);
    note(&visit, "starting the race");
    press(&visit, SDLK_RETURN, 0);
    while (visit.game.view->moment.time_s < 0.5)
        frame(&visit);
    note_frames(&visit, "a frame from the back of the grid");
    child_server_command(visit.game.uplink->server, "end");
    await(&visit, &results_screen);
    note_frames(&visit, "a frame of the results");
    return end(&visit);
}

/* A solo race of eight that was left so far in, which a server takes up at full speed. */
static Path leave_race(const char *track, int after_s) {
    BotRace *race = bot_race_create((BotRaceOptions){track, .cars = 8, .laps = 100});
    race->setup.entrants[0].is_bot = false;
    FILE *stream;
    Writer *writer = test_writer_open(&race->setup, "left.chr", &stream);
    do
        writer_step(writer, race->race, &race->frame);
    while (race_time_s(race->race->tick) < after_s && bot_race_step(race));
    test_writer_close(writer, stream);
    bot_race_free(race);
    return test_path("left.chr");
}

static void enter_race(Visit *visit, const Screen *screen, const char *const *arguments) {
    begin(visit, screen, arguments);
    while (visit->game.view->moment.time_s <= 0)
        frame(visit);
}

static Jobs join_race(const char *track, int after_s) {
    Process *server = process_start(ARGUMENTS("chicane-server", "--json", "--port=0", "--solo",
                                              "--resume", leave_race(track, after_s).text));
    const char *address = process_address(server);
    Visit visit = {0};
    jobs_add(&visit.jobs, "the server resuming it", (Cost){1000 * process_cpu_s(server)});
    enter_race(&visit, &watch_screen, ARGUMENTS("watch", address));
    note(&visit, "joining as a spectator");
    end(&visit);
    enter_race(&visit, &race_screen, ARGUMENTS("join", address, "--name=Bot 1", "--autopilot"));
    note(&visit, "joining as its driver");
    Jobs jobs = end(&visit);
    process_free(server);
    return jobs;
}

static long long bytes_read(void) {
    Buffer counters = test_read("/proc/self/io");
    long long bytes = strtoll(buffer_text(&counters) + strlen("rchar:"), NULL, 10);
    buffer_free(&counters);
    return bytes;
}

/* A search through recordings goes on from frame to frame, until one reads next to nothing. */
static void await_search(Visit *visit) {
    enum { NOTHING_BYTES = 4096 };
    for (long long before = 0; bytes_read() > before + NOTHING_BYTES; frame(visit))
        before = bytes_read();
}

static Jobs browse_menus(const char *track, const Recorded *race, int recordings) {
    Path folder = path_folder(test_write(path_format("%d/notes.txt", recordings).text, "").text);
    for (int i = 0; i < recordings; i++)
        require(link(race->path.text, path_format("%s/race-%d.chr", folder.text, i).text) == 0);
    Visit visit = {0};
    begin(&visit, &intro_screen,
          ARGUMENTS("--record-dir", folder.text, "--set",
                    path_format("Menus.Race.Track=%s", track).text));
    note(&visit, "starting, to the intro");
    open_page(&visit, &main_menu_screen, "opening the main menu");
    note_frames(&visit, "a frame of that");
    open_page(&visit, &garage_screen, "opening the garage");
    open_page(&visit, &settings_screen, "opening the settings");
    open_page(&visit, &replays_screen, "opening the list of replays");
    note_frames(&visit, "a frame of that");
    game_go(&visit.game, &ghosts_screen); /* its search starts in its first frame */
    await(&visit, &ghosts_screen);
    await_search(&visit);
    note(&visit, "the list of ghosts, to its last lap");
    return end(&visit);
}

static void save(Visit *visit) {
    Editor *editor = visit->game.workshop->editor;
    press(visit, SDLK_s, KMOD_CTRL);
    while (editor_is_asking(editor))
        press(visit, SDLK_RETURN, 0);
    require(!editor_is_unsaved(editor));
    note(visit, "saving");
}

static Jobs edit(Path file) {
    Visit visit = {0};
    begin(&visit, &editor_screen, ARGUMENTS("edit", file.text));
    Editor *editor = visit.game.workshop->editor;
    note(&visit, "opening it");
    note_frames(&visit, "a frame");
    Entity *group = scene_find(editor_scene(editor), "field");
    if (group) {
        editor_select(editor, group, NULL);
    } else {
        editor_set_tool(editor, TOOL_ROAD);
        editor->mark = 1;
    }
    note_frames(&visit, "a frame with a point or a group chosen");
    press(&visit, SDLK_DELETE, 0);
    require(editor_is_unsaved(editor));
    note(&visit, "deleting it");
    save(&visit);
    return end(&visit);
}

int main(void) {
    Process *desktop = desktop_open("1280x720");
    Path short_lap = workload_circuit(2, 400), long_lap = workload_circuit(25, 5000);
    Recorded usual = workload_race(short_lap.text, 6, 3);
    free(watch_replay(&usual).items); /* fills the shader cache */

    jobs_compare("The menus, with 100 and 1,000 recordings", 10,
                 browse_menus(short_lap.text, &usual, 100),
                 browse_menus(short_lap.text, &usual, 1000));
    watch_both("A replay of 3 and of 30 laps", &usual, workload_race(short_lap.text, 6, 30));
    watch_both("A replay of 6 and of 60 cars", &usual, workload_race(short_lap.text, 60, 3));
    watch_both("A replay on 2 and on 25 km", &usual, workload_race(long_lap.text, 6, 3));
    jobs_compare("A wet night at 1280 x 720, with 8 and 64 cars", 8, race_on_a_wet_night(7),
                 race_on_a_wet_night(63));
    jobs_compare("A race 2 and 20 minutes old", 10, join_race(short_lap.text, 120),
                 join_race(short_lap.text, 1200));
    jobs_compare("A race on 2 and on 25 km", 12.5, join_race(short_lap.text, 10),
                 join_race(long_lap.text, 10));
    jobs_compare("The editor, with 400 points on 2 km and 5,000 on 25", 12.5, edit(short_lap),
                 edit(long_lap));
    jobs_compare("The editor, with 20,000 and 200,000 points on 25 km", 10,
                 edit(workload_circuit(25, 20000)), edit(workload_circuit(25, 200000)));
    jobs_compare("The editor, with 9,000 and 90,000 entities", 10, edit(workload_scene(9000)),
                 edit(workload_scene(90000)));
    desktop_close(desktop);
    return 0;
}
