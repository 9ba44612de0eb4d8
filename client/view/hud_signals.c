#include <stdio.h>

#include "client/view/hud_elements.h"

enum { VERDICT_SHOWN_MS = 3500, BANNER_SHOWN_MS = 2500 };

static void paint_warning(const Hud *hud, Colour colour, const char *title, const char *advice) {
    const TextStyle large = {FACE_TITLE, 30, COLOUR_INK, ALIGN_CENTRE};
    Rect box = hud->box, line = rect_cut_top(&box, 44, 2);
    Rect plate =
        rect_centred(line, painter_text_width(hud->painter, large, title) + 56, line.height);
    paint_slant(hud->painter, plate, colour);
    paint_text(hud->painter, plate, large, title);
    paint_text(hud->painter, box, (TextStyle){FACE_BOLD, .align = ALIGN_CENTRE, .shadow = true},
               advice);
}

void hud_paint_warnings(const Hud *hud) {
    const RaceEvent *verdict = hud->timing.verdict;
    const char *reset_key = hud->options->reset_key;
    bool upturned = quat_apply(hud->car->orientation, (Vec3){0, 0, 1}).z < 0.2f;
    char text[128] = "";
    if (reset_key && reset_key[0])
        snprintf(text, sizeof text, "%s puts you back on the road", reset_key);
    if (hud->car->status & (STATUS_FINISHED | STATUS_RETIRED))
        return;
    if (hud->car->status & STATUS_MISSED_CHECKPOINT) {
        paint_warning(hud, COLOUR_BAD, "Missed checkpoint", text);
    } else if (hud->car->status & STATUS_WRONG_WAY) {
        paint_warning(hud, COLOUR_BAD, "Wrong way", text);
    } else if (upturned && text[0]) {
        paint_warning(hud, COLOUR_ACCENT, "Overturned", text);
    } else if (verdict && hud->time_ms - verdict->time_ms < VERDICT_SHOWN_MS) {
        const char *reason = lap_fault_reason(verdict->fault);
        if (verdict->kind == RACE_EVENT_PENALTY)
            snprintf(text, sizeof text, "%s s for cutting the track",
                     timing_format_delta(verdict->duration_ms).text);
        else
            snprintf(text, sizeof text, "This lap sets no best time: %s", reason ? reason : "");
        paint_warning(hud, COLOUR_ACCENT,
                      verdict->kind == RACE_EVENT_PENALTY ? "Penalty" : "Lap void", text);
    }
}

/* Slides in from the left, and fades when its time is up. */
static void paint_banner(const Hud *hud, const char *text, float size, Colour colour,
                         int32_t age_ms, int32_t life_ms) {
    if (age_ms >= life_ms)
        return;
    Painter *painter = hud->painter;
    const TextStyle style = {FACE_TITLE, size, COLOUR_INK, ALIGN_CENTRE};
    float arrival = smoothstepf(-120, 120, (float)age_ms);
    Rect plate =
        rect_centred(hud->box, painter_text_width(painter, style, text) + size * 0.9f, size * 1.1f);
    plate.x -= 60 * (1 - arrival);
    painter_push_opacity(
        painter, arrival * smoothstepf((float)life_ms, (float)life_ms - 200, (float)age_ms));
    paint_slant(painter, plate, colour);
    for (int i = 1; i <= 2; i++) {
        float gap = 14 * (float)i, width = 12 - 4 * (float)i;
        paint_slant(painter, (Rect){plate.x - gap, plate.y, width, plate.height}, colour);
        paint_slant(painter,
                    (Rect){plate.x + plate.width + gap - width, plate.y, width, plate.height},
                    colour);
    }
    paint_text(painter, plate, style, text);
    painter_pop(painter);
}

void hud_paint_countdown(const Hud *hud) {
    const RaceSetup *setup = hud->view->setup;
    const CarTiming *timing = &hud->timing;
    char text[32];
    if (hud->time_ms < 0) {
        int seconds = (999 - hud->time_ms) / 1000;
        snprintf(text, sizeof text, "%d", seconds);
        if (hud->view->moment.time_s > race_time_s(0.5)) /* before that, the grid is being held */
            paint_banner(hud, text, 100, COLOUR_ACCENT, hud->time_ms + seconds * 1000, 1000);
    } else if (timing->finish) {
        snprintf(text, sizeof text, hud->car->place == 1 ? "Winner" : "Finished P%d",
                 hud->car->place);
        paint_banner(hud, text, 60, COLOUR_ACCENT, hud->time_ms - timing->finish->time_ms,
                     2 * BANNER_SHOWN_MS);
    } else if (timing->last_lap && timing->last_lap->lap.number == setup->laps - 1) {
        paint_banner(hud, "Final lap", 40, COLOUR_TEXT, hud->time_ms - timing->lap_start_ms,
                     BANNER_SHOWN_MS);
    } else {
        paint_banner(hud, "Go", 100, COLOUR_GOOD, hud->time_ms, 800);
    }
}
