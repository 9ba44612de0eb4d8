#include <stdio.h>

#include "client/view/lap_panels.h"
#include "client/view/tower.h"

enum { HEAD_HEIGHT = 20, CORNER_HEIGHT = 34, LINE_HEIGHT = 24, FIGURE_WIDTH = 62 };

static const TextStyle caption_style = {FACE_TITLE, 12, COLOUR_MUTED, ALIGN_RIGHT};

static TextStyle figure_style(Colour colour) {
    return (TextStyle){FACE_BODY, TEXT_SMALL, colour, ALIGN_RIGHT};
}

static void paint_delta(Painter *painter, Rect cell, int32_t delta_ms) {
    paint_text(painter, cell, (TextStyle){FACE_BOLD, 16, delta_colour(delta_ms), ALIGN_RIGHT},
               timing_format_delta(delta_ms).text);
}

typedef struct {
    Rect name, brake, slowest, throttle, delta;
} CornerCells;

static CornerCells corner_cells(Rect row) {
    CornerCells cells;
    row = rect_inset(row, 8, 0);
    float width = (row.width - 56) / 4;
    cells.delta = rect_cut_right(&row, width, 0);
    cells.throttle = rect_cut_right(&row, width, 0);
    cells.slowest = rect_cut_right(&row, width + 6, 0);
    cells.brake = rect_cut_right(&row, width - 6, 0);
    cells.name = row;
    return cells;
}

static void paint_point(Painter *painter, Rect cell, int lap, const LapPanels *panels, int point) {
    if (point == NO_POINT)
        paint_text(painter, cell, figure_style(lap_colour(lap)), "–");
    else
        paint_textf(painter, cell, figure_style(lap_colour(lap)), "%.0f m",
                    (float)point * panels->track->spacing_m);
}

static void paint_corner(Painter *painter, Rect rect, const LapPanels *panels, int index) {
    const CornerComparison *row = &panels->comparison->corners[index];
    CornerCells cells = corner_cells(rect);
    paint_textf(painter, cells.name, (TextStyle){FACE_TITLE, 17}, "T%d", index + 1);
    paint_text(painter, cells.name, caption_style, row->corner.side == SIDE_LEFT ? "L " : "R ");
    paint_delta(painter, cells.delta, row->delta_ms);
    rect = rect_inset(rect, 0, 1);
    for (int lap = LAP_STUDIED; lap >= LAP_REFERENCE; lap--) {
        const CornerRun *run = &row->runs[lap];
        cells = corner_cells(rect_cut_top(&rect, CORNER_HEIGHT / 2.0f - 1, 0));
        paint_point(painter, cells.brake, lap, panels, run->brake);
        paint_textf(painter, cells.slowest, figure_style(lap_colour(lap)), "%.0f %s",
                    lap_panels_speed(panels, run->slowest_kmh), lap_panels_speed_unit(panels));
        paint_point(painter, cells.throttle, lap, panels, run->throttle);
    }
}

/* Row 0 is the run from the line to the first corner. The list follows the cursor. */
void lap_corners_work(Ui *ui, Rect rect, LapPanels *panels) {
    Painter *painter = ui->painter;
    const Comparison *comparison = panels->comparison;
    Rect head = rect_cut_top(&rect, HEAD_HEIGHT, 0);
    int present = lap_panels_corner(panels) + 1;
    UiList list = ui_list_begin(ui, rect, "corners", comparison->corner_count + 1, CORNER_HEIGHT);
    for (int i = list.first; i < list.end; i++) {
        Rect row = ui_list_row(ui, &list, i);
        head.width = row.width;
        UiResponse response = ui_point(ui, ui_id(ui, "corner"), row);
        if (response.activated && i)
            lap_panels_show_corner(panels, i - 1);
        else if (response.activated)
            panels->window = chart_whole_lap(panels->window.lap_m);
        paint_rect(painter, row, i == present || response.hovered ? COLOUR_BUTTON : COLOUR_PLOT);
        if (i) {
            paint_corner(painter, row, panels, i - 1);
        } else {
            paint_text(painter, rect_inset(row, 8, 0),
                       (TextStyle){FACE_BODY, TEXT_SMALL, COLOUR_MUTED}, "From the line");
            paint_delta(painter, corner_cells(row).delta, comparison->start_delta_ms);
        }
    }
    ui_list_end(ui, &list);
    float *followed = ui_memory(ui, list.id + 1), top = (float)present * list.pitch;
    if (*followed != (float)present)
        *list.scroll = clampf(*list.scroll, top + CORNER_HEIGHT - rect.height, top);
    *followed = (float)present;

    CornerCells cells = corner_cells(head);
    paint_text(painter, cells.brake, caption_style, "Brake");
    paint_text(painter, cells.slowest, caption_style, "Slowest");
    paint_text(painter, cells.throttle, caption_style, "Throttle");
    paint_text(painter, cells.delta, caption_style, "Delta");
}

/* Returns the cell that is left for a delta. */
static Rect paint_pair(Painter *painter, Rect *room, const char *title, const TimeText *texts) {
    Rect row = rect_cut_top(room, LINE_HEIGHT, 1);
    paint_rect(painter, row, COLOUR_PLOT);
    row = rect_inset(row, 8, 0);
    Rect delta = rect_cut_right(&row, FIGURE_WIDTH, 0);
    for (int lap = 0; lap < 2; lap++)
        paint_text(painter, rect_cut_right(&row, FIGURE_WIDTH + 8, 0),
                   figure_style(lap_colour(lap)), texts[lap].text);
    paint_text(painter, row, (TextStyle){FACE_BOLD, TEXT_SMALL}, title);
    return delta;
}

static void paint_times(Painter *painter, Rect *room, const char *title, int32_t reference_ms,
                        int32_t studied_ms, bool sector) {
    Rect cell = paint_pair(
        painter, room, title,
        (TimeText[]){tower_time_text(reference_ms, sector), tower_time_text(studied_ms, sector)});
    if (reference_ms && studied_ms)
        paint_delta(painter, cell, studied_ms - reference_ms);
}

static void paint_caption(Painter *painter, Rect *room, const char *text) {
    paint_text(painter, rect_inset(rect_cut_top(room, HEAD_HEIGHT, 0), 8, 0),
               text_aligned(caption_style, ALIGN_LEFT), text);
}

void lap_sectors_paint(Painter *painter, Rect rect, const LapPanels *panels) {
    static const char *const sectors[LAP_SECTORS] = {"Sector 1", "Sector 2", "Sector 3"};
    const Lap *laps[] = {&panels->comparison->laps[0]->timed.lap,
                         &panels->comparison->laps[1]->timed.lap};
    const LapSummary *const *drivers = panels->drivers;
    paint_caption(painter, &rect, "These laps");
    for (int i = 0; i < LAP_SECTORS; i++)
        paint_times(painter, &rect, sectors[i], laps[0]->sectors_ms[i], laps[1]->sectors_ms[i],
                    true);
    paint_times(painter, &rect, "Lap", laps[0]->time_ms, laps[1]->time_ms, false);
    paint_caption(painter, &rect, "Each driver's valid laps");
    paint_times(painter, &rect, "Best", drivers[0]->best_ms, drivers[1]->best_ms, false);
    paint_times(painter, &rect, "Ideal", drivers[0]->ideal_ms, drivers[1]->ideal_ms, false);
    TimeText spreads[2] = {{"–"}, {"–"}};
    for (int lap = 0; lap < 2; lap++)
        if (drivers[lap]->flying_laps >= 2)
            snprintf(spreads[lap].text, sizeof spreads[lap].text, "±%.3f",
                     drivers[lap]->deviation_ms / 1000);
    paint_pair(painter, &rect, "Consistency", spreads);
}
