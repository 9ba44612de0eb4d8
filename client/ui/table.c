#include "client/ui/table.h"

static void paint_cells(Ui *ui, const UiTable *table, Rect row, const char *const *cells,
                        TextStyle first, TextStyle rest) {
    float width =
        table->list.rect.width - 2 * PADDING - (table->list.overflow > 0 ? LIST_BAR_ROOM : 0);
    row.x += PADDING;
    for (int i = 0; i < table->column_count; i++) {
        const UiColumn *column = &table->columns[i];
        bool last = i == table->column_count - 1;
        Rect cell = rect_cut_left(&row, width * column->share - (last ? 0 : PADDING), PADDING);
        paint_text(ui->painter, cell, text_aligned(i ? rest : first, column->align),
                   cells ? cells[i] : column->title);
    }
}

UiTable ui_table_begin(Ui *ui, Rect rect, const UiColumn *columns, int column_count, int row_count,
                       const char *empty) {
    Rect heading = rect_cut_top(&rect, 26, 0);
    UiTable table = {columns, column_count, {.rect = rect}};
    table.list.overflow = (float)row_count * (ROW_HEIGHT + GAP) - GAP - rect.height;
    paint_cells(ui, &table, heading, NULL, STYLE_CAPTION, STYLE_CAPTION);
    if (row_count == 0) {
        Rect notice = {rect.x, rect.y, rect.width, minf(rect.height, 120)};
        paint_rect(ui->painter, notice, colour_fade(COLOUR_RAISED, 0.5f));
        paint_text(ui->painter, rect_inset(notice, PADDING, 0),
                   (TextStyle){.colour = COLOUR_MUTED, .align = ALIGN_CENTRE}, empty);
    }
    table.list = ui_list_begin(ui, rect, columns[0].title, row_count, ROW_HEIGHT);
    return table;
}

UiResponse ui_table_row(Ui *ui, const UiTable *table, int index, const char *const *cells) {
    Rect rect = ui_list_row(ui, &table->list, index);
    UiRow row = ui_row(ui, rect, "##row");
    paint_cells(ui, table, rect, cells, (TextStyle){FACE_BOLD, .colour = row.ink},
                (TextStyle){FACE_BODY, .colour = row.ink});
    return row.response;
}
