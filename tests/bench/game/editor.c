/* How quickly the editor answers: dragging a point on Spa, and a scene of 10,000 entities. Frames
 * are whole ones, at 1280 x 720 and low quality. */
#include "common/base/clock.h"
#include "tests/support/bench.h"
#include "tests/support/client/operator.h"
#include "tests/support/test.h"

enum { FRAMES = 60, ENTITIES = 10000, INTERACTIVE_MS = 50 };

static Operator *start(const char *path) {
    Operator *user =
        operator_start("1280x720", ARGUMENTS("edit", path, "--set", "Window.FrameLimit=1000",
                                             "--set", "Graphics.VSync=off"));
    for (int i = 0; i < FRAMES; i++)
        operator_frame(user);
    return user;
}

typedef struct {
    double wall_ms, cpu_ms;
} Cost;

static Cost frame_cost(Operator *user, SDL_Event event) {
    SDL_PushEvent(&event);
    double from_s = clock_now_s(), cpu_s = clock_cpu_s();
    operator_frame(user);
    return (Cost){1000 * (clock_now_s() - from_s), 1000 * (clock_cpu_s() - cpu_s)};
}

static void report(const char *what, const Cost *costs) {
    double times_ms[FRAMES], cpu_ms = 0;
    for (int i = 0; i < FRAMES; i++) {
        times_ms[i] = costs[i].wall_ms;
        cpu_ms += costs[i].cpu_ms / FRAMES;
    }
    bench_target(path_format("%s, 95%% of frames", what).text,
                 bench_percentile(times_ms, FRAMES, 0.95), "ms", AT_MOST, INTERACTIVE_MS);
    bench_figure("  processor time for each, drawing included", cpu_ms, "ms");
}

static void drag_from(Operator *user, Vec3 point, const char *what) {
    Vec2 spot = operator_spot(user, point);
    Cost costs[FRAMES];
    operator_point(user, spot, "mousedown 1");
    for (int i = 0; i < FRAMES; i++)
        costs[i] =
            frame_cost(user, (SDL_Event){.motion = {SDL_MOUSEMOTION, .x = (int)spot.x + 5 + i / 2,
                                                    .y = (int)spot.y + i % 2}});
    report(what, costs);
    Cost release =
        frame_cost(user, (SDL_Event){.button = {SDL_MOUSEBUTTONUP, .button = SDL_BUTTON_LEFT}});
    Cost next = frame_cost(user, (SDL_Event){SDL_USEREVENT});
    require(editor_is_unsaved(operator_editor(user)) &&
            !operator_editor(user)->preview.track_fault.text[0]);
    bench_figure("  from letting go to the new picture", release.wall_ms + next.wall_ms, "ms");
    bench_figure("  processor time for that", release.cpu_ms + next.cpu_ms, "ms");
}

static void drag_on_spa(void) {
    Path path;
    if (!test_shared("circuits/tracks/Spa.csv", &path))
        return;
    Operator *user = start(path.text);
    operator_do(user, "key 4");
    Course course = editor_course(operator_editor(user));
    drag_from(user, course_point(&course, 0).position, "Dragging a point on Spa");
    operator_stop(user);
}

static void work_a_crowd(void) {
    Buffer text = {0};
    buffer_printf(&text, "Solid { Name cone  Model \"models/cone.glb\" }\n");
    for (int i = 1; i < ENTITIES; i++)
        buffer_printf(&text, "Solid : cone { Name cone.%d  Position \"%d %d 0\" }\n", i,
                      i % 100 * 4, i / 100 * 4);
    Operator *user = start(test_write("crowd.scene", buffer_text(&text)).text);
    Cost costs[FRAMES];
    operator_point(user, operator_widget(user, "tree lines"), "");
    for (int i = 0; i < FRAMES; i++)
        costs[i] = frame_cost(user, (SDL_Event){.wheel = {SDL_MOUSEWHEEL, .y = -70}});
    report("Scrolling 10,000 entities", costs);
    operator_do(user, "key ctrl+f");
    for (int i = 0; i < FRAMES; i++)
        costs[i] =
            frame_cost(user, i % 2 ? (SDL_Event){.key = {SDL_KEYDOWN, .keysym.sym = SDLK_BACKSPACE}}
                                   : (SDL_Event){.text = {SDL_TEXTINPUT, .text = "7"}});
    report("Searching them", costs);
    operator_enter(user, "cone.5050");
    drag_from(user, pose_get(operator_editor(user)->selected).position, "Dragging one");
    operator_stop(user);
    buffer_free(&text);
}

int main(void) {
    test_path(""); /* settings and drafts go to the scratch folder */
    drag_on_spa();
    work_a_crowd();
    return 0;
}
