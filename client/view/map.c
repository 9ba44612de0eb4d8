#include "client/view/map.h"

#define TOLERANCE 0.3f /* in the painter's units */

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

/* Whether the line from one point to another would pass for all those between. */
static bool is_straight(const Vec2 *points, int first, int last) {
    Vec2 along = vec2_normalize(vec2_sub(points[last], points[first]));
    for (int i = first + 1; i < last; i++)
        if (fabsf(vec2_cross(along, vec2_sub(points[i], points[first]))) > TOLERANCE ||
            vec2_dot(along, vec2_sub(points[i + 1], points[i])) <= 0)
            return false;
    return true;
}

/* Keeps, at the front, only the points that shape the line, and returns how many. */
static int thin(Vec2 *points, int count) {
    int kept = 1;
    for (int first = 0, last = 1; last < count; last++) {
        if (last + 1 == count || !is_straight(points, first, last + 1)) {
            points[kept++] = points[last];
            first = last;
        }
    }
    return kept;
}

MapFit map_paint(Painter *painter, const Map *map, Rect rect, float width) {
    MapFit fit = map_fit(map, rect_inset(rect, 2 * width, 2 * width));
    Vec2 road[MAP_POINTS + 2] = {{0}};
    for (int i = 0; i <= map->count; i++)
        road[i] = map_place(fit, map->points[i % map->count]);
    int count = thin(road, map->count + 1);
    road[count] = road[1]; /* so that the loop closes with no seam */
    paint_polyline(painter, road, count, width + 5, COLOUR_SHADE);
    paint_polyline(painter, road, count + 1, width, COLOUR_TEXT);
    Vec2 across = vec2_scale(vec2_left(vec2_normalize(vec2_sub(road[1], road[0]))), width + 3);
    paint_line(painter, vec2_sub(road[0], across), vec2_add(road[0], across), width * 0.8f,
               COLOUR_ACCENT);
    return fit;
}
