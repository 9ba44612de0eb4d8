#include "client/view/lap_panels.h"
#include "client/view/map.h"

enum { MARGIN = 22, LEAST_ROAD_WIDTH = 6, WIDE_ENOUGH_FOR_LINES = 10 };

#define TELLING_MS_PER_M 0.6f /* a loss at this rate gets the full colour */

/* A map's points are evenly spread over the window. */
static float distance_of(const LapPanels *panels, float point) {
    return panels->window.from_m + chart_span_m(&panels->window) * point / (MAP_POINTS - 1);
}

static Map map_of_window(const LapPanels *panels) {
    Map map = {.count = MAP_POINTS};
    for (int i = 0; i < MAP_POINTS; i++) {
        RoadSample section = track_section(panels->track, distance_of(panels, (float)i));
        map.points[i] = road_beside(
            &section, (section.sides[SIDE_LEFT].edge_m - section.sides[SIDE_RIGHT].edge_m) / 2);
    }
    return map;
}

static void paint_gains(Painter *painter, const LapPanels *panels, const Vec2 *road, float width) {
    for (int i = 1; i < MAP_POINTS; i++) {
        float from_m = distance_of(panels, (float)i - 1), to_m = distance_of(panels, (float)i);
        float rate = (float)(comparison_delta_at_ms(panels->comparison, to_m) -
                             comparison_delta_at_ms(panels->comparison, from_m)) /
                     (to_m - from_m);
        paint_line(painter, road[i - 1], road[i], width,
                   colour_fade(lap_colour(rate > 0 ? LAP_REFERENCE : LAP_STUDIED),
                               sqrtf(fabsf(rate) / TELLING_MS_PER_M)));
    }
}

static void paint_lines(Painter *painter, const LapPanels *panels, MapFit fit) {
    for (int lap = 0; lap < 2; lap++) {
        Vec2 line[MAP_POINTS];
        for (int i = 0; i < MAP_POINTS; i++) {
            TracePoint point =
                trace_at(panels->comparison->laps[lap], distance_of(panels, (float)i));
            line[i] = map_place(fit, (Vec2){point.values[TRACE_X], point.values[TRACE_Y]});
        }
        paint_polyline(painter, line, MAP_POINTS, lap == LAP_REFERENCE ? 3.8f : 1.6f,
                       lap_colour(lap));
    }
}

/* On the outside of each. */
static void paint_corner_numbers(Painter *painter, const LapPanels *panels, MapFit fit,
                                 float width) {
    for (int i = 0; i < panels->comparison->corner_count; i++) {
        const Corner *corner = &panels->comparison->corners[i].corner;
        float apex_m = (float)corner->apex * panels->track->spacing_m;
        if (apex_m < panels->window.from_m || apex_m > panels->window.to_m)
            continue;
        Vec2 at =
            map_place(fit, road_beside(track_sample(panels->track, corner->apex),
                                       -side_sign(corner->side) * (width / 2 + 9) / fit.scale));
        paint_textf(painter, (Rect){at.x - 10, at.y - 8, 20, 16},
                    (TextStyle){FACE_BOLD, 12, COLOUR_MUTED, ALIGN_CENTRE}, "%d", i + 1);
    }
}

static float nearest_distance(const LapPanels *panels, const Vec2 *road, Vec2 point) {
    float nearest = INFINITY, place = 0;
    for (int i = 1; i < MAP_POINTS; i++) {
        Vec2 along = vec2_sub(road[i], road[i - 1]), offset = vec2_sub(point, road[i - 1]);
        float share = clampf(vec2_dot(offset, along) / maxf(vec2_dot(along, along), 1e-6f), 0, 1);
        float apart = vec2_length(vec2_add_scaled(offset, along, -share));
        if (apart < nearest) {
            nearest = apart;
            place = (float)i - 1 + share;
        }
    }
    return distance_of(panels, place);
}

void lap_map_work(Ui *ui, Rect rect, LapPanels *panels) {
    Painter *painter = ui->painter;
    Map map = map_of_window(panels);
    Rect room = rect_inset(rect, MARGIN, MARGIN);
    rect_cut_top(&room, 12, 0);
    MapFit fit = map_fit(&map, room);
    Vec2 road[MAP_POINTS];
    for (int i = 0; i < MAP_POINTS; i++)
        road[i] = map_place(fit, map.points[i]);
    if (ui_point(ui, ui_id(ui, "map"), rect).held)
        panels->cursor_m = nearest_distance(panels, road, ui->mouse.position);

    RoadSample middle = track_section(panels->track, distance_of(panels, MAP_POINTS / 2.0f));
    float width =
        maxf((middle.sides[SIDE_LEFT].edge_m + middle.sides[SIDE_RIGHT].edge_m) * fit.scale,
             LEAST_ROAD_WIDTH);
    bool close = width >= WIDE_ENOUGH_FOR_LINES;
    paint_rect(painter, rect, COLOUR_PLOT);
    painter_push_clip(painter, rect);
    paint_polyline(painter, road, MAP_POINTS, width, 0x3a4358ff);
    if (close)
        paint_lines(painter, panels, fit);
    else
        paint_gains(painter, panels, road, width);
    paint_corner_numbers(painter, panels, fit, width);
    for (int lap = 0; lap < 2; lap++) {
        Vec2 at = map_place(fit, panels->cars[lap]);
        paint_disc(painter, at, 7, COLOUR_INK);
        paint_disc(painter, at, 5.6f, COLOUR_TEXT);
        paint_disc(painter, at, 4.2f, lap_colour(lap));
    }
    paint_text(painter, (Rect){rect.x + 8, rect.y + 2, rect.width, 16},
               (TextStyle){FACE_TITLE, 12, COLOUR_MUTED}, close ? "Lines" : "Which is quicker");
    painter_pop(painter);
}
