/* A track's outline, painted to fit a rectangle with north up. */
#pragma once

#include "client/ui/painter.h"
#include "common/track/track.h"

enum { MAP_POINTS = 160 };

typedef struct {
    Vec2 points[MAP_POINTS]; /* from the start line, in driving order */
    int count;
} Map;

Map map_of_track(const Track *track);

/* Takes the map's coordinates to the painter's. */
typedef struct {
    Vec2 origin;
    float scale;
} MapFit;

static inline Vec2 map_place(MapFit fit, Vec2 point) {
    return (Vec2){fit.origin.x + point.x * fit.scale, fit.origin.y - point.y * fit.scale};
}

/* As large as will go in the rectangle. */
MapFit map_fit(const Map *map, Rect rect);

/* Paints the road `width` wide, with its start line. */
MapFit map_paint(Painter *painter, const Map *map, Rect rect, float width);
