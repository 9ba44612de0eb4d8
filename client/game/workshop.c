#include "client/game/workshop.h"

#include "client/game/launch.h"
#include "client/game/shown.h"
#include "client/ui/widgets.h"
#include "common/base/text.h"

/* A step between screens, at which any race before has been closed and the next can start. */
static void depart(Game *game, void *state) {
    (void)state;
    launch_connect(game, &game->workshop->next_plan);
    game->origin = game->workshop->next_origin;
    if (!game->uplink)
        game_go(game, &editor_screen);
}

static const Screen departure_screen = {"Loading", 0, NEEDS_WORKSHOP, depart};

/* Takes over the track either way; a NULL car is a failure. */
static bool create(Game *game, Document *track, Document *car) {
    if (!car) {
        document_close(track, false);
        return false;
    }
    game->workshop = memory_alloc(1, sizeof(Workshop));
    *game->workshop = (Workshop){editor_create(game->renderer, track, car, game->settings.graphics),
                                 .looks_only = track->looks_only};
    return true;
}

static bool create_from_files(Game *game, const char *track_name, const char *car_name,
                              Error *error) {
    Document *track = document_open(track_name, error);
    return track && create(game, track, document_open(car_name, error));
}

bool workshop_open(Game *game, const char *name_or_file, Error *error) {
    Document *document = document_open(name_or_file, error);
    /* It takes the place of one of these: a new track, and the player's car. */
    if (!document || !create_from_files(game, "", launch_plan(game, PLAN_SOLO).race.car, error)) {
        document_close(document, false);
        return false;
    }
    editor_take(game->workshop->editor, document);
    return true;
}

void workshop_free(Game *game) {
    if (game->workshop)
        editor_free(game->workshop->editor);
    free(game->workshop);
    game->workshop = NULL;
}

void workshop_forget_view(Game *game) {
    Workshop *workshop = game->workshop;
    if (workshop && workshop->looks_only) {
        workshop_free(game);
    } else if (workshop && workshop->knows_race) {
        editor_set_race(workshop->editor, NULL);
        workshop->knows_race = workshop->inspecting = false;
    }
}

bool workshop_is_showing(const Game *game) {
    return game->workshop && (game->workshop->inspecting || game->screen == &editor_screen);
}

void workshop_event(Game *game, const SDL_Event *event) {
    if (event->type != SDL_DROPFILE)
        return;
    if (workshop_is_showing(game))
        editor_drop(game->workshop->editor, event->drop.file);
    SDL_free(event->drop.file);
}

static bool is_solo(const Game *game) {
    return game->uplink && game->uplink->plan.kind == PLAN_SOLO;
}

/* The files of a resumed race, or of a rotation, are not known, so only its looks can be edited. */
static bool create_for_race(Game *game, Error *error) {
    const View *view = game->view;
    const Plan *plan = is_solo(game) ? &game->uplink->plan : NULL;
    if (plan && !(plan->resume && plan->resume[0]) && plan->race.tracks.count == 1)
        return create_from_files(game, plan->race.tracks.items[0], plan->race.car, error);
    Path folder = shown_folder(game);
    const Scene *car = race_setup_model(view->setup, view->followed)->scene;
    Document *track = document_copy_looks(view->setup->track->scene, folder.text, error);
    return track && create(game, track, document_copy_looks(car, folder.text, error));
}

static void open_inspector(Game *game) {
    Error error;
    if (!game->workshop && !create_for_race(game, &error)) {
        game_warn(game, error.text);
        return;
    }
    Workshop *workshop = game->workshop;
    if (!workshop->knows_race)
        editor_set_race(workshop->editor, game->view);
    editor_follow_race(workshop->editor);
    workshop->knows_race = workshop->inspecting = true;
    workshop->home = game->origin;
    workshop->has_paused = is_solo(game) && !uplink_lobby(game->uplink)->paused;
    if (workshop->has_paused)
        child_server_command(game->uplink->server, "pause");
    SDL_ShowCursor(SDL_ENABLE);
    ui_reset(game->ui);
}

/* Starts a race of the editor's track and car, in place of any other. */
static bool start_race(Game *game, Plan plan, const Screen *origin) {
    Error error;
    if (!editor_prepare_race(game->workshop->editor, &plan.race, &error)) {
        messages_alert(&game->messages, error.text);
        return false;
    }
    game->workshop->next_plan = plan;
    game->workshop->next_origin = origin;
    game_go(game, &departure_screen);
    return true;
}

static void close_inspector(Game *game) {
    Workshop *workshop = game->workshop;
    if (editor_changes_race(workshop->editor)) {
        start_race(game, game->uplink->plan, game->origin);
        return;
    }
    workshop->inspecting = false;
    if (workshop->has_paused)
        child_server_command(game->uplink->server, "resume");
    ui_reset(game->ui);
}

static void start_test(Game *game, EditorRequest test) {
    Plan plan = launch_plan(game, PLAN_SOLO);
    plan.race.mode = MODE_TRIAL;
    plan.race.bots = plan.race.qualifying_s = 0;
    plan.race.time_limit_s = 0;
    plan.autopilot = test == REQUEST_BOT;
    if (start_race(game, plan, &editor_screen))
        game->workshop->test = test;
}

/* A bot comes back by itself, with its time. */
static void follow_test(Game *game) {
    Ui *ui = game->ui;
    const RaceEvent *last = NULL;
    if (game->view) {
        game->view->rig.sweep = 0;
        last = timing_of_car(&game->view->timing, game->view->followed, INT32_MAX).last_lap;
    }
    bool returns =
        ui_take_key(ui, SDLK_F5, 0) || ui_take_key(ui, SDLK_F6, 0) || ui_take_key(ui, SDLK_F1, 0);
    if (last)
        editor_tell(game->workshop->editor, "Lap %d took %s%s%s", last->lap.number,
                    text_time(last->lap.time_ms).text, last->lap.fault ? "; void: " : "",
                    last->lap.fault ? lap_fault_reason(last->lap.fault) : "");
    if (returns || (last && game->workshop->test == REQUEST_BOT))
        game_leave(game);
}

/* A race on a network goes on, and its car can still be driven. */
static void follow_race(Game *game) {
    if (!shown_follow_server(game) || game->screen != &race_screen || is_solo(game))
        return;
    CarInput input = actions_car_input(&game->actions);
    input.assists = settings_assists(&game->settings);
    uplink_drive(game->uplink, input);
    link_moment(game->uplink->link, game->now_s, &game->view->moment);
}

void workshop_update(Game *game) {
    bool shows_race = game->screen == &race_screen || game->screen == &watch_screen;
    if (game->workshop && game->workshop->test)
        follow_test(game);
    else if (shows_race && !workshop_is_showing(game) && ui_take_key(game->ui, SDLK_F1, 0))
        open_inspector(game);
    Workshop *workshop = game->workshop;
    if (!workshop || !workshop_is_showing(game))
        return;
    follow_race(game);
    uplink_release(game->uplink); /* building a track is slow */
    workshop->view = editor_update(workshop->editor, game->now_s);
    uplink_hold(game->uplink);
    if (!editor_is_asking(workshop->editor))
        workshop->destination = workshop->home;
    if (!workshop->view) {
        Error error;
        error_format(&error, "the editor's assets are missing from %s", path_assets().text);
        game->origin = workshop->home;
        game_fail(game, &error);
    } else if (!workshop->inspecting) {
        capture_showing(&game->capture, 0);
    }
}

static void paint_way_back(Ui *ui) {
    Rect area = painter_area(ui->painter), line = rect_cut_bottom(&area, 40, 0);
    ui_hints(ui, (Rect){0, line.y, line.width / 2 + 80, line.height},
             &(UiHint){UI_NONE, "Back to the editor", "F5"}, 1);
}

void workshop_paint(Game *game) {
    Workshop *workshop = game->workshop;
    if (!workshop)
        return;
    if (workshop->test && game->screen == &race_screen)
        paint_way_back(game->ui);
    if (!workshop_is_showing(game))
        return;
    EditorRequest request = editor_paint(workshop->editor, game->ui, game->frame_s);
    if (request == REQUEST_RESUME) {
        close_inspector(game);
    } else if (request == REQUEST_LEAVE) {
        game->origin = workshop->destination;
        game_leave(game);
    } else if (request != REQUEST_NONE) {
        start_test(game, request);
    }
}

void workshop_guard(Game *game) {
    Workshop *workshop = game->workshop;
    const Screen *next = game->next_screen;
    bool loses = game->quitting || (next && !(next->needs & (NEEDS_RACE | NEEDS_WORKSHOP)));
    if (!workshop || !loses || !editor_is_unsaved(workshop->editor))
        return;
    /* Asked twice to quit, it does, and the drafts keep the work. */
    if (game->quitting && editor_is_asking(workshop->editor) && !workshop->destination)
        return;
    workshop->destination = game->quitting ? NULL : next;
    game->quitting = false;
    game_go(game, &editor_screen);
    editor_ask_to_leave(workshop->editor);
}

/* From the menus it starts with a new track. */
static void enter(Game *game, void *state) {
    (void)state;
    Error error;
    if (game->workshop) {
        game->workshop->test = REQUEST_NONE;
    } else if (workshop_open(game, "", &error)) {
        game->workshop->home = game->previous_screen;
    } else {
        game->origin = game->previous_screen;
        game_fail(game, &error);
    }
}

const Screen editor_screen = {"Editor", 0, NEEDS_WORKSHOP, enter};
