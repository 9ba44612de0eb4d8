/* UTF-8 text, painted crisply at any scale and always inside the rectangle that it is given. */
#pragma once

#include "client/ui/painter.h"

typedef enum { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } Align;

typedef struct {
    Face face;     /* FACE_TITLE is set in capitals */
    float size;    /* 0 is TEXT_BODY */
    Colour colour; /* 0 is COLOUR_TEXT */
    Align align;
    bool shadow; /* for text straight over the scene */
    bool plain;  /* never shrunk or shortened, for a caller that clips */
} TextStyle;

#define STYLE_BODY ((TextStyle){FACE_BODY})
#define STYLE_NOTE ((TextStyle){FACE_BODY, 17, COLOUR_MUTED})
#define STYLE_CAPTION ((TextStyle){FACE_TITLE, TEXT_SMALL, COLOUR_MUTED})

static inline TextStyle text_aligned(TextStyle style, Align align) {
    style.align = align;
    return style;
}

/* One line, centred from top to bottom. If it is too wide it shrinks a little, and then ends in an
 * ellipsis. Returns its width. */
float paint_text(Painter *painter, Rect rect, TextStyle style, const char *text);
float paint_textf(Painter *painter, Rect rect, TextStyle style, const char *format, ...)
    PRINTF_LIKE(4);

float painter_text_width(Painter *painter, TextStyle style, const char *text);

/* Lines broken between words, from the top, for as many as fit. Returns their height. */
float paint_paragraph(Painter *painter, Rect rect, TextStyle style, const char *text);
float painter_paragraph_height(Painter *painter, float width, TextStyle style, const char *text);
