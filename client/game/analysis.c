#include "client/game/analysis.h"

#include "client/game/page.h"
#include "client/game/shown.h"
#include "client/telemetry/date.h"
#include "client/ui/chip.h"
#include "common/base/text.h"

enum {
    MARGIN = 10,
    HEAD_HEIGHT = 50,
    FOOT_HEIGHT = 48,
    SPACING = 6,
    DELTA_WIDTH = 170,
    WIDEST = 1900
};

#define ZOOM_PER_PRESS 1.5f
#define CURSOR_STEP 0.01f /* of the stretch in sight */

typedef struct {
    Rect head, picture, charts, map, tables;
} Layout;

static Layout layout_of(Rect area) {
    Layout layout;
    area.height -= FOOT_HEIGHT;
    area = rect_inset(area, maxf(MARGIN, (area.width - WIDEST) / 2), SPACING);
    layout.head = rect_cut_top(&area, HEAD_HEIGHT, SPACING);
    float top = roundf(area.height * 0.37f);
    layout.tables = rect_cut_right(&area, clampf(area.width * 0.3f, 320, 440), SPACING);
    layout.map = rect_cut_top(&layout.tables, top, SPACING);
    layout.picture = rect_cut_top(&area, top, 2);
    layout.charts = area;
    return layout;
}

static void open_picker(Analysis *analysis, Game *game, LapRole role) {
    analysis->picker = lap_picker_open(game, analysis->study, role);
    ui_reset(game->ui);
}

void analysis_open(Analysis *analysis, Game *game) {
    View *view = game->view;
    *analysis = (Analysis){study_create(view->recording, view->followed), .watched = view,
                           .watched_car = view->followed, .watched_rig = view->rig};
    rig_select(&view->rig, CAMERA_CHASE);
    if (!study_has_laps(analysis->study))
        open_picker(analysis, game, LAP_STUDIED);
}

static void replace_view(Analysis *analysis, Game *game, View *view) {
    speakers_drop_view(&game->speakers);
    view->rig = game->view->rig;
    if (game->view != analysis->watched)
        view_free(game->view);
    game->view = view;
}

void analysis_close(Analysis *analysis, Game *game) {
    if (!analysis->study)
        return;
    replace_view(analysis, game, analysis->watched);
    game->view->followed = analysis->watched_car;
    game->view->rig = analysis->watched_rig;
    game->view->ghost = NULL;
    game->view->area = (Rect){0};
    lap_picker_free(analysis->picker);
    study_free(analysis->study);
    *analysis = (Analysis){0};
}

/* The studied lap is shown in its own race, with that race's cars, weather and light. */
static bool show_recording(Analysis *analysis, Game *game, Recording *recording) {
    if (recording == game->view->recording)
        return true;
    View *view = analysis->watched;
    Error error;
    if (recording != view->recording) {
        uplink_release(game->uplink);
        view = view_create(game->renderer, recording_setup(recording), recording, NULL, &error);
        uplink_hold(game->uplink);
    }
    if (view)
        replace_view(analysis, game, view);
    else
        game_warn(game, error.text);
    return view != NULL;
}

static void take_cursor_keys(Ui *ui, LapPanels *panels) {
    ChartWindow *window = &panels->window;
    float step_m =
        ui->press.modifiers & KMOD_SHIFT ? 1 : maxf(CURSOR_STEP * chart_span_m(window), 1);
    int steps = ui_take(ui, UI_RIGHT) - ui_take(ui, UI_LEFT);
    int zoom = ui_take(ui, UI_UP) - ui_take(ui, UI_DOWN);
    int corners = ui_take(ui, UI_NEXT) - ui_take(ui, UI_PREVIOUS);
    panels->cursor_m = clampf(panels->cursor_m + (float)steps * step_m, 0, window->lap_m);
    if (steps || zoom)
        chart_reveal(window, panels->cursor_m);
    if (zoom)
        chart_zoom(window, panels->cursor_m, powf(ZOOM_PER_PRESS, (float)zoom));
    int count = panels->comparison->corner_count, corner = lap_panels_corner(panels) + corners;
    if (corners && count)
        lap_panels_show_corner(panels, corner < 0 ? count - 1 : corner % count);
    if (ui_take_key(ui, SDLK_HOME, 0))
        *window = chart_whole_lap(window->lap_m);
}

static bool take_digit(Ui *ui, SDL_Keycode digit) {
    return ui_take_key(ui, digit, 0) || ui_take_key(ui, digit, KMOD_SHIFT);
}

static void take_keys(Analysis *analysis, Game *game) {
    Ui *ui = game->ui;
    Study *study = analysis->study;
    take_cursor_keys(ui, &study->panels);
    study->playing ^= ui_take_key(ui, SDLK_SPACE, 0) || ui_take(ui, UI_ACCEPT);
    analysis->sectors ^= ui_take_key(ui, SDLK_TAB, 0);
    if (ui_take_key(ui, SDLK_x, 0) || ui_take(ui, UI_ERASE))
        study_swap(study);
    if (take_digit(ui, SDLK_1) || ui_take(ui, UI_MENU))
        open_picker(analysis, game, LAP_STUDIED);
    else if (take_digit(ui, SDLK_2))
        open_picker(analysis, game, LAP_REFERENCE);
    shown_control_camera(game);
}

static void stage(Analysis *analysis, Game *game) {
    Study *study = analysis->study;
    Painter *painter = game->ui->painter;
    View *view = game->view;
    study->panels.miles = game->settings.player->units == UNITS_MPH;
    study_advance(study, analysis->picker ? 0 : game->frame_s);
    recording_moment(view->recording, study_race_time_s(study), &view->moment);
    view->followed = study->comparison.laps[LAP_STUDIED]->timed.lap.car;
    analysis->ghost = study_pose(study, LAP_REFERENCE);
    bool coincides = vec2_length(vec2_sub(study->panels.cars[0], study->panels.cars[1])) < 0.02f;
    view->ghost = coincides ? NULL : &analysis->ghost;
    view->area = analysis->picker
                     ? (Rect){0}
                     : painter_to_pixels(painter, layout_of(painter_area(painter)).picture);
}

void analysis_update(Analysis *analysis, Game *game) {
    Ui *ui = game->ui;
    Study *study = analysis->study;
    if (!analysis->picker) {
        if (!study_has_laps(study) || ui_take(ui, UI_BACK) || ui_take_key(ui, SDLK_g, 0)) {
            analysis_close(analysis, game);
            return;
        }
        take_keys(analysis, game);
    }
    if (!study_has_laps(study))
        return;
    if (show_recording(analysis, game, study->laps[LAP_STUDIED].source->recording))
        stage(analysis, game);
    else
        analysis_close(analysis, game);
}

/* The picture is a letterbox, in which the usual lens would stretch the sides. The chase camera
 * also rises, to see a ghost over the roof. */
static void aim(View *view) {
    Viewpoint *viewpoint = &view->viewpoint;
    if (view->rig.mode <= CAMERA_BUMPER)
        viewpoint->fov_y_deg *= 0.72f;
    if (view->rig.mode == CAMERA_CHASE) {
        viewpoint->eye.z += 1;
        viewpoint->forward = vec3_normalize(vec3_add(viewpoint->forward, (Vec3){0, 0, -0.15f}));
    }
}

/* A ghost alone is easily lost against the road. */
static void mark_ghost(Painter *painter, const View *view) {
    Vec2 at;
    if (!view->ghost || !renderer_project(view->renderer, &view->viewpoint,
                                          vec3_add(view->ghost->position, (Vec3){0, 0, 1.5f}), &at))
        return;
    at = vec2_add(vec2_scale(at, 1 / painter_scale(painter)), (Vec2){0, -7});
    paint_chevron(painter, at, (Vec2){0, 1}, 19, COLOUR_INK);
    paint_chevron(painter, at, (Vec2){0, 1}, 15, lap_colour(LAP_REFERENCE));
}

/* Everything but the picture, which is drawn first. */
static void paint_surround(Ui *ui, Rect picture) {
    Rect area = painter_area(ui->painter);
    Rect sides[4];
    sides[0] = rect_cut_top(&area, picture.y + 1, 0);
    sides[1] = rect_cut_bottom(&area, area.height - picture.height + 2, 0);
    sides[2] = rect_inset(rect_cut_left(&area, picture.x + 1, 0), 0, -2);
    sides[3] = rect_inset(rect_cut_right(&area, area.width - picture.width + 2, 0), 0, -2);
    for (int i = 0; i < COUNT_OF(sides); i++) {
        paint_rect(ui->painter, sides[i], COLOUR_INK);
        ui_cover(ui, sides[i]);
    }
}

static void paint_lap_details(Painter *painter, Rect line, const StudyLap *lap) {
    const Lap *timed = &lap->ghost->trace->timed.lap;
    const Recording *recording = lap->source->recording;
    const RaceSetup *setup = recording_setup(recording);
    if (timed->fault != LAP_VALID) {
        const TextStyle style = {FACE_BOLD, 14, COLOUR_BAD, ALIGN_RIGHT};
        line.width -=
            paint_textf(painter, line, style, "Void: %s", lap_fault_reason(timed->fault)) + 8;
    }
    DateText date = date_of_race(recording_provenance(recording), DATE_IN_WORDS);
    bool elsewhere = lap->source->path.text[0];
    paint_textf(painter, line, (TextStyle){FACE_BODY, 14, COLOUR_MUTED}, "Lap %d  ·  %s%s%s%s",
                timed->number, race_setup_model(setup, timed->car)->spec.title,
                setup->weather == WEATHER_WET ? ", wet" : "", elsewhere ? "  ·  " : "",
                elsewhere ? date.text : "");
}

/* Returns whether it was clicked. */
static bool work_lap_card(Ui *ui, Rect rect, const Study *study, LapRole role) {
    Painter *painter = ui->painter;
    const Trace *trace = study->comparison.laps[role];
    UiResponse response = ui_point(ui, ui_id(ui, "lap") + role, rect);
    paint_rect(painter, rect, response.hovered ? COLOUR_BUTTON : COLOUR_PLOT);
    Rect key = rect_cut_left(&rect, 26, 10);
    paint_rect(painter, key, lap_colour(role));
    paint_text(painter, key, (TextStyle){FACE_TITLE, 20, COLOUR_INK, ALIGN_CENTRE},
               role == LAP_STUDIED ? "1" : "2");
    paint_chevron(painter, rect_centre(rect_cut_right(&rect, 30, 0)), (Vec2){0, 1}, 11,
                  COLOUR_MUTED);
    rect = rect_inset(rect, 0, 3);
    Rect title = rect_cut_top(&rect, 26, 0);
    paint_text(painter, rect_cut_right(&title, 88, GAP),
               (TextStyle){FACE_BOLD, 21, lap_colour(role), ALIGN_RIGHT},
               text_time(trace->timed.lap.time_ms).text);
    paint_text(painter, title, (TextStyle){FACE_TITLE, 21}, trace->driver);
    paint_lap_details(painter, rect, &study->laps[role]);
    return response.activated;
}

static void work_head(Analysis *analysis, Game *game, Rect rect) {
    Ui *ui = game->ui;
    Study *study = analysis->study;
    float width = (rect.width - DELTA_WIDTH) / 2;
    if (work_lap_card(ui, rect_cut_left(&rect, width, 0), study, LAP_STUDIED))
        open_picker(analysis, game, LAP_STUDIED);
    else if (work_lap_card(ui, rect_cut_right(&rect, width, 0), study, LAP_REFERENCE))
        open_picker(analysis, game, LAP_REFERENCE);
    int32_t delta_ms = study->comparison.delta_ms;
    paint_text(ui->painter, rect_cut_top(&rect, 31, 0),
               (TextStyle){FACE_TITLE, 29, delta_colour(delta_ms), ALIGN_CENTRE},
               timing_format_delta(delta_ms).text);
    if (ui_chip(ui, rect_centred(rect, 74, rect.height), (UiChip){"Swap"}).activated)
        ui_press_later(ui, UI_ERASE);
}

static void work_tables(Analysis *analysis, Ui *ui, Rect rect) {
    const TextStyle style = {FACE_BODY, TEXT_SMALL};
    Study *study = analysis->study;
    const char *verdict = buffer_text(&study->verdict);
    float height = painter_paragraph_height(ui->painter, rect.width - 20, style, verdict);
    Rect box = rect_cut_bottom(&rect, height + 12, SPACING);
    paint_rect(ui->painter, box, COLOUR_PLOT);
    paint_paragraph(ui->painter, (Rect){box.x + 10, box.y + 6, box.width - 20, height + 1}, style,
                    verdict);

    Rect tabs = rect_inset(rect_cut_top(&rect, 24, 2), 2, 0);
    for (int i = 0; i < 2; i++)
        if (ui_chip(ui, rect_cut_left(&tabs, tabs.width / (float)(2 - i), 0),
                    (UiChip){i ? "Sectors" : "Corners",
                             .lit = analysis->sectors == i ? COLOUR_ACCENT : 0})
                .activated)
            analysis->sectors = i;
    if (analysis->sectors)
        lap_sectors_paint(ui->painter, rect, &study->panels);
    else
        lap_corners_work(ui, rect, &study->panels);
}

static void work_picture(Ui *ui, Rect rect, Study *study) {
    rect = rect_inset(rect, 10, 8);
    Rect line = rect_cut_bottom(&rect, 26, 0);
    study->playing ^= ui_chip(ui, rect_cut_left(&line, 38, 0),
                              (UiChip){"play", study->playing ? ICON_PAUSE : ICON_PLAY})
                          .activated;
    Rect clock = rect_cut_left(&line, 86, 0);
    paint_slant(ui->painter, clock, COLOUR_PANEL);
    paint_text(ui->painter, clock, (TextStyle){FACE_BOLD, 17, .align = ALIGN_CENTRE},
               text_time((int32_t)lround(study->lap_time_s * 1000)).text);
    ChartWindow *window = &study->panels.window;
    if (chart_span_m(window) < window->lap_m - 1 &&
        ui_chip(ui, rect_cut_right(&line, 104, 0), (UiChip){"Whole lap"}).activated)
        *window = chart_whole_lap(window->lap_m);
}

void analysis_paint(Analysis *analysis, Game *game) {
    Ui *ui = game->ui;
    Study *study = analysis->study;
    if (analysis->picker) {
        if (lap_picker_work(analysis->picker, game))
            return;
        lap_picker_free(analysis->picker);
        analysis->picker = NULL;
        return;
    }
    Rect area = painter_area(ui->painter);
    Layout layout = layout_of(area);
    aim(game->view);
    mark_ghost(ui->painter, game->view);
    paint_surround(ui, layout.picture);
    work_picture(ui, layout.picture, study);
    lap_charts_work(ui, layout.charts, &study->panels);
    lap_map_work(ui, layout.map, &study->panels);
    work_tables(analysis, ui, layout.tables);
    const UiHint hints[] = {{UI_MENU, "Laps", ui->gamepad ? NULL : "1 / 2"},
                            {.meaning = "Cursor", .key = "Left / Right"},
                            {.meaning = "Zoom", .key = ui->gamepad ? "Up / Down" : "Wheel"},
                            {UI_NEXT, "Next corner"},
                            {UI_ACCEPT, study->playing ? "Pause" : "Play"},
                            {UI_BACK, "Back"}};
    page_foot(ui, NULL, hints, COUNT_OF(hints));
    work_head(analysis, game, layout.head);
}
