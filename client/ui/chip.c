#include "client/ui/chip.h"

/* An icon is up to two triangles and two bars, placed along x; 0 is none. */
static const struct {
    float way;
    float triangles[2], bars[2];
} icons[] = {
    [ICON_PLAY] = {1, {0.5f}},           [ICON_REVERSE] = {-1, {0.5f}},
    [ICON_PAUSE] = {1, .bars = {-3, 3}}, [ICON_STEP_BACK] = {-1, {3}, {-5}},
    [ICON_STEP_ON] = {1, {3}, {-5}},     [ICON_PREVIOUS] = {-1, {-5, 2}, {8}},
    [ICON_NEXT] = {1, {-5, 2}, {8}},
};

static void paint_icon(Painter *painter, Icon icon, Vec2 centre, Colour colour) {
    float way = icons[icon].way;
    for (int i = 0; i < 2; i++) {
        float x = centre.x + way * icons[icon].triangles[i];
        if (icons[icon].triangles[i] != 0)
            paint_polygon(painter,
                          (Vec2[]){{x - way * 4, centre.y - 6},
                                   {x + way * 5, centre.y},
                                   {x - way * 4, centre.y + 6}},
                          3, colour);
        if (icons[icon].bars[i] != 0)
            paint_rect(painter,
                       (Rect){centre.x + way * icons[icon].bars[i] - 1.5f, centre.y - 6, 3, 12},
                       colour);
    }
}

UiResponse ui_chip(Ui *ui, Rect rect, UiChip chip) {
    UiResponse response = ui_point(ui, ui_id(ui, chip.label), rect);
    Rect shape = rect_inset(rect, 1.5f, 0);
    Colour ink = chip.lit || response.hovered ? COLOUR_INK : COLOUR_TEXT;
    paint_slant(ui->painter, shape,
                response.hovered ? COLOUR_TEXT
                : chip.lit       ? chip.lit
                                 : COLOUR_BUTTON);
    if (chip.icon)
        paint_icon(ui->painter, chip.icon, rect_centre(rect), ink);
    else
        paint_text(ui->painter, rect_inset(shape, 4, 0),
                   (TextStyle){FACE_TITLE, TEXT_SMALL, ink, ALIGN_CENTRE}, chip.label);
    return response;
}

void ui_tooltip(Ui *ui, Vec2 foot, const char *text) {
    const TextStyle style = {FACE_BOLD, 16, COLOUR_INK, ALIGN_CENTRE};
    Rect area = rect_inset(painter_area(ui->painter), PADDING, 0);
    float width = minf(painter_text_width(ui->painter, style, text) + 2 * PADDING, area.width);
    Rect box = {clampf(foot.x - width / 2, area.x, area.x + area.width - width), foot.y - 30, width,
                26};
    paint_slant(ui->painter, box, COLOUR_TEXT);
    paint_text(ui->painter, rect_inset(box, 6, 0), style, text);
}
