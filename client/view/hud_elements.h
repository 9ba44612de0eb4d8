/* The elements of the head-up display, for hud.c to lay out. */
#pragma once

#include "client/view/hud.h"

/* What each element is given. It paints into a box of its own size, whose corner is at 0, 0. */
typedef struct {
    Painter *painter;
    View *view;
    const HudOptions *options;
    const CarView *car;
    CarTiming timing;
    int32_t time_ms;
    Rect box;
} Hud;

/* hud_timing.c */
void hud_paint_position(const Hud *hud);
void hud_paint_lap_times(const Hud *hud);
void hud_paint_splits(const Hud *hud);
void hud_paint_delta(const Hud *hud);
/* hud_gauges.c */
void hud_paint_gauges(const Hud *hud);
void hud_paint_link(const Hud *hud);
/* hud_traffic.c */
void hud_paint_name_tags(const Hud *hud);
void hud_paint_minimap(const Hud *hud);
void hud_paint_mirror(const Hud *hud);
void hud_paint_alongside(const Hud *hud);
/* hud_signals.c */
void hud_paint_warnings(const Hud *hud);
void hud_paint_countdown(const Hud *hud);
