#include "client/view/overlay.h"

#include "client/ui/chip.h"
#include "client/view/timeline.h"
#include "client/view/tower.h"
#include "common/base/text.h"

enum {
    MARGIN = 22,
    CARD_WIDTH = 420,
    CARD_HEIGHT = 78,
    SIDE_WIDTH = 236,
    MAP_HEIGHT = 176,
    LINK_HEIGHT = 34,
    GAUGES_HEIGHT = 184,
    ITEM_HEIGHT = 42,
    NEWS_ITEMS = 3,
    NEWS_MS = 6000,
    TALLEST_TOWER = 545,
};

static void paint_figure(Painter *painter, Rect rect, const char *caption, Colour colour,
                         const char *text) {
    paint_text(painter, rect_cut_top(&rect, 15, 0), (TextStyle){FACE_TITLE, 11, COLOUR_MUTED},
               caption);
    paint_text(painter, rect_cut_top(&rect, 19, 0), (TextStyle){FACE_BOLD, 17, colour}, text);
}

static void paint_card_times(Painter *painter, Rect rect, const BoardRow *row, int32_t time_ms) {
    const Standing *standing = &row->standing;
    TimeText running = timeline_clock(maxi(time_ms - row->lap_start_ms, 0) / 1000.0);
    Rect first = rect_cut_left(&rect, 68, 0);
    if (standing->finished || standing->retired)
        paint_figure(painter, first, standing->retired ? "Out" : "Finished", 0, row->gap.text);
    else
        paint_figure(painter, first, row->fault ? "Lap void" : "This lap",
                     row->fault ? COLOUR_BAD : 0, running.text);
    paint_figure(painter, rect_cut_left(&rect, 74, 0), "Last",
                 row->last.merit == MERIT_SLOWER ? 0 : merit_colour(row->last.merit),
                 tower_time_text(row->last.time_ms, false).text);
    paint_figure(painter, rect_cut_left(&rect, 76, 0), "Best",
                 row->best.merit == MERIT_PERSONAL ? 0 : merit_colour(row->best.merit),
                 tower_time_text(row->best.time_ms, false).text);
    float width = rect.width / LAP_SECTORS;
    for (int i = 0; i < LAP_SECTORS; i++) {
        Rect cell = rect_centred(rect_cut_left(&rect, width, 0), width - 3, 22);
        const RatedTime *sector = &row->sectors[i];
        paint_slant(painter, cell, sector->merit ? merit_colour(sector->merit) : COLOUR_RAISED);
        if (sector->merit)
            paint_text(painter, rect_inset(cell, 2, 0),
                       (TextStyle){FACE_BOLD, TEXT_SMALL, COLOUR_INK, ALIGN_CENTRE},
                       tower_time_text(sector->time_ms, true).text);
        else
            paint_textf(painter, cell, (TextStyle){FACE_TITLE, 12, COLOUR_MUTED, ALIGN_CENTRE},
                        "S%d", i + 1);
    }
}

static void paint_card(Painter *painter, Rect rect, const View *view, const Board *board,
                       bool miles) {
    const BoardRow *row = &board->rows[board_find(board, view->followed)];
    const Entrant *entrant = &view->setup->entrants[view->followed];
    Rect top = rect_cut_top(&rect, 38, 1);
    top.x += SLANT * 39;
    paint_slant(painter, top, COLOUR_PANEL);
    paint_slant(painter, rect, COLOUR_PANEL);
    Rect place = rect_cut_left(&top, 48, 0);
    paint_slant(painter, place, COLOUR_ACCENT);
    paint_textf(painter, place, (TextStyle){FACE_TITLE, TEXT_LARGE, COLOUR_INK, ALIGN_CENTRE}, "%d",
                row->standing.position);
    paint_slant(painter, rect_cut_left(&top, 7, 10), colour_from_rgb(entrant->colour));
    rect_cut_right(&top, PADDING, 0);
    float speed_mps = vec3_length(view->moment.cars[view->followed].velocity);
    paint_textf(painter, rect_cut_right(&top, 72, GAP),
                (TextStyle){FACE_BOLD, 17, COLOUR_MUTED, ALIGN_RIGHT}, "%.0f %s",
                speed_mps * (miles ? MPH_PER_MPS : KMH_PER_MPS), miles ? "mph" : "km/h");
    paint_text(painter, top, (TextStyle){FACE_TITLE, 23}, entrant->name);
    paint_card_times(painter, rect_inset(rect, PADDING, 2), row, board->time_ms);
}

static Vec2 paint_dot(Painter *painter, MapFit fit, const View *view, int car, float radius,
                      Colour rim) {
    Vec2 at = map_place(fit, vec3_xy(view->moment.cars[car].position));
    paint_disc(painter, at, radius + 1.6f, rim);
    paint_disc(painter, at, radius, colour_from_rgb(view->setup->entrants[car].colour));
    return at;
}

/* The leaders are painted over the rest, and the followed car over all. */
static void work_map(Ui *ui, Rect rect, Broadcast *broadcast, const Board *board) {
    const View *view = broadcast->view;
    MapFit fit = map_paint(ui->painter, &view->map, rect, 3.5f);
    int pointed = -1;
    float reach = 12;
    painter_push_clip(ui->painter, rect_inset(rect, -MARGIN, -MARGIN));
    for (int i = board->count - 1; i >= 0; i--) {
        const Standing *standing = &board->rows[i].standing;
        if (standing->retired)
            continue;
        Vec2 at = paint_dot(ui->painter, fit, view, standing->car, board->count > 24 ? 3 : 4.2f,
                            COLOUR_INK);
        float apart = vec2_length(vec2_sub(at, ui->mouse.position));
        if (apart < reach) {
            reach = apart;
            pointed = standing->car;
        }
    }
    Vec2 at = map_place(fit, vec3_xy(view->moment.cars[view->followed].position));
    paint_disc(ui->painter, at, 10.5f, COLOUR_INK);
    paint_disc(ui->painter, at, 9, COLOUR_ACCENT);
    paint_textf(ui->painter, (Rect){at.x - 9, at.y - 9, 18, 18},
                (TextStyle){FACE_BOLD, 12, COLOUR_INK, ALIGN_CENTRE}, "%d",
                board_find(board, view->followed) + 1);
    painter_pop(ui->painter);
    if (ui_point(ui, ui_id(ui, "map"), rect).activated && pointed >= 0)
        broadcast_follow(broadcast, pointed);
}

/* Returns whether the mouse is on it. */
static bool work_highlight(Ui *ui, Rect rect, Broadcast *broadcast, int index, bool present) {
    const Highlight *highlight = &broadcast->highlights.list.items[index];
    UiResponse response = ui_point(ui, ui_id(ui, "highlight") + (UiId)index, rect);
    if (response.activated)
        broadcast_visit(broadcast, highlight);
    paint_rect(ui->painter, rect, response.hovered || present ? COLOUR_BUTTON : COLOUR_PANEL);
    paint_rect(ui->painter, rect_cut_left(&rect, 4, 8), highlight_colour(highlight));
    paint_text(ui->painter, rect_cut_left(&rect, 44, GAP),
               (TextStyle){FACE_BOLD, 13, present ? COLOUR_ACCENT : COLOUR_MUTED},
               timeline_clock(highlight->time_ms / 1000.0).text);
    rect_cut_right(&rect, 6, 0);
    const TextStyle style = {FACE_BODY, 14};
    HighlightText words = highlight_describe(highlight, broadcast->view->setup);
    float height =
        minf(painter_paragraph_height(ui->painter, rect.width, style, words.text), rect.height);
    paint_paragraph(ui->painter, rect_centred(rect, rect.width, height), style, words.text);
    return response.hovered;
}

static void work_news(Ui *ui, Rect rect, Broadcast *broadcast, int32_t time_ms) {
    const Highlights *highlights = &broadcast->highlights;
    int end = highlights_first_from(highlights, time_ms + 1);
    int first = maxi(highlights_first_from(highlights, time_ms - NEWS_MS), end - NEWS_ITEMS);
    for (int i = end - 1; i >= first && rect.height >= ITEM_HEIGHT; i--) {
        float age_s = (float)(time_ms - highlights->list.items[i].time_ms) / 1000;
        painter_push_opacity(ui->painter,
                             smoothstepf(NEWS_MS / 1000.0f, NEWS_MS / 1000.0f - 0.5f, age_s));
        work_highlight(ui, rect_cut_top(&rect, ITEM_HEIGHT, GAP), broadcast, i, false);
        painter_pop(ui->painter);
    }
}

/* It keeps the present highlight in sight, except while the mouse is on it. */
static void work_list(Ui *ui, Rect rect, Broadcast *broadcast, int32_t time_ms) {
    int count = broadcast->highlights.list.count;
    int present = highlights_first_from(&broadcast->highlights, time_ms + 1) - 1;
    Rect head = rect_cut_top(&rect, 26, GAP);
    ui_panel(ui, head);
    paint_textf(ui->painter, rect_inset(head, 12, 0), STYLE_CAPTION, "%d highlight%s", count,
                count == 1 ? "" : "s");
    UiList list = ui_list_begin(ui, rect, "highlights", count, ITEM_HEIGHT);
    const Highlight *pointed = NULL;
    for (int i = list.first; i < list.end; i++)
        if (work_highlight(ui, ui_list_row(ui, &list, i), broadcast, i, i == present))
            pointed = &broadcast->highlights.list.items[i];
    ui_list_end(ui, &list);
    if (pointed) /* in full, however long the names */
        ui_tooltip(ui, (Vec2){rect_centre(rect).x, rect.y},
                   highlight_describe(pointed, broadcast->view->setup).text);
    if (!rect_contains(rect, ui->mouse.position) && !ui->mouse.held)
        *list.scroll = (float)(present - 1) * list.pitch;
}

/* What is missing is said along the top, and in the middle while the time is in a hole. */
static void paint_trouble(Painter *painter, Rect area, Broadcast *broadcast) {
    Recording *recording = broadcast->view->recording;
    CoverageText words = coverage_describe(&broadcast->coverage, recording);
    Hole hole;
    if (coverage_find_hole(recording, broadcast->view->moment.time_s, &hole)) {
        Rect band = rect_centred(area, CARD_WIDTH, 44);
        paint_slant(painter, band, COLOUR_BAD);
        paint_textf(painter, band, (TextStyle){FACE_TITLE, 22, COLOUR_INK, ALIGN_CENTRE},
                    "No frames from %s to %s", timeline_clock(hole.from_s).text,
                    timeline_clock(hole.to_s).text);
    }
    if (!words.text[0])
        return;
    const TextStyle style = {FACE_BOLD, 14, COLOUR_INK, ALIGN_CENTRE};
    Rect line = rect_centred((Rect){area.x, 0, area.width, 19},
                             painter_text_width(painter, style, words.text) + 2 * PADDING, 19);
    paint_slant(painter, line, COLOUR_BAD);
    paint_text(painter, line, style, words.text);
}

void overlay_work(Ui *ui, Broadcast *broadcast, HudOptions hud) {
    View *view = broadcast->view;
    bool gauges = view->rig.mode <= CAMERA_BUMPER && !broadcast->listing_highlights;
    hud.omitted = ~(1u << HUD_NAME_TAGS | 1u << HUD_COUNTDOWN | 1u << HUD_LINK |
                    (unsigned)gauges << HUD_GAUGES);
    hud_paint(ui->painter, view, &hud);

    Board board;
    board_fill(&board, view->recording, &view->timing,
               (int32_t)floor(view->moment.time_s * 1000 + 1e-3));
    Rect area = rect_inset(hud.area, MARGIN, MARGIN), middle = area, tower = area;
    paint_trouble(ui->painter, area, broadcast);
    paint_card(ui->painter,
               rect_centred(rect_cut_bottom(&middle, CARD_HEIGHT, 8), CARD_WIDTH, CARD_HEIGHT),
               view, &board, hud.miles);
    tower.height = broadcast->full_tower ? middle.height : minf(area.height, TALLEST_TOWER);
    tower_work(ui, tower, broadcast, &board);

    Rect side = rect_cut_right(&area, SIDE_WIDTH, 0);
    work_map(ui, rect_cut_top(&side, MAP_HEIGHT, hud.networked ? LINK_HEIGHT : 10), broadcast,
             &board);
    rect_cut_bottom(&side, gauges ? GAUGES_HEIGHT : 0, 0);
    (broadcast->listing_highlights ? work_list : work_news)(ui, side, broadcast, board.time_ms);
}
