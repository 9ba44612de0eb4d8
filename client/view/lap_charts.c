#include "client/view/lap_panels.h"
#include "client/view/timing.h"

enum { LEGEND_WIDTH = 104, SCALE_WIDTH = 36, RULER_HEIGHT = 18, MOST_POINTS = 1200, INSET = 4 };

#define ZOOM_PER_NOTCH 1.3f
#define PIXELS_PER_POINT 1.5f

typedef struct {
    int channel;
    const char *title, *unit; /* NULL for the player's unit of speed */
    float share;              /* of the height */
    float least_span;
    ChartRange fixed; /* all zero fits the laps */
} ChartKind;

static const ChartKind kinds[] = {
    {TRACE_SPEED, "Speed", NULL, 0.29f, 20},
    {CHART_DELTA, "Delta", "s", 0.19f, 0.1f},
    {TRACE_THROTTLE, "Throttle", "%", 0.125f, .fixed = {0, 100}},
    {TRACE_BRAKE, "Brake", "%", 0.125f, .fixed = {0, 100}},
    {TRACE_STEER, "Steering", "°", 0.15f, 4},
    {TRACE_GEAR, "Gear", "", 0.12f, 2},
};

typedef struct {
    Painter *painter;
    const LapPanels *panels;
    const ChartKind *kind;
    Rect plot;
    ChartRange range; /* in the unit shown */
} Chart;

static float x_of(const LapPanels *panels, Rect plot, float distance_m) {
    return plot.x +
           plot.width * (distance_m - panels->window.from_m) / chart_span_m(&panels->window);
}

static float y_of(const Chart *chart, float value) {
    float share = (value - chart->range.low) / (chart->range.high - chart->range.low);
    return chart->plot.y + INSET + (chart->plot.height - 2 * INSET) * (1 - share);
}

static float in_unit(const Chart *chart, float value) {
    return chart->kind->unit ? value : lap_panels_speed(chart->panels, value);
}

static float value_at(const Chart *chart, int lap, float distance_m) {
    return in_unit(chart,
                   chart_value(chart->panels->comparison, chart->kind->channel, lap, distance_m));
}

static void paint_scale(const Chart *chart, Rect scale) {
    float step = chart_step(chart->range.high - chart->range.low, maxf(chart->plot.height / 22, 2));
    if (chart->kind->channel == TRACE_GEAR)
        step = maxf(step, 1);
    for (int i = (int)ceilf(chart->range.low / step); (float)i * step <= chart->range.high; i++) {
        float y = y_of(chart, (float)i * step);
        paint_rect(chart->painter, (Rect){chart->plot.x, y - 0.5f, chart->plot.width, 1},
                   i ? COLOUR_RAISED : COLOUR_RULE);
        y = clampf(y - 6, scale.y, scale.y + scale.height - 12);
        paint_textf(chart->painter, (Rect){scale.x, y, scale.width - GAP, 12},
                    (TextStyle){FACE_BODY, 12, COLOUR_MUTED, ALIGN_RIGHT}, "%g", (float)i * step);
    }
}

/* Shades the delta down to zero, so that ahead and behind can be told at a glance. */
static void shade_delta(const Chart *chart, const Vec2 *points, int count) {
    float zero = y_of(chart, clampf(0, chart->range.low, chart->range.high));
    float pixel = 1 / painter_scale(chart->painter);
    int column = round_to_int(points[0].x / pixel); /* whole pixels, which do not overlap */
    for (const Vec2 *to = points + 1; to < points + count; to++)
        for (; (float)column * pixel < to->x; column++) {
            float x = (float)column * pixel;
            float y = lerpf(to[-1].y, to->y, (x - to[-1].x) / maxf(to->x - to[-1].x, pixel));
            paint_rect(chart->painter, (Rect){x, minf(y, zero), pixel, fabsf(y - zero)},
                       colour_fade(delta_colour(zero - y), 0.25f));
        }
}

static void paint_line_of(const Chart *chart, int lap) {
    const ChartWindow *window = &chart->panels->window;
    float spacing_m = chart->panels->track->spacing_m;
    int first = (int)(window->from_m / spacing_m), last = (int)(window->to_m / spacing_m) + 1;
    float pixels = chart->plot.width * painter_scale(chart->painter);
    int most = clampi((int)(pixels / PIXELS_PER_POINT), 1, MOST_POINTS - 2);
    int stride = (last - first) / most + 1, count = 0;
    Vec2 points[MOST_POINTS + 2];
    for (int point = first - first % stride; point < last + stride; point += stride) {
        float distance_m = minf((float)point * spacing_m, window->lap_m);
        points[count++] = (Vec2){x_of(chart->panels, chart->plot, distance_m),
                                 y_of(chart, value_at(chart, lap, distance_m))};
    }
    bool delta = chart->kind->channel == CHART_DELTA;
    Colour colour = delta ? COLOUR_TEXT : lap_colour(lap);
    if (delta)
        shade_delta(chart, points, count);
    for (int i = 1; i < count; i++) /* a keyboard's spikes are too sharp for mitred joints */
        paint_line(chart->painter, points[i - 1], points[i], 1.6f, colour);
    float cursor_m = chart->panels->cursor_m;
    paint_disc(chart->painter,
               (Vec2){x_of(chart->panels, chart->plot, cursor_m),
                      y_of(chart, value_at(chart, lap, cursor_m))},
               3, colour);
}

static void paint_legend(const Chart *chart, Rect rect) {
    const ChartKind *kind = chart->kind;
    float cursor_m = chart->panels->cursor_m;
    rect = rect_centred(rect, rect.width - 2 * 8, 36);
    Rect title = rect_cut_top(&rect, 15, 0);
    paint_text(chart->painter, title, (TextStyle){FACE_TITLE, 13, COLOUR_MUTED}, kind->title);
    paint_text(chart->painter, title, (TextStyle){FACE_BODY, 12, COLOUR_MUTED, ALIGN_RIGHT},
               kind->unit ? kind->unit : lap_panels_speed_unit(chart->panels));
    if (kind->channel == CHART_DELTA) {
        int32_t delta_ms = round_to_int(1000 * value_at(chart, 0, cursor_m));
        paint_text(chart->painter, rect, (TextStyle){FACE_BOLD, 19, delta_colour(delta_ms)},
                   timing_format_delta(delta_ms).text);
        return;
    }
    for (int lap = LAP_STUDIED; lap >= LAP_REFERENCE; lap--)
        paint_textf(chart->painter, rect_cut_left(&rect, 44, 0),
                    (TextStyle){FACE_BOLD, 19, lap_colour(lap),
                                lap == LAP_STUDIED ? ALIGN_LEFT : ALIGN_RIGHT},
                    "%.*f", kind->channel == TRACE_STEER, value_at(chart, lap, cursor_m));
}

static Rect corner_band(const LapPanels *panels, Rect plot, int index) {
    const Corner *corner = &panels->comparison->corners[index].corner;
    float spacing_m = panels->track->spacing_m,
          x = x_of(panels, plot, (float)corner->start * spacing_m);
    return (Rect){x, plot.y, x_of(panels, plot, (float)corner->end * spacing_m) - x, plot.height};
}

static void paint_chart(Painter *painter, Rect row, const LapPanels *panels,
                        const ChartKind *kind) {
    paint_rect(painter, row, COLOUR_PLOT);
    Rect legend = rect_cut_left(&row, LEGEND_WIDTH, 0), scale = rect_cut_left(&row, SCALE_WIDTH, 0);
    Chart chart = {painter, panels, kind, row, kind->fixed};
    if (kind->fixed.high == 0) {
        ChartRange range =
            chart_range(panels->comparison, kind->channel, &panels->window, kind->least_span);
        chart.range = (ChartRange){in_unit(&chart, range.low), in_unit(&chart, range.high)};
    }
    paint_legend(&chart, legend);
    paint_scale(&chart, scale);
    painter_push_clip(painter, row);
    for (int i = 0; i < panels->comparison->corner_count; i++)
        paint_rect(painter, corner_band(panels, row, i), colour_fade(COLOUR_RAISED, 0.45f));
    if (kind->channel != CHART_DELTA)
        paint_line_of(&chart, LAP_REFERENCE);
    paint_line_of(&chart, LAP_STUDIED);
    painter_pop(painter);
}

static void paint_corner_names(Painter *painter, Rect strip, const LapPanels *panels) {
    float free_x = strip.x;
    for (int i = 0; i < panels->comparison->corner_count; i++) {
        Rect name =
            rect_centred(rect_intersect(corner_band(panels, strip, i), strip), 24, strip.height);
        if (name.x < free_x || name.x + name.width > strip.x + strip.width)
            continue;
        paint_textf(painter, name, (TextStyle){FACE_TITLE, 13, COLOUR_MUTED, ALIGN_CENTRE}, "T%d",
                    i + 1);
        free_x = name.x + name.width - 4;
    }
}

static void paint_ruler(Painter *painter, Rect strip, const LapPanels *panels) {
    const ChartWindow *window = &panels->window;
    float step_m = chart_step(chart_span_m(window), strip.width / 64);
    for (int i = (int)ceilf(window->from_m / step_m); (float)i * step_m <= window->to_m; i++) {
        float x = x_of(panels, strip, (float)i * step_m);
        paint_rect(painter, (Rect){x - 0.5f, strip.y - 2, 1, 5}, COLOUR_MUTED);
        if (x + 24 < strip.x + strip.width && fabsf(x - x_of(panels, strip, panels->cursor_m)) > 50)
            paint_textf(painter, (Rect){x - 30, strip.y + 2, 60, strip.height - 2},
                        (TextStyle){FACE_BODY, 12, COLOUR_MUTED, ALIGN_CENTRE}, "%.0f m",
                        (float)i * step_m);
    }
}

static void paint_cursor(Painter *painter, Rect plots, Rect ruler, const LapPanels *panels) {
    enum { WIDTH = 56 };
    float x = x_of(panels, plots, panels->cursor_m);
    if (x < plots.x - 1 || x > plots.x + plots.width + 1)
        return;
    paint_rect(painter, (Rect){x - 0.6f, plots.y, 1.2f, plots.height}, COLOUR_TEXT);
    Rect flag = {minf(x - WIDTH / 2.0f, ruler.x + ruler.width - WIDTH), ruler.y, WIDTH,
                 ruler.height};
    paint_slant(painter, flag, COLOUR_TEXT);
    paint_textf(painter, flag, (TextStyle){FACE_BOLD, 13, COLOUR_INK, ALIGN_CENTRE}, "%.0f m",
                panels->cursor_m);
}

static void work_mouse(Ui *ui, Rect plots, LapPanels *panels) {
    ChartWindow *window = &panels->window;
    UiMouse mouse = ui->mouse;
    float metres_per_unit = chart_span_m(window) / plots.width;
    float pointed_m = clampf(window->from_m + (mouse.position.x - plots.x) * metres_per_unit,
                             window->from_m, window->to_m);
    UiResponse response = ui_point(ui, ui_id(ui, "charts"), plots);
    if (response.held)
        panels->cursor_m = pointed_m;
    if (ui->disabled || !rect_contains(plots, mouse.position))
        return;
    if (mouse.wheel != 0)
        chart_zoom(window, pointed_m, powf(ZOOM_PER_NOTCH, mouse.wheel));
    if (mouse.held & (SDL_BUTTON_RMASK | SDL_BUTTON_MMASK) && !mouse.pressed)
        chart_pan(window, -mouse.motion.x * metres_per_unit);
    if (response.held && mouse.pressed && mouse.clicks == 2)
        *window = chart_whole_lap(window->lap_m);
}

void lap_charts_work(Ui *ui, Rect rect, LapPanels *panels) {
    Rect plots = rect;
    rect_cut_left(&plots, LEGEND_WIDTH + SCALE_WIDTH, 0);
    Rect names = rect_cut_top(&plots, RULER_HEIGHT, 0),
         ruler = rect_cut_bottom(&plots, RULER_HEIGHT, 0);
    work_mouse(ui, plots, panels);
    rect = rect_inset(rect, 0, RULER_HEIGHT);
    for (int i = 0; i < COUNT_OF(kinds); i++)
        paint_chart(ui->painter, rect_cut_top(&rect, plots.height * kinds[i].share - 2, 2), panels,
                    &kinds[i]);
    paint_corner_names(ui->painter, names, panels);
    paint_ruler(ui->painter, ruler, panels);
    paint_cursor(ui->painter, plots, ruler, panels);
}
