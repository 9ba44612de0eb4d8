#include <stdio.h>

#include "client/view/hud_elements.h"
#include "common/base/text.h"

enum { HEAD_HEIGHT = 54, LINE_HEIGHT = 26, NEIGHBOURS = 5, SPLIT_SHOWN_MS = 3000 };

/* "3" and "/8" on a plate that keeps to one side of the box. */
static void paint_count(const Hud *hud, Align side, const char *caption, int count, int total) {
    char number[16], rest[16] = "";
    snprintf(number, sizeof number, "%d", count);
    if (total)
        snprintf(rest, sizeof rest, "/%d", total);
    const TextStyle large = {FACE_TITLE, 54}, small = {FACE_TITLE, TEXT_LARGE, COLOUR_MUTED};
    const TextStyle label = {FACE_TITLE, 17, COLOUR_ACCENT};
    float widths[] = {painter_text_width(hud->painter, label, caption),
                      painter_text_width(hud->painter, large, number),
                      painter_text_width(hud->painter, small, rest)};
    float width = widths[0] + widths[1] + widths[2] + 44;
    Rect plate = {side == ALIGN_LEFT ? 6 : hud->box.width - width - 6, 0, width, HEAD_HEIGHT};
    paint_slant(hud->painter, plate, COLOUR_SHADE);
    Rect inside = rect_inset(plate, 15, 0), low = {0, 19, 0, 34};
    low.x = rect_cut_left(&inside, widths[0], 8).x;
    paint_text(hud->painter, (Rect){low.x, low.y + 3, widths[0], low.height}, label, caption);
    paint_text(hud->painter, rect_cut_left(&inside, widths[1], 5), large, number);
    paint_text(hud->painter, (Rect){inside.x, low.y, widths[2], low.height}, small, rest);
}

static TimeText gap_to(const Hud *hud, int car) {
    const View *view = hud->view;
    if (view->moment.cars[car].status & STATUS_RETIRED)
        return (TimeText){"Out"};
    if (view->setup->session == SESSION_RACE)
        return timing_format_gap(
            gaps_between(&view->timing.gaps, car, view->followed, hud->time_ms));
    TimeText best = {""};
    const RaceEvent *lap = timing_of_car(&view->timing, car, hud->time_ms).best_lap;
    if (lap)
        snprintf(best.text, sizeof best.text, "%s", text_time(lap->lap.time_ms).text);
    return best;
}

static void paint_neighbour(const Hud *hud, Rect row, int car) {
    const Entrant *entrant = &hud->view->setup->entrants[car];
    bool own = car == hud->view->followed;
    Colour ink = own ? COLOUR_INK : COLOUR_TEXT;
    paint_rect(hud->painter, row, own ? COLOUR_ACCENT : COLOUR_SHADE);
    paint_textf(hud->painter, rect_cut_left(&row, 28, 0),
                (TextStyle){FACE_BOLD, 16, ink, ALIGN_CENTRE}, "%d",
                hud->view->moment.cars[car].place);
    paint_slant(hud->painter, rect_inset(rect_cut_left(&row, 4, 8), 0, 5),
                colour_from_rgb(entrant->colour));
    rect_cut_right(&row, 8, 0);
    float taken = paint_text(hud->painter, row, (TextStyle){FACE_BODY, 16, ink, ALIGN_RIGHT},
                             gap_to(hud, car).text);
    row.width -= taken + 6;
    paint_text(hud->painter, row, (TextStyle){FACE_BOLD, 16, ink}, entrant->name);
}

/* The leader, and then those nearest to the followed car. */
void hud_paint_position(const Hud *hud) {
    const Moment *moment = &hud->view->moment;
    if (moment->car_count < 2)
        return;
    paint_count(hud, ALIGN_LEFT, "Pos", hud->car->place, moment->car_count);
    int skipped = clampi(hud->car->place - 4, 0, maxi(moment->car_count - NEIGHBOURS, 0));
    for (int car = 0; car < moment->car_count; car++) {
        int place = moment->cars[car].place, line = place == 1 ? 0 : place - 1 - skipped;
        float y = HEAD_HEIGHT + 6 + (float)line * (LINE_HEIGHT + 2) + (line && skipped ? 4 : 0);
        if (place == 1 || (line > 0 && line < NEIGHBOURS))
            paint_neighbour(hud, (Rect){0, y, hud->box.width, LINE_HEIGHT}, car);
    }
}

static void paint_time(const Hud *hud, Rect row, const char *label, int32_t time_ms,
                       Colour colour) {
    paint_rect(hud->painter, row, COLOUR_SHADE);
    row = rect_inset(row, 10, 0);
    paint_text(hud->painter, row, STYLE_CAPTION, label);
    paint_text(hud->painter, row,
               (TextStyle){FACE_BOLD, row.height * 0.72f, time_ms < 0 ? COLOUR_MUTED : colour,
                           ALIGN_RIGHT},
               time_ms < 0 ? "–:––.–––" : text_time(time_ms).text);
}

void hud_paint_lap_times(const Hud *hud) {
    const RaceSetup *setup = hud->view->setup;
    const CarTiming *timing = &hud->timing;
    int lap = hud->car->laps + !(hud->car->status & STATUS_FINISHED);
    paint_count(hud, ALIGN_RIGHT, "Lap", setup->laps ? mini(lap, setup->laps) : lap, setup->laps);

    Rect rows = hud->box;
    rect_cut_top(&rows, HEAD_HEIGHT, 6);
    int32_t race_ms = timing->finish ? timing->finish->time_ms : maxi(hud->time_ms, 0);
    const RaceEvent *last = timing->last_lap, *best = timing->best_lap;
    paint_time(hud, rect_cut_top(&rows, 34, 2), "Lap",
               timing->finish && last ? last->lap.time_ms : race_ms - timing->lap_start_ms,
               hud->car->status & STATUS_LAP_VOID ? COLOUR_BAD : COLOUR_TEXT);
    paint_time(hud, rect_cut_top(&rows, LINE_HEIGHT, 2), "Last", last ? last->lap.time_ms : -1,
               last && last->lap.fault ? COLOUR_BAD : COLOUR_TEXT);
    paint_time(hud, rect_cut_top(&rows, LINE_HEIGHT, 2), "Best", best ? best->lap.time_ms : -1,
               COLOUR_GOOD);
    Rect row = rect_cut_top(&rows, LINE_HEIGHT, 0);
    if (setup->time_limit_ms && !setup->laps)
        paint_time(hud, row, "Left", maxi(setup->time_limit_ms - race_ms, 0), COLOUR_TEXT);
    else if (hud->options->record_ms)
        paint_time(hud, row, "Ghost", hud->options->record_ms, COLOUR_BEST);
    else
        paint_time(hud, row, "Time", race_ms, COLOUR_TEXT);
}

void hud_paint_splits(const Hud *hud) {
    const RaceEvent *split = hud->timing.split, *best = hud->timing.best_split;
    int32_t age_ms = split ? hud->time_ms - split->time_ms : INT32_MAX;
    if (age_ms > SPLIT_SHOWN_MS)
        return;
    Painter *painter = hud->painter;
    painter_push_opacity(painter, smoothstepf(SPLIT_SHOWN_MS, SPLIT_SHOWN_MS - 300, (float)age_ms));
    Rect rest = rect_centred(hud->box, best ? 296 : 190, hud->box.height);
    Rect plate = rect_cut_left(&rest, 190, GAP);
    paint_slant(painter, plate, COLOUR_SHADE);
    plate = rect_inset(plate, PADDING, 0);
    if (split->index)
        paint_text(painter, plate, STYLE_CAPTION, "Split");
    else
        paint_textf(painter, plate, (TextStyle){FACE_TITLE, TEXT_SMALL, COLOUR_ACCENT}, "Lap %d",
                    split->lap_number);
    paint_text(painter, plate, (TextStyle){FACE_BOLD, 24, .align = ALIGN_RIGHT},
               text_time(split->duration_ms).text);
    if (best) {
        int32_t delta_ms = split->duration_ms - best->duration_ms;
        paint_slant(painter, rest, delta_ms <= 0 ? COLOUR_GOOD : COLOUR_BAD);
        paint_text(painter, rect_inset(rest, 6, 0),
                   (TextStyle){FACE_BOLD, 24, COLOUR_INK, ALIGN_CENTRE},
                   timing_format_delta(delta_ms).text);
    }
    painter_pop(painter);
}

/* The bar grows to the right when ahead, and is full at two seconds. */
void hud_paint_delta(const Hud *hud) {
    if (!hud->options->has_delta)
        return;
    float delta_s = hud->options->delta_s;
    Colour colour = delta_s <= 0 ? COLOUR_GOOD : COLOUR_BAD;
    Rect box = hud->box, bar = rect_cut_bottom(&box, 9, GAP),
         plate = rect_centred(box, 104, box.height);
    float length = bar.width / 2 * sqrtf(minf(fabsf(delta_s) / 2, 1));
    paint_slant(hud->painter, bar, COLOUR_SHADE);
    paint_slant(hud->painter,
                (Rect){rect_centre(bar).x - (delta_s > 0 ? length : 0), bar.y, length, bar.height},
                colour);
    paint_slant(hud->painter, plate, COLOUR_SHADE);
    paint_textf(hud->painter, plate, (TextStyle){FACE_BOLD, 24, colour, ALIGN_CENTRE}, "%s%.2f",
                delta_s <= 0 ? "−" : "+", fabsf(delta_s));
}
