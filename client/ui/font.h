/* Glyphs, drawn by SDL_ttf at the exact pixel size at which they are shown, and kept in one
 * texture. */
#pragma once

#include "client/render/canvas.h"

typedef enum { FACE_BODY, FACE_BOLD, FACE_TITLE, FACE_COUNT } Face;

/* In pixels. `left` and `top` lead from the pen on the baseline to the picture's corner. */
typedef struct {
    int16_t x, y, width, height; /* in the texture */
    int16_t left, top, advance;
} Glyph;

typedef struct Fonts Fonts;

Fonts *fonts_open(Error *error);
/* NULL is allowed. */
void fonts_close(Fonts *fonts);

/* Call between frames, with the pixels to a unit. Starts a larger texture before this one fills. */
void fonts_tidy(Fonts *fonts, float scale);

/* A glyph that finds no room has no picture until the next frame. */
Glyph fonts_glyph(Fonts *fonts, Face face, int pixels, int32_t codepoint);

/* The texture is square. Its first few texels, around (1, 1), are white, for shapes. */
CanvasTexture *fonts_texture(const Fonts *fonts);
int fonts_texture_size(const Fonts *fonts);
