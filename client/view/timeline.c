#include "client/view/timeline.h"

#include <stdio.h>
#include <string.h>

#include "client/ui/chip.h"
#include "common/base/text.h"

enum { BAR_HEIGHT = 14, MARK_HEIGHT = 9, MARK_REACH = 5, LAP_LABEL_WIDTH = 30 };

/* Overtakes lie above the bar, laps in it, and incidents below. */
typedef enum { LANE_OVERTAKES, LANE_LAPS, LANE_INCIDENTS, LANE_COUNT } Lane;

typedef struct {
    Painter *painter;
    const Broadcast *broadcast;
    Rect bar;
    double start_s, length_s;
} Timeline;

static bool is_accident(const Highlight *highlight) {
    return highlight->kind == HIGHLIGHT_COLLISION || highlight->kind == HIGHLIGHT_CRASH;
}

Colour highlight_colour(const Highlight *highlight) {
    if (highlight_is_incident(highlight))
        return is_accident(highlight) ? COLOUR_BAD : COLOUR_ACCENT;
    return highlight->kind == HIGHLIGHT_OVERTAKE ? COLOUR_GOOD : COLOUR_TEXT;
}

TimeText timeline_clock(double time_s) {
    int32_t time_ms = (int32_t)lround(time_s * 1000);
    TimeText out = timing_format_delta(time_ms);
    if (time_ms >= 0)
        snprintf(out.text, sizeof out.text, "%s", text_time(time_ms).text);
    out.text[strlen(out.text) - 2] = '\0';
    return out;
}

static Lane lane_of(const Highlight *highlight) {
    return highlight_is_incident(highlight)   ? LANE_INCIDENTS
           : highlight->kind == HIGHLIGHT_LAP ? LANE_LAPS
                                              : LANE_OVERTAKES;
}

static float x_of(const Timeline *timeline, double time_s) {
    float share = (float)((time_s - timeline->start_s) / timeline->length_s);
    return timeline->bar.x + timeline->bar.width * clampf(share, 0, 1);
}

static void paint_span(const Timeline *timeline, double from_s, double to_s, Colour colour) {
    float x = x_of(timeline, from_s);
    paint_rect(timeline->painter,
               (Rect){x, timeline->bar.y, maxf(x_of(timeline, to_s) - x, 1), timeline->bar.height},
               colour);
}

static void paint_mark(const Timeline *timeline, const Highlight *highlight, float size) {
    float x = x_of(timeline, highlight->time_ms / 1000.0),
          way = lane_of(highlight) == LANE_OVERTAKES ? -1 : 1;
    float tip = rect_centre(timeline->bar).y + way * (BAR_HEIGHT / 2.0f + 1.5f),
          base = tip + way * size;
    paint_polygon(timeline->painter,
                  (Vec2[]){{x, tip}, {x + 0.45f * size, base}, {x - 0.45f * size, base}}, 3,
                  highlight_colour(highlight));
}

static void paint_lap_start(const Timeline *timeline, float x, int lap, float *labelled_x) {
    const RaceSetup *setup = timeline->broadcast->view->setup;
    Rect bar = timeline->bar;
    if (x < *labelled_x + LAP_LABEL_WIDTH)
        return;
    *labelled_x = x;
    paint_rect(timeline->painter, (Rect){x - 1, bar.y, 2, bar.height}, COLOUR_INK);
    if (x + LAP_LABEL_WIDTH < bar.x + bar.width && (!setup->laps || lap <= setup->laps))
        paint_textf(timeline->painter, (Rect){x + 4, bar.y, LAP_LABEL_WIDTH - 4, bar.height},
                    (TextStyle){FACE_BOLD, 12}, "L%d", lap);
}

/* Marks that would only hide one another are left out, so a long race costs no more to paint. */
static void paint_highlights(const Timeline *timeline) {
    const Highlights *highlights = &timeline->broadcast->highlights;
    float painted_x[LANE_COUNT] = {-INFINITY, -INFINITY, -INFINITY}, accident_x = -INFINITY;
    if (timeline->start_s <= 0 && timeline->start_s + timeline->length_s > 0)
        paint_lap_start(timeline, x_of(timeline, 0), 1, &painted_x[LANE_LAPS]);
    for (int i = highlights_first_from(highlights, (int32_t)(timeline->start_s * 1000));
         i < highlights->list.count; i++) {
        const Highlight *highlight = &highlights->list.items[i];
        float x = x_of(timeline, highlight->time_ms / 1000.0);
        Lane lane = lane_of(highlight);
        if (lane == LANE_LAPS) {
            paint_lap_start(timeline, x, highlight->lap + 1, &painted_x[lane]);
        } else if (x >= painted_x[lane] + 3 || (is_accident(highlight) && x >= accident_x + 3)) {
            paint_mark(timeline, highlight, is_accident(highlight) ? MARK_HEIGHT : MARK_HEIGHT - 2);
            painted_x[lane] = x;
            accident_x = is_accident(highlight) ? x : accident_x;
        }
    }
}

static const Highlight *find_mark(const Timeline *timeline, Vec2 point) {
    const Highlights *highlights = &timeline->broadcast->highlights;
    if (rect_contains(timeline->bar, point))
        return NULL;
    Lane lane = point.y < timeline->bar.y ? LANE_OVERTAKES : LANE_INCIDENTS;
    const Highlight *nearest = NULL;
    float reach = MARK_REACH;
    for (int i = highlights_first_from(highlights, (int32_t)(timeline->start_s * 1000));
         i < highlights->list.count; i++) {
        const Highlight *highlight = &highlights->list.items[i];
        float apart = fabsf(x_of(timeline, highlight->time_ms / 1000.0) - point.x);
        if (lane_of(highlight) == lane && apart < reach) {
            nearest = highlight;
            reach = apart;
        }
    }
    return nearest;
}

static void paint_bar(const Timeline *timeline) {
    const Transport *transport = &timeline->broadcast->transport;
    const Survey *survey = &timeline->broadcast->coverage.survey;
    paint_rect(timeline->painter, timeline->bar, COLOUR_BUTTON);
    paint_span(timeline, transport->start_s, transport->time_s, 0x66728cff);
    for (int i = 0; i < mini(survey->gap_count, COUNT_OF(survey->gaps)); i++)
        paint_span(timeline, race_time_s(survey->gaps[i].first_tick),
                   race_time_s(survey->gaps[i].last_tick + 1), COLOUR_BAD);
    paint_highlights(timeline);
    paint_slant(
        timeline->painter,
        (Rect){x_of(timeline, transport->time_s) - 2.5f, timeline->bar.y - 5, 5, BAR_HEIGHT + 10},
        transport->live ? COLOUR_BAD : COLOUR_ACCENT);
}

void timeline_work(Ui *ui, Rect rect, Broadcast *broadcast) {
    Transport *transport = &broadcast->transport;
    Timeline timeline = {ui->painter, broadcast, rect_centred(rect, rect.width, BAR_HEIGHT),
                         transport->start_s, fmax(transport->end_s - transport->start_s, TICK_S)};
    Vec2 mouse = ui->mouse.position, above = {mouse.x, rect.y - GAP};
    double pointed_s = timeline.start_s + timeline.length_s * (mouse.x - rect.x) / rect.width;
    bool pressed = ui->mouse.pressed;
    UiId id = ui_id(ui, "timeline");
    UiResponse response = ui_point(ui, id, rect);
    const Highlight *mark = response.hovered ? find_mark(&timeline, mouse) : NULL;
    float *scrubbing = ui_memory(ui, id);
    if (response.held && pressed) {
        *scrubbing = !mark;
        if (mark)
            broadcast_visit(broadcast, mark);
    }
    if (response.held && *scrubbing != 0) {
        transport_seek(transport, pointed_s);
        mark = NULL;
    }
    paint_bar(&timeline);
    if (mark) {
        paint_mark(&timeline, mark, MARK_HEIGHT + 2);
        ui_tooltip(ui, above, highlight_describe(mark, broadcast->view->setup).text);
    } else if (response.hovered) {
        ui_tooltip(ui, above, timeline_clock(pointed_s).text);
    }
}
