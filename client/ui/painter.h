/* Smooth-edged flat shapes, collected over a frame and drawn on top of it in one go. They are given
 * in units that scale with the window, which is always at least 960 by 720 of them. */
#pragma once

#include "client/ui/font.h"
#include "client/ui/layout.h"
#include "client/ui/theme.h"

typedef struct Painter Painter;

/* Needs a renderer to exist. Fails if the fonts are not installed. */
Painter *painter_create(Error *error);
/* NULL is allowed. */
void painter_free(Painter *painter);

/* Starts a frame of this many pixels. */
void painter_begin(Painter *painter, int width, int height);
/* Draws what has been painted since. */
void painter_flush(Painter *painter, Renderer *renderer);

/* The whole frame, in units. */
Rect painter_area(const Painter *painter);
/* Pixels to a unit, with any zoom. */
float painter_scale(const Painter *painter);
/* Where a rectangle is in the frame's pixels. */
Rect painter_to_pixels(const Painter *painter, Rect rect);
Fonts *painter_fonts(const Painter *painter);

/* Each of these holds until its painter_pop. They nest. */
void painter_push_clip(Painter *painter, Rect clip);
void painter_push_opacity(Painter *painter, float opacity);
/* Puts the origin at `origin`, and makes units `zoom` times as large. */
void painter_push_origin(Painter *painter, Vec2 origin, float zoom);
void painter_pop(Painter *painter);
/* What can be seen. */
Rect painter_clip(const Painter *painter);

void paint_rect(Painter *painter, Rect rect, Colour colour);
void paint_outline(Painter *painter, Rect rect, float width, Colour colour);
/* From left to right, or from top to bottom. */
void paint_gradient(Painter *painter, Rect rect, bool vertical, Colour from, Colour to);
/* A parallelogram that leans like italics, with the rectangle's area. */
void paint_slant(Painter *painter, Rect rect, Colour colour);
/* Any convex shape of up to 64 corners. */
void paint_polygon(Painter *painter, const Vec2 *points, int count, Colour colour);
void paint_disc(Painter *painter, Vec2 centre, float radius, Colour colour);
void paint_line(Painter *painter, Vec2 from, Vec2 to, float width, Colour colour);
/* To close it, repeat the first point. */
void paint_polyline(Painter *painter, const Vec2 *points, int count, float width, Colour colour);
/* Angles are radians clockwise from straight up. */
void paint_arc(Painter *painter, Vec2 centre, float radius, float from, float to, float width,
               Colour colour);
/* An arrowhead `size` from side to side that points along `direction`, of length 1. */
void paint_chevron(Painter *painter, Vec2 centre, Vec2 direction, float size, Colour colour);

/* For text.c: one glyph, with its pen at a whole pixel. */
void paint_glyph(Painter *painter, const Glyph *glyph, int pen_x, int pen_y, Colour colour);
