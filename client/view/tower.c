#include "client/view/tower.h"

#include <stdio.h>

#include "client/ui/text.h"
#include "common/base/text.h"

enum {
    HEAD_HEIGHT = 34,
    CAPTION_HEIGHT = 18,
    PITCH = 25,
    BREAK = 5,
    LEADERS = 3,
    GAP_WIDTH = 58,
    LAP_WIDTH = 70,
    SECTOR_WIDTH = 54,
    FULL_WIDTH = TOWER_WIDTH + 60 + GAP_WIDTH + 2 * LAP_WIDTH + LAP_SECTORS * SECTOR_WIDTH,
};

TowerRows tower_rows(int field, int room, int followed, int *scroll) {
    int count = mini(field, room), leaders = mini(LEADERS, count / 3);
    int last_first = field - count + leaders;
    int usual = followed < count - 1 ? leaders : mini(followed - (count - leaders) / 2, last_first);
    int first = clampi(usual + *scroll, leaders, last_first);
    *scroll = first - usual;
    return (TowerRows){leaders, first, count};
}

TimeText tower_time_text(int32_t time_ms, bool sector) {
    TimeText out = {"–"};
    if (time_ms && sector && time_ms < 100000)
        snprintf(out.text, sizeof out.text, "%.3f", time_ms / 1000.0);
    else if (time_ms)
        snprintf(out.text, sizeof out.text, "%s", text_time(time_ms).text);
    return out;
}

typedef struct {
    Rect place, colour, name, pips, interval;
    Rect gap, last, best, sectors[LAP_SECTORS]; /* at full width */
} Cells;

static Cells cells_of(Rect row, bool full) {
    Cells cells = {0};
    cells.place = rect_cut_left(&row, 28, 1);
    cells.colour = rect_inset(rect_cut_left(&row, 4, 7), 0, 5);
    rect_cut_right(&row, 7, 0);
    if (full) {
        for (int i = LAP_SECTORS - 1; i >= 0; i--)
            cells.sectors[i] = rect_cut_right(&row, SECTOR_WIDTH, 0);
        cells.best = rect_cut_right(&row, LAP_WIDTH, 0);
        cells.last = rect_cut_right(&row, LAP_WIDTH, 0);
        cells.gap = rect_cut_right(&row, GAP_WIDTH, 0);
    } else {
        cells.pips = rect_inset(rect_cut_right(&row, 13, 7), 0, 6);
    }
    cells.interval = rect_cut_right(&row, GAP_WIDTH, 2);
    cells.name = row;
    return cells;
}

static void paint_time(Painter *painter, Rect cell, RatedTime time, bool sector) {
    bool plain = !sector && (time.merit == MERIT_SLOWER);
    paint_text(painter, cell,
               (TextStyle){FACE_BODY, TEXT_SMALL, plain ? COLOUR_TEXT : merit_colour(time.merit),
                           ALIGN_RIGHT},
               tower_time_text(time.time_ms, sector).text);
}

static void paint_times(Painter *painter, const Cells *cells, const BoardRow *row) {
    RatedTime best = row->best;
    if (best.merit == MERIT_PERSONAL)
        best.merit = MERIT_SLOWER; /* which it always is, so green would say nothing */
    paint_text(painter, cells->gap, (TextStyle){FACE_BODY, TEXT_SMALL, COLOUR_MUTED, ALIGN_RIGHT},
               row->standing.position > 1 ? row->gap.text : "");
    paint_time(painter, cells->last, row->last, false);
    paint_time(painter, cells->best, best, false);
    for (int i = 0; i < LAP_SECTORS; i++)
        paint_time(painter, cells->sectors[i], row->sectors[i], true);
}

static void work_row(Ui *ui, Rect rect, Broadcast *broadcast, const BoardRow *row) {
    Painter *painter = ui->painter;
    const Standing *standing = &row->standing;
    const Entrant *entrant = &broadcast->view->setup->entrants[standing->car];
    UiResponse response = ui_point(ui, ui_id(ui, "tower") + (UiId)standing->position, rect);
    if (response.activated)
        broadcast_follow(broadcast, standing->car);
    rect.height -= 1;
    bool followed = standing->car == broadcast->view->followed;
    Cells cells = cells_of(rect, broadcast->full_tower);
    paint_rect(painter, rect, followed || response.hovered ? COLOUR_BUTTON : COLOUR_PANEL);
    if (followed || row->best.merit == MERIT_OVERALL)
        paint_rect(painter, rect_inset((Rect){rect.x - 2, rect.y, 28, rect.height}, 1, 0),
                   followed ? COLOUR_ACCENT : colour_fade(COLOUR_BEST, 0.6f));
    Colour ink = standing->retired ? COLOUR_MUTED : COLOUR_TEXT;
    paint_textf(painter, cells.place,
                (TextStyle){FACE_TITLE, 16, followed ? COLOUR_INK : ink, ALIGN_CENTRE}, "%d",
                standing->position);
    paint_slant(painter, cells.colour, colour_from_rgb(entrant->colour));
    paint_text(painter, cells.name, (TextStyle){FACE_BOLD, 16, followed ? COLOUR_ACCENT : ink},
               entrant->name);
    paint_text(
        painter, cells.interval,
        (TextStyle){standing->finished ? FACE_BOLD : FACE_BODY, TEXT_SMALL, ink, ALIGN_RIGHT},
        row->interval.text);
    if (broadcast->full_tower)
        paint_times(painter, &cells, row);
    for (int i = 0; i < LAP_SECTORS && !broadcast->full_tower; i++)
        paint_slant(painter, rect_cut_left(&cells.pips, 3, 2), merit_colour(row->sectors[i].merit));
}

static void paint_captions(Painter *painter, Rect rect) {
    const TextStyle style = {FACE_TITLE, 12, COLOUR_MUTED, ALIGN_RIGHT};
    Cells cells = cells_of(rect, true);
    paint_rect(painter, rect, COLOUR_PANEL);
    paint_text(painter, cells.interval, style, "Interval");
    paint_text(painter, cells.gap, style, "Gap");
    paint_text(painter, cells.last, style, "Last");
    paint_text(painter, cells.best, style, "Best");
    for (int i = 0; i < LAP_SECTORS; i++)
        paint_textf(painter, cells.sectors[i], style, "S%d", i + 1);
}

static void paint_head(Painter *painter, Rect rect, const RaceSetup *setup, const Board *board) {
    const Standing *leader = &board->rows[0].standing;
    const TextStyle style = {FACE_TITLE, 22, COLOUR_INK};
    paint_rect(painter, rect, COLOUR_ACCENT);
    rect = rect_inset(rect, 10, 0);
    int32_t left_ms = setup->time_limit_ms - board->time_ms;
    int seconds =
        maxi(setup->time_limit_ms ? mini(left_ms, setup->time_limit_ms) + 999 : board->time_ms, 0) /
        1000;
    paint_textf(painter, rect_cut_right(&rect, 76, GAP),
                (TextStyle){FACE_BOLD, 18, COLOUR_INK, ALIGN_RIGHT}, "%d:%02d%s", seconds / 60,
                seconds % 60, setup->time_limit_ms ? " left" : "");
    if (setup->session != SESSION_RACE)
        paint_text(painter, rect, style, session_names[setup->session]);
    else if (leader->finished)
        paint_text(painter, rect, style, "Finish");
    else if (setup->laps)
        paint_textf(painter, rect, style, "Lap %d / %d", leader->laps + 1, setup->laps);
    else
        paint_textf(painter, rect, style, "Lap %d", leader->laps + 1);
}

void tower_work(Ui *ui, Rect rect, Broadcast *broadcast, const Board *board) {
    rect.width = broadcast->full_tower ? FULL_WIDTH : TOWER_WIDTH;
    Rect head = rect_cut_top(&rect, HEAD_HEIGHT, 1);
    paint_head(ui->painter, head, broadcast->view->setup, board);
    if (broadcast->full_tower)
        paint_captions(ui->painter, rect_cut_top(&rect, CAPTION_HEIGHT, 1));
    int room = (int)((rect.height - BREAK) / PITCH);
    rect.height = (float)(mini(room, board->count) * PITCH + BREAK);
    if (!ui->disabled && rect_contains(rect, ui->mouse.position)) {
        broadcast->tower_scroll -= 2 * round_to_int(ui->mouse.wheel);
        ui->mouse.wheel = 0;
    }
    TowerRows rows = tower_rows(board->count, room, board_find(board, broadcast->view->followed),
                                &broadcast->tower_scroll);
    for (int i = 0; i < rows.count; i++) {
        if (i == rows.leaders && rows.first > rows.leaders)
            rect_cut_top(&rect, BREAK, 0);
        work_row(ui, rect_cut_top(&rect, PITCH, 0), broadcast,
                 &board->rows[i < rows.leaders ? i : rows.first + i - rows.leaders]);
    }
    if (ui_point(ui, ui_id(ui, "tower"), head).activated)
        broadcast_obey(broadcast, WATCH_TOWER);
}
