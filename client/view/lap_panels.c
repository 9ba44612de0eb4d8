#include "client/view/lap_panels.h"

#define CORNER_MARGIN_M 50.0f

int lap_panels_corner(const LapPanels *panels) {
    const Comparison *comparison = panels->comparison;
    int point = round_to_int(panels->cursor_m / panels->track->spacing_m);
    int corner = comparison->corner_count - 1;
    while (corner >= 0 && comparison->corners[corner].from > point)
        corner--;
    return corner;
}

void lap_panels_show_corner(LapPanels *panels, int corner) {
    const CornerComparison *row = &panels->comparison->corners[corner];
    float spacing_m = panels->track->spacing_m;
    int end = maxi(row->corner.end, maxi(row->runs[0].throttle, row->runs[1].throttle));
    chart_show(&panels->window, (float)row->from * spacing_m - CORNER_MARGIN_M,
               (float)end * spacing_m + CORNER_MARGIN_M);
    int entry = clampi(row->runs[LAP_STUDIED].entry, row->from, maxi(row->to - 1, row->from));
    panels->cursor_m = (float)entry * spacing_m;
}

float lap_panels_speed(const LapPanels *panels, float speed_kmh) {
    return panels->miles ? speed_kmh * MPH_PER_MPS / KMH_PER_MPS : speed_kmh;
}

const char *lap_panels_speed_unit(const LapPanels *panels) {
    return panels->miles ? "mph" : "km/h";
}
