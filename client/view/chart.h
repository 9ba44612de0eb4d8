/* What a chart of a lap shows: the stretch of track in sight, and the scale of its values. */
#pragma once

#include "client/telemetry/comparison.h"

/* Always within the lap, and never shorter than a few car lengths. */
typedef struct {
    float from_m, to_m;
    float lap_m;
} ChartWindow;

ChartWindow chart_whole_lap(float lap_m);
void chart_show(ChartWindow *window, float from_m, float to_m);
/* Above 1 zooms in. `about_m` keeps its place in the picture. */
void chart_zoom(ChartWindow *window, float about_m, float factor);
void chart_pan(ChartWindow *window, float by_m);
/* Pans no further than it takes to have that distance in sight. */
void chart_reveal(ChartWindow *window, float distance_m);

static inline float chart_span_m(const ChartWindow *window) {
    return window->to_m - window->from_m;
}

/* The least of 1, 2 and 5 times a power of ten that divides `span` into at most so many steps. */
float chart_step(float span, float most_steps);

/* A channel of a trace, or this: the second lap's time minus the first's, in seconds. */
enum { CHART_DELTA = TRACE_COUNT };

float chart_value(const Comparison *comparison, int channel, int lap, float distance_m);

typedef struct {
    float low, high;
} ChartRange;

/* Of both laps within the window, widened about its middle to `least_span`. */
ChartRange chart_range(const Comparison *comparison, int channel, const ChartWindow *window,
                       float least_span);
