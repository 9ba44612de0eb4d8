#include "client/view/board.h"

#include <string.h>

#include "client/view/results_table.h"

enum { LINGER_MS = 6000 }; /* for which a finished lap's sectors stay up */

typedef struct {
    int32_t lap_ms, sectors_ms[LAP_SECTORS];
} Bests;

/* One driver's events, up to a time. */
typedef struct {
    Bests bests;
    Lap last, current;
    int32_t lap_start_ms;
} LapsSoFar;

/* A time of a lap that counts, against bests which already allow for it. */
static RatedTime merit_of(int32_t time_ms, int32_t personal_ms, int32_t overall_ms) {
    return (RatedTime){time_ms, !time_ms                 ? MERIT_NONE
                                : time_ms <= overall_ms  ? MERIT_OVERALL
                                : time_ms <= personal_ms ? MERIT_PERSONAL
                                                         : MERIT_SLOWER};
}

Colour merit_colour(Merit merit) {
    static const Colour colours[] = {COLOUR_RULE, COLOUR_BAD, COLOUR_ACCENT, COLOUR_GOOD,
                                     COLOUR_BEST};
    return colours[merit];
}

static int32_t better(int32_t best_ms, int32_t time_ms) {
    return time_ms && (!best_ms || time_ms < best_ms) ? time_ms : best_ms;
}

static void keep_bests(Bests *bests, int32_t lap_ms, const int32_t *sectors_ms) {
    bests->lap_ms = better(bests->lap_ms, lap_ms);
    for (int i = 0; i < LAP_SECTORS; i++)
        bests->sectors_ms[i] = better(bests->sectors_ms[i], sectors_ms[i]);
}

static LapsSoFar progress_of(const Timing *timing, int car, int32_t time_ms) {
    LapsSoFar progress = {0};
    const RaceEvent *events = timing->events[car].items;
    for (int i = 0; i < timing->events[car].count && events[i].time_ms <= time_ms; i++) {
        const RaceEvent *event = &events[i];
        bool this_lap = event->lap_number > progress.last.number;
        if (event->kind == RACE_EVENT_SECTOR && this_lap && event->index < LAP_SECTORS) {
            progress.current.sectors_ms[event->index] = event->duration_ms;
        } else if (event->kind == RACE_EVENT_VOID && this_lap) {
            progress.current.fault = event->fault;
        } else if (event->kind == RACE_EVENT_LAP) {
            progress = (LapsSoFar){progress.bests, event->lap, .lap_start_ms = event->time_ms};
            if (event->lap.fault == LAP_VALID)
                keep_bests(&progress.bests, event->lap.time_ms, event->lap.sectors_ms);
        }
    }
    if (progress.current.fault == LAP_VALID)
        keep_bests(&progress.bests, 0, progress.current.sectors_ms);
    return progress;
}

static RatedTime rate(const Lap *lap, int32_t time_ms, int32_t personal_ms, int32_t overall_ms) {
    return time_ms && lap->fault != LAP_VALID ? (RatedTime){time_ms, MERIT_VOID}
                                              : merit_of(time_ms, personal_ms, overall_ms);
}

static void fill_times(BoardRow *row, const LapsSoFar *progress, const Bests *overall,
                       int32_t time_ms) {
    const Bests *own = &progress->bests;
    bool lingers = !progress->current.sectors_ms[0] && time_ms < progress->lap_start_ms + LINGER_MS;
    const Lap *shown = lingers || row->standing.finished ? &progress->last : &progress->current;
    for (int i = 0; i < LAP_SECTORS; i++)
        row->sectors[i] =
            rate(shown, shown->sectors_ms[i], own->sectors_ms[i], overall->sectors_ms[i]);
    row->last = rate(&progress->last, progress->last.time_ms, own->lap_ms, overall->lap_ms);
    row->best = merit_of(own->lap_ms, own->lap_ms, overall->lap_ms);
    row->lap_start_ms = progress->lap_start_ms;
    row->fault = progress->current.fault;
}

/* The gap in a classification of only those two. */
static TimeText gap_text(const RaceSetup *setup, const Results *results, int index, int ahead,
                         const Gaps *gaps) {
    Results pair = {results->time_ms, 2, {results->standings[ahead], results->standings[index]}};
    TimeText text = results_time_text(setup, &pair, 1, gaps);
    /* A car that has only just been passed was still ahead at the last checkpoint. */
    return strncmp(text.text, "−", strlen("−")) == 0 ? (TimeText){"+0.0"} : text;
}

void board_fill(Board *board, Recording *recording, const Timing *timing, int32_t time_ms) {
    const RaceSetup *setup = recording_setup(recording);
    Results results;
    recording_standings_at(recording, time_ms, &results);
    LapsSoFar progress[LIMIT_CARS];
    Bests overall = {0};
    for (int i = 0; i < results.count; i++) {
        progress[i] = progress_of(timing, results.standings[i].car, time_ms);
        keep_bests(&overall, progress[i].bests.lap_ms, progress[i].bests.sectors_ms);
    }
    board->time_ms = time_ms;
    board->count = results.count;
    for (int i = 0; i < results.count; i++) {
        BoardRow *row = &board->rows[i];
        *row = (BoardRow){results.standings[i], i ? gap_text(setup, &results, i, 0, &timing->gaps)
                                                  : results_time_text(setup, &results, 0, NULL)};
        if (i == 0 && setup->session == SESSION_RACE)
            row->gap = row->standing.finished ? (TimeText){"Winner"} : (TimeText){"Leader"};
        row->interval = i ? gap_text(setup, &results, i, i - 1, &timing->gaps) : row->gap;
        fill_times(row, &progress[i], &overall, time_ms);
    }
}

int board_find(const Board *board, int car) {
    int index = board->count - 1;
    while (index > 0 && board->rows[index].standing.car != car)
        index--;
    return index;
}
