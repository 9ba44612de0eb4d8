#include "tests/support/client/operator.h"

#include "common/base/clock.h"
#include "tests/support/client/desktop.h"
#include "tests/support/test.h"

enum { MOST_ARGUMENTS = 48 };

/* Sent after each action. Events keep their order, so when it comes, all before it have. */
static const char end_mark[] = "Pause";

/* SDL has one window's state, so one that a failed test has left must be stopped first. */
static Operator *present;

/* The interface takes one press or release to a frame, but any amount of typing. */
static int watch_event(void *context, SDL_Event *event) {
    Operator *user = context;
    bool is_key = event->type == SDL_KEYDOWN || event->type == SDL_KEYUP;
    if (is_key && event->key.keysym.sym == SDLK_PAUSE) {
        user->caught_up |= event->type == SDL_KEYUP;
        return 0;
    }
    bool typed = event->type == SDL_KEYDOWN && user->typing && event->key.keysym.sym != SDLK_RETURN;
    user->frames_owed += (event->type == SDL_KEYDOWN && !typed) ||
                         event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP;
    return !is_key || !event->key.repeat;
}

void operator_frame(Operator *user) {
    user->running = user->running && game_frame(&user->game);
}

void operator_await(Operator *user, const Screen *screen) {
    double limit_s = clock_now_s() + PROCESS_PATIENCE_S;
    do {
        require(user->running && clock_now_s() < limit_s);
        operator_frame(user);
    } while (user->game.screen != screen || user->game.next_screen);
}

static void send(Operator *user, const char *const *arguments) {
    user->caught_up = false;
    user->frames_owed = 1;
    process_free(process_run(0, arguments));
    for (double limit_s = clock_now_s() + PROCESS_PATIENCE_S; !user->caught_up;) {
        require(clock_now_s() < limit_s);
        clock_sleep_until(clock_now_s() + 0.001);
        SDL_PumpEvents();
    }
    while (user->frames_owed-- > 0)
        operator_frame(user);
}

void operator_do(Operator *user, const char *format, ...) {
    char line[512];
    va_list values;
    va_start(values, format);
    vsnprintf(line, sizeof line, format, values);
    va_end(values);
    const char *arguments[MOST_ARGUMENTS + 3] = {"xdotool"};
    int count = 1;
    for (char *rest = line, *word; count < MOST_ARGUMENTS && (word = strsep(&rest, " "));)
        if (word[0])
            arguments[count++] = word;
    arguments[count++] = "key";
    arguments[count] = end_mark;
    send(user, arguments);
}

void operator_enter(Operator *user, const char *text) {
    require(user->game.ui->editor.id);
    user->typing = true;
    send(user, ARGUMENTS("xdotool", "type", "--delay", "1", "--args", "1", text, "key", "Return",
                         end_mark));
    user->typing = false;
}

Operator *operator_start(const char *size, const char *const *arguments) {
    const char *line[MOST_ARGUMENTS] = {"chicane", "--size", size, "--quality", "low"};
    int count = 5;
    while (*arguments)
        line[count++] = *arguments++;
    if (present)
        operator_stop(present);
    Operator *user = present = memory_alloc(1, sizeof *user);
    user->display = desktop_open(size);
    require(options_parse(&user->options, count, (char **)line) == COMMAND_RUN);
    user->running = game_open(&user->game, &user->options);
    require(user->running);
    SDL_SetEventFilter(watch_event, user);
    operator_frame(user);
    operator_do(user, "mousemove 1 1");
    return user;
}

int operator_stop(Operator *user) {
    SDL_SetEventFilter(NULL, NULL);
    int status = game_close(&user->game);
    arena_free(&user->options.arena);
    desktop_close(user->display);
    free(user);
    present = NULL;
    return status;
}

Editor *operator_editor(const Operator *user) {
    require(workshop_is_showing(&user->game));
    return user->game.workshop->editor;
}

void operator_point(Operator *user, Vec2 spot, const char *then) {
    Vec2 pixel = vec2_scale(spot, painter_scale(user->game.ui->painter));
    operator_do(user, "mousemove %.0f %.0f %s", pixel.x, pixel.y, then);
}

void operator_drag(Operator *user, Vec2 from, Vec2 to) {
    operator_point(user, from, "mousedown 1");
    operator_point(user, vec2_lerp(from, to, 0.5f), "");
    operator_point(user, to, "mouseup 1");
}

Vec2 operator_widget(const Operator *user, const char *label) {
    Rect rect;
    if (!ui_find(user->game.ui, ui_id(user->game.ui, label), &rect))
        test_fail(__FILE__, __LINE__, "there is no widget \"%s\"", label);
    return rect_centre(rect);
}

void operator_click(Operator *user, const char *label) {
    operator_point(user, operator_widget(user, label), "click 1");
}

Vec2 operator_spot(const Operator *user, Vec3 point) {
    const Eye *eye = &operator_editor(user)->eye;
    Vec2 spot;
    require(eye_project(eye, point, &spot) && rect_contains(eye->area, spot));
    return spot;
}

void *operator_values(const Operator *user, const char *name) {
    const Entity *entity = scene_find(editor_scene(operator_editor(user)), name);
    if (!entity)
        test_fail(__FILE__, __LINE__, "there is no entity \"%s\"", name);
    return entity->values;
}

void operator_assert_selected(const Operator *user, const char *name) {
    const Entity *selected = operator_editor(user)->selected;
    assert_string_equal(selected ? selected->name : "", name);
}

void operator_search(Operator *user, const char *name) {
    operator_do(user, "key ctrl+f");
    operator_enter(user, name);
    operator_assert_selected(user, name);
}

void operator_type_into(Operator *user, const char *label, const char *text) {
    operator_click(user, label);
    operator_enter(user, text);
}
