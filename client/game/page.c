#include "client/game/page.h"

enum { WIDEST = 1280, SIDE_MARGIN = 48, TOP_MARGIN = 34, FOOT_HEIGHT = 56, TITLE_SIZE = 44 };

Rect page_area(const Ui *ui) {
    Rect area = painter_area(ui->painter);
    area = rect_centred(area, minf(area.width, WIDEST), area.height);
    return (Rect){area.x + SIDE_MARGIN, TOP_MARGIN, area.width - 2 * SIDE_MARGIN,
                  area.height - TOP_MARGIN - FOOT_HEIGHT - PADDING};
}

void page_shade(Ui *ui, float width) {
    Rect area = painter_area(ui->painter);
    const Colour shade = colour_fade(COLOUR_INK, 0.93f);
    if (width == 0) {
        paint_rect(ui->painter, area, shade);
        return;
    }
    /* Its edge leans, and a yellow stripe runs beside it. */
    float foot = page_area(ui).x + width + 22, lean = 0.4f * SLANT * area.height,
          bottom = area.height;
    paint_polygon(ui->painter,
                  (Vec2[]){{-2, -2}, {foot + lean, -2}, {foot, bottom + 2}, {-2, bottom + 2}}, 4,
                  shade);
    paint_line(ui->painter, (Vec2){foot + lean, -2}, (Vec2){foot, bottom + 2}, 4, COLOUR_ACCENT);
}

static void paint_mark(Painter *painter, Vec2 centre, float size) {
    for (int i = -1; i <= 1; i++)
        paint_chevron(painter, (Vec2){centre.x + (float)i * size * 0.52f, centre.y}, (Vec2){1, 0},
                      size, colour_fade(COLOUR_ACCENT, 0.7f + 0.3f * (float)i));
}

Rect page_begin(Ui *ui, const char *title, float width) {
    page_shade(ui, width);
    Rect room = page_area(ui), head = rect_cut_top(&room, 52, 18);
    paint_mark(ui->painter, rect_centre(rect_cut_left(&head, 42, 12)), 24);
    paint_text(ui->painter, head, (TextStyle){FACE_TITLE, TITLE_SIZE}, title);
    return room;
}

void page_foot(Ui *ui, const char *help, const UiHint *hints, int count) {
    Rect area = painter_area(ui->painter), room = page_area(ui);
    Rect band = rect_cut_bottom(&area, FOOT_HEIGHT - 8, 0);
    paint_rect(ui->painter, band, colour_fade(COLOUR_INK, 0.94f));
    Rect line = {room.x, band.y, room.width, band.height};
    line.width -= ui_hints(ui, line, hints, count);
    if (help)
        paint_text(ui->painter, line, STYLE_NOTE, help);
}

bool page_end(Ui *ui, const char *help) {
    page_foot(ui, help, (UiHint[]){{UI_ACCEPT, "Select"}, {UI_BACK, "Back"}}, 2);
    return ui_take(ui, UI_BACK);
}

float page_logo(Painter *painter, Rect rect, float size) {
    float width =
        paint_text(painter, rect, (TextStyle){FACE_TITLE, size, .plain = true}, "Chicane");
    paint_mark(painter, (Vec2){rect.x + width + 0.6f * size, rect_centre(rect).y}, 0.56f * size);
    return width + 1.1f * size;
}

void page_figure(Painter *painter, Rect rect, const char *caption, const char *format, ...) {
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    paint_text(painter, rect_cut_top(&rect, 18, 0), STYLE_CAPTION, caption);
    paint_text(painter, rect_cut_top(&rect, 28, 0), (TextStyle){FACE_BOLD, 23}, text);
}
