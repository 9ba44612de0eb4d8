#include "client/ui/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

#define CAPITAL_HEIGHT 0.711f /* of the font's size */
#define LINE_SPACING 1.28f
#define LEAST_SHRINK 0.8f
enum { ELLIPSIS = 0x2026, REPLACEMENT = 0xfffd };

/* A face at a size in pixels. */
typedef struct {
    Fonts *fonts;
    Face face;
    int pixels;
} Pen;

static float size_of(TextStyle style) {
    return style.size > 0 ? style.size : TEXT_BODY;
}

static Pen pen_for(Painter *painter, TextStyle style) {
    return (Pen){painter_fonts(painter), style.face,
                 maxi(round_to_int(size_of(style) * painter_scale(painter)), 4)};
}

static Glyph next_glyph(Pen pen, const char **text) {
    utf8proc_int32_t codepoint;
    utf8proc_ssize_t length = utf8proc_iterate((const uint8_t *)*text, -1, &codepoint);
    *text += length > 0 ? length : 1;
    if (length <= 0)
        codepoint = REPLACEMENT;
    return fonts_glyph(pen.fonts, pen.face, pen.pixels,
                       pen.face == FACE_TITLE ? utf8proc_toupper(codepoint) : codepoint);
}

static int measure(Pen pen, const char *text, const char *end) {
    int width = 0;
    while (text < end)
        width += next_glyph(pen, &text).advance;
    return width;
}

/* Where the characters that fit in `room` pixels end. */
static const char *fit(Pen pen, const char *text, int room) {
    for (const char *next = text; *text; text = next) {
        room -= next_glyph(pen, &next).advance;
        if (room < 0)
            break;
    }
    return text;
}

static int paint_glyphs(Painter *painter, Pen pen, const char *text, const char *end, int x, int y,
                        Colour colour) {
    while (text < end) {
        Glyph glyph = next_glyph(pen, &text);
        if (glyph.width)
            paint_glyph(painter, &glyph, x, y, colour);
        x += glyph.advance;
    }
    return x;
}

static float paint_run(Painter *painter, Rect area, TextStyle style, Pen pen, const char *text,
                       const char *end, const char *tail) {
    const char *tail_end = tail + strlen(tail);
    int width = measure(pen, text, end) + measure(pen, tail, tail_end);
    int x = (int)(area.x + (area.width - (float)width) * (float)style.align / 2);
    int y = round_to_int(area.y + (area.height + CAPITAL_HEIGHT * (float)pen.pixels) / 2);
    Colour colour = style.colour ? style.colour : COLOUR_TEXT;
    for (int pass = style.shadow ? 0 : 1; pass < 2; pass++) {
        int drop = pass ? 0 : 1 + pen.pixels / 28;
        Colour ink = pass ? colour : colour_fade(COLOUR_INK, (float)(colour & 0xff) / 360);
        int after = paint_glyphs(painter, pen, text, end, x + drop, y + drop, ink);
        paint_glyphs(painter, pen, tail, tail_end, after, y + drop, ink);
    }
    return (float)width / painter_scale(painter);
}

static float paint_shortened(Painter *painter, Rect area, TextStyle style, Pen pen,
                             const char *text) {
    if (!*fit(pen, text, (int)area.width))
        return paint_run(painter, area, style, pen, text, text + strlen(text), "");
    int room = (int)area.width - fonts_glyph(pen.fonts, pen.face, pen.pixels, ELLIPSIS).advance;
    return paint_run(painter, area, style, pen, text, fit(pen, text, room), "…");
}

float paint_text(Painter *painter, Rect rect, TextStyle style, const char *text) {
    Pen pen = pen_for(painter, style);
    Rect area = painter_to_pixels(painter, rect);
    if (style.plain)
        return paint_run(painter, area, style, pen, text, text + strlen(text), "");
    int least = (int)ceilf((float)pen.pixels * LEAST_SHRINK);
    while (pen.pixels > least && *fit(pen, text, (int)area.width + 1))
        pen.pixels = maxi(pen.pixels - 1 - pen.pixels / 16, least);
    area.width += 1; /* a rectangle made to measure may have been rounded down */
    return paint_shortened(painter, area, style, pen, text);
}

float paint_textf(Painter *painter, Rect rect, TextStyle style, const char *format, ...) {
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return paint_text(painter, rect, style, text);
}

float painter_text_width(Painter *painter, TextStyle style, const char *text) {
    return (float)measure(pen_for(painter, style), text, text + strlen(text)) /
           painter_scale(painter);
}

/* Where the line that starts at `text` ends: after its last whole word, or else its last letter. */
static const char *line_end(Pen pen, const char *text, int room) {
    const char *end = fit(pen, text, room);
    if (end == text)
        next_glyph(pen, &end);
    const char *space = end;
    while (*end && space > text && *space != ' ')
        space--;
    return space > text ? space : end;
}

float paint_paragraph(Painter *painter, Rect rect, TextStyle style, const char *text) {
    Pen pen = pen_for(painter, style);
    float top = rect.y, spacing = size_of(style) * LINE_SPACING;
    while (*text && rect.height > spacing - 0.5f) {
        Rect area = painter_to_pixels(painter, rect_cut_top(&rect, spacing, 0));
        const char *end = line_end(pen, text, (int)area.width);
        if (rect.height > spacing - 0.5f)
            paint_run(painter, area, style, pen, text, end, "");
        else
            paint_shortened(painter, area, style, pen, text);
        text = end + strspn(end, " ");
    }
    return rect.y - top;
}

float painter_paragraph_height(Painter *painter, float width, TextStyle style, const char *text) {
    Pen pen = pen_for(painter, style);
    int room = (int)(width * painter_scale(painter)) - 1, lines = 0;
    for (; *text; lines++) {
        text = line_end(pen, text, room);
        text += strspn(text, " ");
    }
    return (float)lines * size_of(style) * LINE_SPACING;
}
