/* The head-up display. Each element is an entity of its own, so that it can be moved, scaled or
 * hidden: `Minimap { Anchor top-right  Scale 1.5 }`. */
#pragma once

#include "client/ui/text.h"
#include "client/view/view.h"

typedef enum {
    HUD_NAME_TAGS,
    HUD_POSITION,
    HUD_LAP_TIMES,
    HUD_MINIMAP,
    HUD_GAUGES,
    HUD_MIRROR,
    HUD_SPLITS,
    HUD_DELTA,
    HUD_WARNINGS,
    HUD_COUNTDOWN,
    HUD_ALONGSIDE,
    HUD_LINK,
    HUD_ELEMENT_COUNT,
} HudElement;

typedef struct {
    bool visible;
    int anchor; /* 0 for its usual place; otherwise 1 to 9, row by row from the top left */
    Vec2 offset;
    float scale;
} HudLayout;

/* A single entity for each element, in order, whose values are a HudLayout. */
extern const EntityType hud_types[HUD_ELEMENT_COUNT];

typedef struct {
    const Scene *layouts; /* holds those entities */
    Rect area;            /* to lay them out in; all zero is the whole frame */
    unsigned omitted;     /* a bit for each HudElement that the screen has no use for */
    bool miles;
    const char *reset_key; /* for a driver; NULL when watching */

    bool has_delta; /* against a ghost */
    float delta_s;
    int32_t record_ms; /* the lap to beat; 0 for none */

    bool networked;
    float round_trip_ms, loss, silent_s;
} HudOptions;

/* For the followed car. Call it between view_stage and view_draw. */
void hud_paint(Painter *painter, View *view, const HudOptions *options);
