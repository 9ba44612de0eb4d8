#include "client/game/game.h"

#include "client/game/launch.h"
#include "client/game/shown.h"
#include "common/base/clock.h"

enum { MENU_FRAME_LIMIT = 60, OFF_SCREEN_FRAME_LIMIT = 10 };

void game_go(Game *game, const Screen *screen) {
    game->next_screen = screen;
}

void game_leave(Game *game) {
    game->next_screen = game->origin;
    game->quitting |= !game->origin;
}

void game_fail(Game *game, const Error *error) {
    fprintf(stderr, "chicane: %s\n", error->text);
    if (game->origin)
        messages_alert(&game->messages, error->text);
    else
        game->exit_status = EXIT_FAILURE;
    game_leave(game);
}

void game_warn(Game *game, const char *text) {
    fprintf(stderr, "chicane: %s\n", text);
    if (!game->options->screenshot[0])
        messages_toast(&game->messages, text);
}

void game_save_settings(Game *game) {
    Error error;
    if (!settings_save(&game->settings, &error))
        game_warn(game, error.text);
}

/* Leaves the present screen, and frees all that is not in `needs`. */
static void leave_screen(Game *game, unsigned needs) {
    if (game->screen && game->screen->leave)
        game->screen->leave(game, game->screen_state);
    free(game->screen_state);
    game->screen_state = NULL;
    game_save_settings(game);
    if (!(needs & NEEDS_RACE))
        shown_free(game);
    if (!(needs & NEEDS_UPLINK)) {
        uplink_close(game->uplink);
        game->uplink = NULL;
    }
    if (!(needs & (NEEDS_RACE | NEEDS_WORKSHOP)))
        workshop_free(game);
    if (!(needs & NEEDS_SHOWROOM)) {
        showroom_free(game->showroom);
        game->showroom = NULL;
    }
}

static void change_screen(Game *game) {
    const Screen *screen = game->next_screen;
    game->next_screen = NULL;
    leave_screen(game, screen->needs);
    if (screen->needs & NEEDS_SHOWROOM && !game->showroom)
        game->showroom = showroom_create(game->renderer);
    game->previous_screen = game->screen;
    game->screen = screen;
    game->screen_state = memory_alloc(1, screen->state_size);
    ui_reset(game->ui);
    SDL_SetWindowTitle(display_window(game->display),
                       path_format("%s - Chicane", screen->title).text);
    if (screen->enter)
        screen->enter(game, game->screen_state);
}

static void handle_window_event(Game *game, const SDL_Event *event) {
    WindowSettings *window = game->settings.window;
    if (event->type == SDL_QUIT) {
        game->quitting = true;
    } else if (event->type == SDL_JOYDEVICEREMOVED) {
        messages_toast(&game->messages, "A controller has been unplugged");
    } else if (event->type == SDL_KEYDOWN && !event->key.repeat) {
        window->full_screen ^= event->key.keysym.sym == SDLK_F11;
        game->settings.graphics->frame_rate ^= event->key.keysym.sym == SDLK_F3;
    } else if (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_RESIZED &&
               !window->full_screen) {
        window->width = clampi(event->window.data1, 64, LIMIT_IMAGE_PIXELS);
        window->height = clampi(event->window.data2, 64, LIMIT_IMAGE_PIXELS);
    }
}

static void take_events(Game *game) {
    SDL_Window *window = display_window(game->display);
    int pixels, points, ignored;
    display_size(game->display, &pixels, &ignored);
    SDL_GetWindowSize(window, &points, NULL);
    devices_begin_frame(&game->devices);
    for (SDL_Event event; SDL_PollEvent(&event);) {
        workshop_event(game, &event);
        bool kept = game->screen->event && !workshop_is_showing(game) &&
                    game->screen->event(game, game->screen_state, &event);
        devices_handle(&game->devices, &event);
        if (kept)
            continue;
        handle_window_event(game, &event);
        ui_handle(game->ui, &event, (float)pixels / (float)points);
    }
    /* Keys that are being typed with work nothing else. */
    Devices devices = game->devices;
    if (game->ui->editor.id)
        memset(devices.keys, 0, sizeof devices.keys);
    actions_update(&game->actions, game->settings.controls, &devices);

    bool *full_screen = &game->settings.window->full_screen;
    if (*full_screen != ((SDL_GetWindowFlags(window) & SDL_WINDOW_FULLSCREEN) != 0) &&
        SDL_SetWindowFullscreen(window, *full_screen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0) != 0)
        *full_screen = !*full_screen;
}

static void take_warnings(Game *game) {
    Error message;
    while (renderer_take_message(game->renderer, &message))
        game_warn(game, message.text);
    const char *warning = uplink_take_warning(game->uplink);
    if (warning)
        game_warn(game, warning);
}

static void update(Game *game) {
    int width, height;
    double now_s = clock_now_s();
    game->frame_s =
        film_frame_s(game->film) > 0 ? film_frame_s(game->film) : (float)(now_s - game->now_s);
    game->now_s = now_s;
    display_size(game->display, &width, &height);
    ui_begin(game->ui, width, height, now_s);
    game->ui->disabled = messages_are_blocking(&game->messages);
    workshop_update(game);
    if (game->screen->update && !workshop_is_showing(game))
        game->screen->update(game, game->screen_state);
    Error error;
    if (game->showroom && !showroom_update(game->showroom, &game->settings, now_s, &error))
        game_warn(game, error.text);
}

static void play_sound(Game *game, bool filming) {
    Speakers *speakers = &game->speakers;
    audio_set_volumes(speakers->audio, *game->settings.volumes);
    if (game->showroom || game->screen == &results_screen) {
        speakers_drop_view(speakers);
        jukebox_play_music(&speakers->jukebox, speakers->audio);
    } else if (workshop_is_showing(game)) {
        speakers_drop_view(speakers);
        jukebox_stop(&speakers->jukebox, speakers->audio);
    } else if (game->view) {
        jukebox_stop(&speakers->jukebox, speakers->audio);
        speakers_play_view(speakers, game->view, game->frame_s);
    }
    jukebox_update(&speakers->jukebox, speakers->audio);
    if (filming)
        film_listen(game->film, game->view, *game->settings.volumes, game->frame_s);
}

static void stage_view(Game *game, View *view, bool filming) {
    int samples = filming ? film_expose(game->film, view, game->settings.graphics) : 0;
    view_stage(view, renderer_graphics(game->renderer));
    view->viewpoint.sample = samples;
    view->viewpoint.samples = samples + 1;
}

static void draw(Game *game) {
    bool editing = workshop_is_showing(game);
    View *view = editing          ? game->workshop->view
                 : game->showroom ? showroom_view(game->showroom)
                                  : game->view;
    Graphics graphics = *game->settings.graphics;
    graphics.vsync &= game->options->benchmark_s == 0 && film_frame_s(game->film) == 0;
    bool filming = game->film && game->view && game->capture.started && !editing;
    if (editing)
        editor_clear_the_air(game->workshop->editor, &graphics);
    bool shooting = capture_is_shooting(&game->capture);
    FrameOptions frame = {&graphics, view && !shooting && !editing ? view_elapsed_s(view) : 0,
                          .capture = shooting, .settled = shooting};
    if (filming)
        film_prepare(game->film, &frame);
    renderer_begin(game->renderer, &frame);
    if (view)
        stage_view(game, view, filming);
    play_sound(game, filming);
    if (game->showroom)
        showroom_aim(game->showroom);
    if (game->screen->paint && !editing)
        game->screen->paint(game, game->screen_state);
    workshop_paint(game);
    messages_paint(&game->messages, game->ui);
    if (graphics.frame_rate)
        capture_paint_frame_rate(&game->capture, game->ui->painter, game->renderer);
    ui_end(game->ui);

    uplink_release(game->uplink);
    if (view)
        view_draw(view);
    else if (game->screen->draw)
        game->screen->draw(game, game->screen_state);
    else
        canvas_clear(game->renderer, colour_to_rgba(COLOUR_INK));
    painter_flush(game->ui->painter, game->renderer);
    Error error;
    if ((filming && !film_take(game->film, game->renderer, &error)) ||
        !capture_end_frame(&game->capture, game->renderer, &error)) {
        game->origin = NULL;
        game_fail(game, &error);
    }
    game->quitting |= game->capture.done || (filming && film_is_full(game->film));
    uplink_hold(game->uplink);
}

static void wait_for_next_frame(Game *game) {
    int limit = game->settings.window->frame_limit;
    if (!game->view || game->screen == &results_screen)
        limit = mini(limit, MENU_FRAME_LIMIT);
    if (game->view && display_is_off_screen(game->display) && !game->options->screenshot[0] &&
        !game->film)
        limit = mini(limit, OFF_SCREEN_FRAME_LIMIT);
    if (game->next_screen || game->quitting || film_frame_s(game->film) > 0 ||
        (game->view && game->options->benchmark_s > 0))
        return;
    uplink_release(game->uplink);
    clock_sleep_until(game->now_s + 1.0 / limit);
    uplink_hold(game->uplink);
}

bool game_frame(Game *game) {
    while (game->next_screen && !game->quitting)
        change_screen(game);
    if (game->quitting)
        return false;
    take_events(game);
    update(game);
    if (game->next_screen || game->quitting) {
        ui_end(game->ui);
    } else {
        draw(game);
        wait_for_next_frame(game);
    }
    take_warnings(game);
    workshop_guard(game);
    return !game->quitting;
}

/* The server starts, and the link fetches the race from it, while the window opens. */
static bool open_window(Game *game, Error *error) {
    const WindowSettings *window = game->settings.window;
    uplink_release(game->uplink);
    game->display = display_open(
        &(DisplayOptions){"Chicane", window->width, window->height, window->full_screen,
                          .hidden = game->options->verb == VERB_REPLAY &&
                                    (game->options->screenshot[0] || game->options->video[0])},
        error);
    game->renderer = game->display ? renderer_create(game->display, error) : NULL;
    game->ui = game->renderer ? ui_create(error) : NULL;
    if (game->ui && SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) != 0)
        game_warn(game, SDL_GetError());
    uplink_hold(game->uplink);
    return game->ui != NULL;
}

static bool open_outputs(Game *game, Error *error) {
    const Options *options = game->options;
    if (options->video[0]) {
        int width, height;
        display_size(game->display, &width, &height);
        game->film = film_open(options, *game->settings.video, width, height, error);
    }
    if (!display_is_off_screen(game->display) && !options->screenshot[0] &&
        film_frame_s(game->film) == 0) {
        game->speakers.audio = audio_open();
        if (!game->speakers.audio)
            fputs("chicane: no sound device could be opened, so the game is silent\n", stderr);
    }
    return game->film || !options->video[0];
}

bool game_open(Game *game, const Options *options) {
    *game = (Game){options, .now_s = clock_now_s(), .capture = capture_create(options)};
    Error error;
    if (!launch_settings(game)) {
        game->exit_status = EXIT_USAGE;
        return false;
    }
    if (launch_command(game, &error) && open_window(game, &error) && open_outputs(game, &error) &&
        launch_screen(game, &error))
        return true;
    game_fail(game, &error);
    return false;
}

int game_close(Game *game) {
    Error error;
    if (game->exit_status == 0 && !capture_finish(&game->capture, game->renderer, &error)) {
        game->origin = NULL;
        game_fail(game, &error);
    }
    leave_screen(game, 0);
    if (!film_close(game->film, game->exit_status == 0, &error)) {
        game->origin = NULL;
        game_fail(game, &error);
    }
    speakers_close(&game->speakers);
    ghost_free(game->ghost);
    capture_free(&game->capture);
    devices_free(&game->devices);
    ui_free(game->ui);
    renderer_free(game->renderer);
    display_close(game->display);
    settings_free(&game->settings);
    return game->exit_status;
}

int game_run(const Options *options) {
    Game game;
    if (game_open(&game, options))
        while (game_frame(&game)) {
        }
    return game_close(&game);
}
