/* The panels of lap analysis. All show the same two laps, the same stretch of track and the same
 * cursor, and any of them can move those. */
#pragma once

#include "client/ui/widgets.h"
#include "client/view/chart.h"

/* A comparison's laps. Deltas are the studied lap's time minus the reference's. */
typedef enum { LAP_REFERENCE, LAP_STUDIED } LapRole;

static inline Colour lap_colour(int role) {
    return role == LAP_STUDIED ? COLOUR_ACCENT : COLOUR_NITRO;
}

/* Red for time lost, green for time won. */
static inline Colour delta_colour(double delta) {
    return delta > 0 ? COLOUR_BAD : delta < 0 ? COLOUR_GOOD : COLOUR_MUTED;
}

typedef struct {
    const Track *track;
    const Comparison *comparison;
    const LapSummary *drivers[2]; /* each lap's driver, over its whole recording */
    bool miles;
    ChartWindow window;
    float cursor_m;
    Vec2 cars[2]; /* where each lap is when the studied one is at the cursor */
} LapPanels;

/* Speed, delta, throttle, brake, steering and gear against distance. Dragging moves the cursor, the
 * wheel zooms, the right button pans and a double click shows the whole lap. */
void lap_charts_work(Ui *ui, Rect rect, LapPanels *panels);

/* The stretch in sight, coloured by which lap is quicker; from close up, with both lines. */
void lap_map_work(Ui *ui, Rect rect, LapPanels *panels);

/* Each corner's braking point, least speed, throttle point and delta. A click shows it. */
void lap_corners_work(Ui *ui, Rect rect, LapPanels *panels);

/* The sectors, and each driver's best lap, ideal lap and consistency. */
void lap_sectors_paint(Painter *painter, Rect rect, const LapPanels *panels);

/* The corner whose stretch holds the cursor; -1 before the first. */
int lap_panels_corner(const LapPanels *panels);
/* Zooms to a corner, with the cursor where the studied lap begins to slow for it. */
void lap_panels_show_corner(LapPanels *panels, int corner);
/* A speed in the player's unit, and that unit. */
float lap_panels_speed(const LapPanels *panels, float speed_kmh);
const char *lap_panels_speed_unit(const LapPanels *panels);
