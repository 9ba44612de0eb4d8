#include "client/view/hud_elements.h"

#define DIAL_START (-135 * DEGREE)
#define DIAL_END (105 * DEGREE)
#define SHIFT_SHARE 0.93f /* of the rev limit */

static float dial_angle(float rpm, float top_rpm) {
    return lerpf(DIAL_START, DIAL_END, clampf(rpm / top_rpm, 0, 1));
}

static void paint_rev_counter(const Hud *hud, Vec2 centre, float radius, float limit_rpm) {
    Painter *painter = hud->painter;
    int marks = (int)ceilf(limit_rpm / 1000 + 0.2f), stride = marks > 12 ? 2 : 1;
    float top_rpm = (float)marks * 1000, rpm = hud->car->rpm, red = limit_rpm * SHIFT_SHARE;
    paint_arc(painter, centre, radius, DIAL_START, dial_angle(red, top_rpm), 8, COLOUR_RULE);
    paint_arc(painter, centre, radius, dial_angle(red, top_rpm), DIAL_END, 8,
              colour_fade(COLOUR_BAD, 0.55f));
    if (rpm > 100)
        paint_arc(painter, centre, radius, DIAL_START, dial_angle(rpm, top_rpm), 8,
                  rpm > red ? COLOUR_BAD : COLOUR_ACCENT);
    for (int mark = 0; mark <= marks; mark += stride) {
        Vec2 out = vec2_from_angle(dial_angle((float)mark * 1000, top_rpm) - PI / 2);
        Vec2 at = vec2_add_scaled(centre, out, radius - 16);
        paint_line(painter, vec2_add_scaled(centre, out, radius - 5),
                   vec2_add_scaled(centre, out, radius + 5), 1.6f, COLOUR_INK);
        paint_textf(painter, (Rect){at.x - 10, at.y - 8, 20, 16},
                    (TextStyle){FACE_BOLD, 13, COLOUR_MUTED, ALIGN_CENTRE}, "%d", mark);
    }
}

static void paint_nitro(const Hud *hud, Rect rect) {
    enum { CELLS = 6 };
    float width = rect.width / CELLS;
    for (int i = 0; i < CELLS; i++) {
        Rect cell = rect_cut_left(&rect, width - 2, 2);
        paint_slant(hud->painter, cell, COLOUR_RULE);
        cell.width *= clampf(hud->car->nitro * CELLS - (float)i, 0, 1);
        if (cell.width > 1)
            paint_slant(hud->painter, cell, hud->car->boosting ? COLOUR_TEXT : COLOUR_NITRO);
    }
}

void hud_paint_gauges(const Hud *hud) {
    Painter *painter = hud->painter;
    const CarView *car = hud->car;
    float limit_rpm = hud->view->bodies[hud->view->followed].car->spec.engine.limit_rpm;
    Vec2 centre = rect_centre(hud->box);
    float radius = hud->box.height / 2;
    paint_disc(painter, centre, radius, COLOUR_SHADE);
    paint_rev_counter(hud, centre, radius - 11, limit_rpm);

    float speed = vec3_length(car->velocity) * (hud->options->miles ? MPH_PER_MPS : KMH_PER_MPS);
    paint_textf(painter, (Rect){centre.x - 52, centre.y - 34, 100, 48},
                (TextStyle){FACE_TITLE, 52, .align = ALIGN_CENTRE}, "%.0f", speed);
    paint_text(painter, (Rect){centre.x - 40, centre.y + 14, 80, 16},
               (TextStyle){FACE_TITLE, 14, COLOUR_MUTED, ALIGN_CENTRE},
               hud->options->miles ? "mph" : "km/h");
    paint_nitro(hud, (Rect){centre.x - 38, centre.y + 42, 72, 9});
    paint_text(painter, (Rect){centre.x - 40, centre.y + 54, 72, 14},
               (TextStyle){FACE_TITLE, 12, COLOUR_NITRO, ALIGN_CENTRE}, "Nitro");

    Rect plate = {centre.x + 48, centre.y + 36, 40, 44};
    paint_slant(painter, plate, car->rpm > limit_rpm * SHIFT_SHARE ? COLOUR_BAD : COLOUR_ACCENT);
    char gear[] = {(char)(car->gear < 0 ? 'R' : car->gear == 0 ? 'N' : '0' + car->gear), '\0'};
    paint_text(painter, plate, (TextStyle){FACE_TITLE, 40, COLOUR_INK, ALIGN_CENTRE}, gear);
}

void hud_paint_link(const Hud *hud) {
    const HudOptions *link = hud->options;
    if (!link->networked)
        return;
    int bars = link->silent_s > 0.5f                            ? 0
               : link->round_trip_ms > 150 || link->loss > 0.1f ? 1
               : link->round_trip_ms > 60 || link->loss > 0.02f ? 2
                                                                : 3;
    const Colour colours[] = {COLOUR_BAD, COLOUR_BAD, COLOUR_ACCENT, COLOUR_GOOD};
    Rect box = hud->box;
    for (int i = 2; i >= 0; i--) {
        Rect bar = rect_cut_right(&box, 5, 2);
        paint_rect(hud->painter, rect_cut_bottom(&bar, 8 + 5 * (float)i, 0),
                   i < bars ? colours[bars] : COLOUR_SHADE);
    }
    rect_cut_right(&box, 4, 0);
    TextStyle style = {FACE_BOLD, TEXT_SMALL, .align = ALIGN_RIGHT, .shadow = true};
    if (bars == 0)
        paint_text(hud->painter, box, style, "No signal");
    else if (link->loss >= 0.01f)
        paint_textf(hud->painter, box, style, "%.0f ms, %.0f%% lost", link->round_trip_ms,
                    link->loss * 100);
    else
        paint_textf(hud->painter, box, style, "%.0f ms", link->round_trip_ms);
}
