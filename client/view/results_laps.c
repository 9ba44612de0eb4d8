#include "client/view/results_table.h"
#include "common/base/text.h"

enum { TIMES = LAP_SECTORS + 1, TIME_WIDTH = 100, LINE_HEIGHT = 26 };

static int32_t time_of(const Lap *lap, int column) {
    return column < LAP_SECTORS ? lap->sectors_ms[column] : lap->time_ms;
}

static Rect time_cell(Rect row, int column) {
    return (Rect){row.x + row.width - PADDING - (float)(TIMES - column) * (TIME_WIDTH + GAP) + GAP,
                  row.y, TIME_WIDTH, row.height};
}

static void paint_lap(Painter *painter, Rect row, const Lap *lap, const int32_t *bests_ms) {
    paint_rect(painter, row, colour_fade(COLOUR_RAISED, 0.6f));
    for (int column = 0; column < TIMES; column++) {
        int32_t time_ms = time_of(lap, column);
        Colour colour = lap->fault                    ? COLOUR_MUTED
                        : time_ms == bests_ms[column] ? COLOUR_GOOD
                                                      : COLOUR_TEXT;
        paint_text(
            painter, time_cell(row, column),
            (TextStyle){column == LAP_SECTORS ? FACE_BOLD : FACE_BODY, 17, colour, ALIGN_RIGHT},
            text_time(time_ms).text);
    }
    row = rect_inset(row, PADDING, 0);
    paint_textf(painter, rect_cut_left(&row, 80, 0), (TextStyle){FACE_BOLD, 17}, "Lap %d",
                lap->number);
    if (lap->fault)
        paint_textf(painter, row, (TextStyle){FACE_BODY, 17, COLOUR_BAD}, "Void: %s",
                    lap_fault_reason(lap->fault));
}

void results_laps_paint(Painter *painter, Rect rect, const Timing *timing, int car) {
    static const char *const titles[TIMES] = {"Sector 1", "Sector 2", "Sector 3", "Time"};
    const RaceEvent *events = timing->events[car].items;
    int32_t bests_ms[TIMES] = {INT32_MAX, INT32_MAX, INT32_MAX, INT32_MAX};
    int laps = 0, room = (int)(rect.height / LINE_HEIGHT) - 1;
    for (int i = 0; i < timing->events[car].count; i++) {
        if (events[i].kind != RACE_EVENT_LAP)
            continue;
        laps++;
        for (int column = 0; column < TIMES && !events[i].lap.fault; column++)
            bests_ms[column] = mini(bests_ms[column], time_of(&events[i].lap, column));
    }
    if (laps == 0 || room < 1)
        return;
    Rect heading = rect_cut_top(&rect, LINE_HEIGHT, 0);
    paint_text(painter, rect_inset(heading, PADDING, 0), STYLE_CAPTION, "Your laps");
    for (int column = 0; column < TIMES; column++)
        paint_text(painter, time_cell(heading, column), text_aligned(STYLE_CAPTION, ALIGN_RIGHT),
                   titles[column]);
    for (int i = 0; i < timing->events[car].count; i++)
        if (events[i].kind == RACE_EVENT_LAP && laps-- <= room)
            paint_lap(painter, rect_cut_top(&rect, LINE_HEIGHT - 2, 2), &events[i].lap, bests_ms);
}
