#include "client/telemetry/comparison.h"

#include <stdio.h>
#include <string.h>

/* Smaller differences are not worth a word. */
#define NOTABLE_M 4.0f
#define NOTABLE_KMH 1.0f

double comparison_delta_ms(const Comparison *comparison, int point) {
    return comparison->laps[1]->points[point].time_ms - comparison->laps[0]->points[point].time_ms;
}

double comparison_delta_at_ms(const Comparison *comparison, float distance_m) {
    return trace_at(comparison->laps[1], distance_m).time_ms -
           trace_at(comparison->laps[0], distance_m).time_ms;
}

static int32_t whole_delta_ms(const Comparison *comparison, int point) {
    return (int32_t)lround(comparison_delta_ms(comparison, point));
}

static void compare_corners(Comparison *comparison, const Corners *corners) {
    CornerRun *runs = memory_alloc((size_t)corners->count, sizeof *runs);
    for (int lap = 0; lap < 2; lap++) {
        corners_measure(corners, comparison->laps[lap], runs);
        for (int i = 0; i < corners->count; i++)
            comparison->corners[i].runs[lap] = runs[i];
    }
    free(runs);
    int end = comparison->laps[0]->point_count - 1;
    for (int i = corners->count - 1; i >= 0; i--) {
        CornerComparison *row = &comparison->corners[i];
        row->corner = corners->items[i];
        row->from = mini(row->runs[0].entry, row->runs[1].entry);
        row->to = end;
        row->delta_ms = whole_delta_ms(comparison, row->to) - whole_delta_ms(comparison, row->from);
        end = row->from;
    }
    comparison->start_delta_ms = whole_delta_ms(comparison, end);
}

bool comparison_make(Comparison *comparison, const Track *track, const Trace *first,
                     const Trace *second, Error *error) {
    *comparison =
        (Comparison){{first, second}, second->timed.lap.time_ms - first->timed.lap.time_ms};
    for (int lap = 0; lap < 2; lap++)
        if (comparison->laps[lap]->track_hash != track->hash ||
            comparison->laps[lap]->point_count != track->sample_count + 1)
            return error_set(error,
                             "the laps are of different tracks, or of different versions of one");
    Corners corners = corners_find(track);
    comparison->corner_count = corners.count;
    comparison->corners = memory_alloc((size_t)corners.count, sizeof *comparison->corners);
    compare_corners(comparison, &corners);
    free(corners.items);
    return true;
}

void comparison_free(Comparison *comparison) {
    free(comparison->corners);
    *comparison = (Comparison){0};
}

typedef struct {
    char phrases[3][64];
    int count;
} Reasons;

#define ADD_REASON(reasons, ...)                                                                   \
    snprintf((reasons)->phrases[(reasons)->count++], sizeof(reasons)->phrases[0], __VA_ARGS__)

static void find_reasons(const CornerRun *slow, const CornerRun *fast, float spacing_m,
                         Reasons *reasons) {
    float earlier_m = (float)(fast->brake - slow->brake) * spacing_m;
    if (slow->brake != NO_POINT && fast->brake == NO_POINT)
        ADD_REASON(reasons, "braked where the other did not");
    else if (slow->brake != NO_POINT && fabsf(earlier_m) >= NOTABLE_M)
        ADD_REASON(reasons, "braked %.0f m %s", fabsf(earlier_m),
                   earlier_m > 0 ? "earlier" : "later");

    float slower_kmh = fast->slowest_kmh - slow->slowest_kmh;
    if (slower_kmh >= NOTABLE_KMH)
        ADD_REASON(reasons, "had a minimum speed %.0f km/h lower", slower_kmh);
    else if (fast->exit_kmh - slow->exit_kmh >= NOTABLE_KMH)
        ADD_REASON(reasons, "came out %.0f km/h slower", fast->exit_kmh - slow->exit_kmh);

    float later_m = (float)(slow->throttle - fast->throttle) * spacing_m;
    if (slow->throttle != NO_POINT && fast->throttle != NO_POINT && later_m >= NOTABLE_M)
        ADD_REASON(reasons, "opened the throttle %.0f m later", later_m);
}

static void name_corner(const Comparison *comparison, int index, Buffer *text) {
    const CornerComparison *row = &comparison->corners[index];
    float spacing_m = comparison->laps[0]->spacing_m;
    buffer_printf(text, " It lost the most, %.3f s, in turn %d (the %s-hander at %.0f m)",
                  abs(row->delta_ms) / 1000.0, index + 1,
                  row->corner.side == SIDE_LEFT ? "left" : "right",
                  (float)row->corner.apex * spacing_m);
}

static void explain_reasons(const Comparison *comparison, int index, int slower, Buffer *text) {
    const CornerRun *runs = comparison->corners[index].runs;
    Reasons reasons = {0};
    find_reasons(&runs[slower], &runs[!slower], comparison->laps[0]->spacing_m, &reasons);
    for (int i = 0; i < reasons.count; i++) {
        const char *joint = i + 1 < reasons.count ? ", " : " and ";
        buffer_printf(text, "%s%s", i ? joint : ", where it ", reasons.phrases[i]);
    }
}

void comparison_explain(const Comparison *comparison, Buffer *text) {
    if (comparison->delta_ms == 0) {
        buffer_printf(text, "The laps took the same time.");
        return;
    }
    int slower = comparison->delta_ms > 0, sign = slower ? 1 : -1;
    const Trace *slow = comparison->laps[slower], *fast = comparison->laps[!slower];
    buffer_printf(text, "%s's lap %d was %.3f s slower than ", slow->driver, slow->timed.lap.number,
                  abs(comparison->delta_ms) / 1000.0);
    if (strcmp(slow->driver, fast->driver) == 0 && slow->timed.lap.number == fast->timed.lap.number)
        buffer_printf(text, "the %s.", slower ? "first" : "second");
    else
        buffer_printf(text, "%s's lap %d.", fast->driver, fast->timed.lap.number);

    int worst = -1;
    int32_t loss_ms = sign * comparison->start_delta_ms;
    for (int i = 0; i < comparison->corner_count; i++)
        if (sign * comparison->corners[i].delta_ms > loss_ms) {
            worst = i;
            loss_ms = sign * comparison->corners[i].delta_ms;
        }
    if (!comparison->corner_count)
        return;
    if (worst >= 0)
        name_corner(comparison, worst, text);
    else
        buffer_printf(text, " It lost the most, %.3f s, before turn 1", loss_ms / 1000.0);
    if (worst <= 0 && slow->timed.lap.number == 1 && fast->timed.lap.number > 1)
        buffer_printf(text, ", having started from the grid");
    else if (worst >= 0)
        explain_reasons(comparison, worst, slower, text);
    buffer_printf(text, ".");
}
