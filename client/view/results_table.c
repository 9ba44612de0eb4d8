#include "client/view/results_table.h"

#include <stdio.h>

#include "common/base/text.h"

enum { HEADING_HEIGHT = 24, TALLEST_ROW = 40, SHORTEST_ROW = 21 };

/* Each gap dates from that car's last checkpoint, so one may be less than that of a car ahead. */
static Gap running_gap(const Results *results, int index, const Gaps *gaps) {
    int leader = results->standings[0].car;
    Gap gap = gaps_between(gaps, results->standings[index].car, leader, results->time_ms);
    for (int i = index - 1; i > 0 && !results->standings[i].finished && !gap.laps; i--) {
        Gap ahead = gaps_between(gaps, results->standings[i].car, leader, results->time_ms);
        gap.time_ms = ahead.laps ? gap.time_ms : maxi(gap.time_ms, ahead.time_ms);
    }
    return gap;
}

TimeText results_time_text(const RaceSetup *setup, const Results *results, int index,
                           const Gaps *gaps) {
    const Standing *standing = &results->standings[index], *leader = &results->standings[0];
    bool race = setup->session == SESSION_RACE;
    int32_t time_ms = race ? standing->time_ms : standing->best_lap_ms;
    if (race && standing->retired)
        return (TimeText){"Retired"};
    if (race && index > 0 && gaps && !standing->finished)
        return timing_format_gap(running_gap(results, index, gaps));
    if (race && standing->laps < leader->laps)
        return timing_format_gap((Gap){.laps = leader->laps - standing->laps});
    if (time_ms && index > 0)
        return timing_format_delta(time_ms - (race ? leader->time_ms : leader->best_lap_ms));
    return time_ms ? text_time(time_ms) : (TimeText){"–"};
}

typedef struct {
    int columns, rows;
    float pitch;
} Grid;

static Grid grid_for(int count, float height) {
    int most_rows = maxi((int)((height - HEADING_HEIGHT) / SHORTEST_ROW), 1);
    int columns = maxi((count + most_rows - 1) / most_rows, 1);
    int rows = maxi((count + columns - 1) / columns, 1);
    return (Grid){columns, rows, minf((height - HEADING_HEIGHT) / (float)rows, TALLEST_ROW)};
}

float results_table_height(int count, float most) {
    Grid grid = grid_for(count, most);
    return HEADING_HEIGHT + (float)grid.rows * grid.pitch;
}

/* A narrow table has no room for the later cells, which then have no width. */
typedef struct {
    Rect place, colour, name, time, best, car, penalty;
} Cells;

static Cells cells_of(Rect row) {
    Cells cells = {0};
    bool wide = row.width > 640, narrow = row.width < 360;
    cells.place = rect_cut_left(&row, wide ? 44 : 28, 0);
    cells.colour = rect_cut_left(&row, 5, wide ? 14 : 8);
    rect_cut_right(&row, wide ? PADDING : 6, 0);
    cells.time = rect_cut_right(&row, wide ? 100 : 66, GAP);
    if (!narrow)
        cells.best = rect_cut_right(&row, wide ? 100 : 70, GAP);
    if (wide) {
        cells.penalty = rect_cut_right(&row, 76, GAP);
        cells.car = rect_cut_right(&row, 90, PADDING);
    }
    cells.name = row;
    return cells;
}

static void paint_cell(Painter *painter, Rect cell, TextStyle style, Align align,
                       const char *text) {
    if (cell.width > 0)
        paint_text(painter, cell, text_aligned(style, align), text);
}

static void paint_heading(Painter *painter, Rect row) {
    Cells cells = cells_of(row);
    paint_cell(painter, cells.name, STYLE_CAPTION, ALIGN_LEFT, "Driver");
    paint_cell(painter, cells.car, STYLE_CAPTION, ALIGN_LEFT, "Car");
    paint_cell(painter, cells.penalty, STYLE_CAPTION, ALIGN_RIGHT, "Penalty");
    paint_cell(painter, cells.best, STYLE_CAPTION, ALIGN_RIGHT, "Best lap");
    paint_cell(painter, cells.time, STYLE_CAPTION, ALIGN_RIGHT, "Time");
}

typedef struct {
    const RaceSetup *setup;
    const Results *results;
    const Gaps *gaps;
    int own_car;
    int32_t fastest_ms;
} Table;

static void paint_standing(Painter *painter, Rect row, const Table *table, int index) {
    const Standing *standing = &table->results->standings[index];
    const Entrant *entrant = &table->setup->entrants[standing->car];
    bool own = standing->car == table->own_car;
    Cells cells = cells_of(row);
    TextStyle strong = {FACE_BOLD, clampf(roundf(row.height * 0.56f), TEXT_SMALL, 21),
                        own ? COLOUR_INK : COLOUR_TEXT};
    TextStyle quiet = {FACE_BODY, strong.size, own ? COLOUR_INK : COLOUR_MUTED};
    paint_rect(painter, row, own ? COLOUR_ACCENT : COLOUR_RAISED);
    paint_textf(painter, cells.place,
                (TextStyle){FACE_TITLE, strong.size, strong.colour, ALIGN_CENTRE}, "%d",
                standing->position);
    paint_slant(painter, rect_inset(cells.colour, 0, row.height / 5),
                colour_from_rgb(entrant->colour));
    paint_cell(painter, cells.name, strong, ALIGN_LEFT, entrant->name);
    paint_cell(painter, cells.car, quiet, ALIGN_LEFT,
               race_setup_model(table->setup, standing->car)->spec.title);
    paint_cell(painter, cells.time, strong, ALIGN_RIGHT,
               results_time_text(table->setup, table->results, index, table->gaps).text);
    if (standing->penalty_ms)
        paint_cell(painter, cells.penalty, quiet, ALIGN_RIGHT,
                   timing_format_delta(standing->penalty_ms).text);
    if (standing->best_lap_ms == table->fastest_ms)
        quiet = (TextStyle){FACE_BOLD, quiet.size, own ? 0x5a1199ff : COLOUR_BEST};
    paint_cell(painter, cells.best, quiet, ALIGN_RIGHT,
               standing->best_lap_ms ? text_time(standing->best_lap_ms).text : "–");
}

void results_table_paint(Painter *painter, Rect rect, const RaceSetup *setup,
                         const Results *results, const Gaps *gaps, int own_car) {
    Table table = {setup, results, gaps, own_car, INT32_MAX};
    for (int i = 0; i < results->count; i++)
        if (results->standings[i].best_lap_ms)
            table.fastest_ms = mini(table.fastest_ms, results->standings[i].best_lap_ms);
    Grid grid = grid_for(results->count, rect.height);
    float width = (rect.width - (float)(grid.columns - 1) * 8) / (float)grid.columns;
    for (int first = 0; first < results->count; first += grid.rows) {
        Rect column = rect_cut_left(&rect, width, 8);
        paint_heading(painter, rect_cut_top(&column, HEADING_HEIGHT, 0));
        for (int i = first; i < mini(first + grid.rows, results->count); i++)
            paint_standing(painter, rect_cut_top(&column, grid.pitch - 2, 2), &table, i);
    }
}
