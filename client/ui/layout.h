/* Layout by cutting pieces off rectangles. x runs right and y down. */
#pragma once

#include "client/render/renderer.h"

/* Each takes a strip off one side of `rect`, then leaves a gap. */
static inline Rect rect_cut_left(Rect *rect, float width, float gap) {
    Rect strip = {rect->x, rect->y, width, rect->height};
    rect->x += width + gap;
    rect->width -= width + gap;
    return strip;
}

static inline Rect rect_cut_right(Rect *rect, float width, float gap) {
    rect->width -= width + gap;
    return (Rect){rect->x + rect->width + gap, rect->y, width, rect->height};
}

static inline Rect rect_cut_top(Rect *rect, float height, float gap) {
    Rect strip = {rect->x, rect->y, rect->width, height};
    rect->y += height + gap;
    rect->height -= height + gap;
    return strip;
}

static inline Rect rect_cut_bottom(Rect *rect, float height, float gap) {
    rect->height -= height + gap;
    return (Rect){rect->x, rect->y + rect->height + gap, rect->width, height};
}

static inline Rect rect_inset(Rect rect, float sides, float ends) {
    return (Rect){rect.x + sides, rect.y + ends, rect.width - 2 * sides, rect.height - 2 * ends};
}

/* A rectangle of that size in the middle of `rect`. */
static inline Rect rect_centred(Rect rect, float width, float height) {
    return rect_inset(rect, (rect.width - width) / 2, (rect.height - height) / 2);
}

static inline Vec2 rect_centre(Rect rect) {
    return (Vec2){rect.x + rect.width / 2, rect.y + rect.height / 2};
}

static inline bool rect_contains(Rect rect, Vec2 point) {
    return point.x >= rect.x && point.x < rect.x + rect.width && point.y >= rect.y &&
           point.y < rect.y + rect.height;
}

static inline Rect rect_intersect(Rect a, Rect b) {
    float x = maxf(a.x, b.x), y = maxf(a.y, b.y);
    return (Rect){x, y, maxf(minf(a.x + a.width, b.x + b.width) - x, 0),
                  maxf(minf(a.y + a.height, b.y + b.height) - y, 0)};
}
