#include "client/view/map.h"

Map map_of_track(const Track *track) {
    Map map = {.count = MAP_POINTS};
    for (int i = 0; i < MAP_POINTS; i++)
        map.points[i] = vec3_xy(track->samples[i * track->sample_count / MAP_POINTS].position);
    return map;
}

MapFit map_fit(const Map *map, Rect rect) {
    Bounds bounds = BOUNDS_EMPTY;
    for (int i = 0; i < map->count; i++)
        bounds = bounds_add_point(bounds, vec3_from_xy(map->points[i], 0));
    Vec3 size = vec3_sub(bounds.high, bounds.low), middle = bounds_centre(bounds);
    float scale = minf(rect.width / maxf(size.x, 1), rect.height / maxf(size.y, 1));
    return (MapFit){vec2_add_scaled(rect_centre(rect), (Vec2){-middle.x, middle.y}, scale), scale};
}

MapFit map_paint(Painter *painter, const Map *map, Rect rect, float width) {
    MapFit fit = map_fit(map, rect_inset(rect, 2 * width, 2 * width));
    Vec2 road[MAP_POINTS + 2] = {{0}};
    for (int i = 0; i < map->count + 2; i++)
        road[i] = map_place(fit, map->points[i % map->count]);
    paint_polyline(painter, road, map->count + 1, width + 5, COLOUR_SHADE);
    paint_polyline(painter, road, map->count + 2, width, COLOUR_TEXT);
    Vec2 across = vec2_scale(vec2_left(vec2_normalize(vec2_sub(road[1], road[0]))), width + 3);
    paint_line(painter, vec2_sub(road[0], across), vec2_add(road[0], across), width * 0.8f,
               COLOUR_ACCENT);
    return fit;
}
