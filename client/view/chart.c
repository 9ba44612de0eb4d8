#include "client/view/chart.h"

#define SHORTEST_WINDOW_M 40.0f

ChartWindow chart_whole_lap(float lap_m) {
    return (ChartWindow){0, lap_m, lap_m};
}

static float allowed_span(const ChartWindow *window, float span_m) {
    return minf(maxf(span_m, SHORTEST_WINDOW_M), window->lap_m);
}

void chart_show(ChartWindow *window, float from_m, float to_m) {
    float span_m = allowed_span(window, to_m - from_m);
    window->from_m = clampf((from_m + to_m - span_m) / 2, 0, window->lap_m - span_m);
    window->to_m = minf(window->from_m + span_m, window->lap_m);
}

void chart_zoom(ChartWindow *window, float about_m, float factor) {
    float span_m = allowed_span(window, chart_span_m(window) / factor);
    float from_m = about_m - (about_m - window->from_m) * span_m / chart_span_m(window);
    chart_show(window, from_m, from_m + span_m);
}

void chart_pan(ChartWindow *window, float by_m) {
    chart_show(window, window->from_m + by_m, window->to_m + by_m);
}

void chart_reveal(ChartWindow *window, float distance_m) {
    float outside_m = distance_m - clampf(distance_m, window->from_m, window->to_m);
    if (outside_m != 0)
        chart_pan(window, outside_m);
}

float chart_step(float span, float most_steps) {
    float least = span / most_steps, power = powf(10, floorf(log10f(least)));
    float multiple = least / power * 0.9999f;
    return power * (multiple <= 1 ? 1.0f : multiple <= 2 ? 2.0f : multiple <= 5 ? 5.0f : 10.0f);
}

float chart_value(const Comparison *comparison, int channel, int lap, float distance_m) {
    if (channel == CHART_DELTA)
        return (float)(comparison_delta_at_ms(comparison, distance_m) / 1000);
    float value = trace_at(comparison->laps[lap], distance_m).values[channel];
    return channel == TRACE_GEAR ? roundf(value) : value;
}

ChartRange chart_range(const Comparison *comparison, int channel, const ChartWindow *window,
                       float least_span) {
    float spacing_m = comparison->laps[0]->spacing_m;
    ChartRange range = {INFINITY, -INFINITY};
    for (int point = (int)(window->from_m / spacing_m);
         point <= (int)(window->to_m / spacing_m) + 1; point++)
        for (int lap = 0; lap < 2; lap++) {
            float value = chart_value(comparison, channel, lap, (float)point * spacing_m);
            range = (ChartRange){minf(range.low, value), maxf(range.high, value)};
        }
    float short_by = maxf(least_span - (range.high - range.low), 0);
    return (ChartRange){range.low - short_by / 2, range.high + short_by / 2};
}
