#include "client/ui/widgets.h"

enum { BAR_WIDTH = 5, LEAST_THUMB = 24, ROWS_TO_A_NOTCH = 2 };

UiList ui_list_begin(Ui *ui, Rect rect, const char *label, int count, float row_height) {
    UiList list = {.rect = rect,
                   .row_height = row_height,
                   .pitch = row_height + (row_height >= 30 ? GAP : 1),
                   .outer_scope = ui->scope,
                   .id = ui_id(ui, label)};
    list.overflow = maxf((float)(count - 1) * list.pitch + row_height - rect.height, 0);
    list.scroll = ui_memory(ui, list.id);
    if (!ui->disabled && rect_contains(rect, ui->mouse.position)) {
        *list.scroll -= ui->mouse.wheel * list.pitch * ROWS_TO_A_NOTCH;
        ui->mouse.wheel = 0;
    }
    *list.scroll = clampf(*list.scroll, 0, list.overflow);

    /* Two more rows at each end, out of sight, give the focus somewhere to move to. */
    list.first = maxi((int)(*list.scroll / list.pitch) - 2, 0);
    list.end = mini((int)((*list.scroll + rect.height) / list.pitch) + 3, count);
    Rect earlier;
    ui_take_focus_rect(ui, &earlier);
    painter_push_clip(ui->painter, rect);
    return list;
}

Rect ui_list_row(Ui *ui, const UiList *list, int index) {
    ui->scope = (int)((list->id + (UiId)index) & INT32_MAX);
    return (Rect){list->rect.x, list->rect.y + (float)index * list->pitch - *list->scroll,
                  list->rect.width - (list->overflow > 0 ? LIST_BAR_ROOM : 0), list->row_height};
}

static void scroll_bar(Ui *ui, const UiList *list) {
    Rect rect = list->rect, groove = rect_cut_right(&rect, LIST_BAR_ROOM, 0);
    float thumb = maxf(rect.height * rect.height / (rect.height + list->overflow), LEAST_THUMB);
    float travel = rect.height - thumb;
    UiResponse response = ui_point(ui, list->id, groove);
    if (response.held)
        *list->scroll =
            list->overflow * clampf((ui->mouse.position.y - rect.y - thumb / 2) / travel, 0, 1);
    Rect bar = rect_cut_right(&groove, BAR_WIDTH, 0);
    paint_rect(ui->painter, bar, COLOUR_RAISED);
    paint_rect(ui->painter,
               (Rect){bar.x, bar.y + travel * *list->scroll / list->overflow, bar.width, thumb},
               response.hovered || response.held ? COLOUR_ACCENT : COLOUR_MUTED);
}

void ui_list_end(Ui *ui, const UiList *list) {
    painter_pop(ui->painter);
    ui->scope = list->outer_scope;
    if (list->overflow > 0)
        scroll_bar(ui, list);
    Rect focus;
    if (ui_take_focus_rect(ui, &focus))
        *list->scroll += minf(focus.y - list->rect.y, 0) +
                         maxf(focus.y + focus.height - list->rect.y - list->rect.height, 0);
}
