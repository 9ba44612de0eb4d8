#include "client/view/hud_elements.h"

enum { MARGIN = 22 };

typedef enum {
    ANCHOR_USUAL,
    ANCHOR_TOP_LEFT,
    ANCHOR_TOP,
    ANCHOR_TOP_RIGHT,
    ANCHOR_LEFT,
    ANCHOR_CENTRE,
    ANCHOR_RIGHT,
    ANCHOR_BOTTOM_LEFT,
    ANCHOR_BOTTOM,
    ANCHOR_BOTTOM_RIGHT,
} Anchor;

static const char *const anchor_names[] = {"usual",  "top-left",     "top",   "top-right",
                                           "left",   "centre",       "right", "bottom-left",
                                           "bottom", "bottom-right", NULL};

static const Property layout_properties[] = {
    {"Visible", PROPERTY_BOOL, offsetof(HudLayout, visible), "on", "Whether it is shown"},
    {"Anchor", PROPERTY_ENUM, offsetof(HudLayout, anchor), "usual",
     "The part of the window that it keeps to", .choices = anchor_names},
    {"Offset", PROPERTY_FLOAT, offsetof(HudLayout, offset), "0 0",
     "Right and down from there; the window is at least 960 by 720", .min = -4000, .max = 4000,
     .columns = 2},
    {"Scale", PROPERTY_FLOAT, offsetof(HudLayout, scale), "1", "Its size", .min = 0.5, .max = 2.5},
};

#define ELEMENT(name, help)                                                                        \
    { name, help, ENTITY_TABLE(HudLayout, layout_properties), .single = true }

const EntityType hud_types[HUD_ELEMENT_COUNT] = {
    [HUD_NAME_TAGS] = ELEMENT("NameTags", "Drivers' names above their cars"),
    [HUD_POSITION] = ELEMENT("Position", "The place in the race, and the gaps to those nearest"),
    [HUD_LAP_TIMES] = ELEMENT("LapTimes", "The lap count, the race time, and lap times"),
    [HUD_MINIMAP] = ELEMENT("Minimap", "The track, with every car on it"),
    [HUD_GAUGES] = ELEMENT("Gauges", "Speed, gear, revs and the nitro tank"),
    [HUD_MIRROR] = ELEMENT("Mirror", "The rear-view mirror"),
    [HUD_SPLITS] = ELEMENT("Splits", "The time at each checkpoint, against the best lap"),
    [HUD_DELTA] = ELEMENT("Delta", "Time ahead of or behind the ghost"),
    [HUD_WARNINGS] = ELEMENT("Warnings", "Wrong way, missed checkpoints, penalties and void laps"),
    [HUD_COUNTDOWN] = ELEMENT("Countdown", "The start, the last lap and the finish"),
    [HUD_ALONGSIDE] = ELEMENT("Alongside", "Arrows that warn of a car alongside"),
    [HUD_LINK] = ELEMENT("LinkQuality", "The delay and loss on the way to the server"),
};

static const struct {
    void (*paint)(const Hud *hud);
    Vec2 size;
    Anchor anchor;
    float drop; /* down from that anchor */
} elements[HUD_ELEMENT_COUNT] = {
    [HUD_NAME_TAGS] = {hud_paint_name_tags, {0, 0}, ANCHOR_TOP_LEFT},
    [HUD_POSITION] = {hud_paint_position, {226, 204}, ANCHOR_TOP_LEFT},
    [HUD_LAP_TIMES] = {hud_paint_lap_times, {190, 180}, ANCHOR_TOP_RIGHT},
    [HUD_MINIMAP] = {hud_paint_minimap, {200, 170}, ANCHOR_BOTTOM_LEFT},
    [HUD_GAUGES] = {hud_paint_gauges, {184, 176}, ANCHOR_BOTTOM_RIGHT},
    [HUD_MIRROR] = {hud_paint_mirror, {320, 76}, ANCHOR_TOP},
    [HUD_SPLITS] = {hud_paint_splits, {330, 36}, ANCHOR_TOP, 88},
    [HUD_DELTA] = {hud_paint_delta, {260, 44}, ANCHOR_BOTTOM},
    [HUD_WARNINGS] = {hud_paint_warnings, {400, 76}, ANCHOR_TOP, 134},
    [HUD_COUNTDOWN] = {hud_paint_countdown, {600, 130}, ANCHOR_CENTRE, -66},
    [HUD_ALONGSIDE] = {hud_paint_alongside, {520, 60}, ANCHOR_BOTTOM, -130},
    [HUD_LINK] = {hud_paint_link, {190, 22}, ANCHOR_TOP_RIGHT, 186},
};

static Vec2 corner_of(HudElement element, const HudLayout *layout, Rect area) {
    int anchor =
        (layout->anchor ? layout->anchor : (int)elements[element].anchor) - ANCHOR_TOP_LEFT;
    int column = anchor % 3, row = anchor / 3;
    Vec2 size = vec2_scale(elements[element].size, layout->scale);
    Vec2 corner = {area.x + (area.width - size.x) * (float)column / 2,
                   area.y + (area.height - size.y) * (float)row / 2};
    if (!layout->anchor)
        corner.y += elements[element].drop;
    return vec2_add(corner, layout->offset);
}

void hud_paint(Painter *painter, View *view, const HudOptions *options) {
    int32_t time_ms = (int32_t)floor(view->moment.time_s * 1000);
    Hud hud = {painter,
               view,
               options,
               &view->moment.cars[view->followed],
               timing_of_car(&view->timing, view->followed, time_ms),
               time_ms};
    Rect area =
        rect_inset(options->area.width > 0 ? options->area : painter_area(painter), MARGIN, MARGIN);
    for (int i = 0; i < HUD_ELEMENT_COUNT; i++) {
        const HudLayout *layout = scene_first(options->layouts, &hud_types[i]);
        if (!layout->visible || options->omitted >> i & 1)
            continue;
        hud.box = (Rect){0, 0, elements[i].size.x, elements[i].size.y};
        /* An element with no size of its own is tied to the scene. */
        painter_push_origin(painter,
                            hud.box.width > 0 ? corner_of(i, layout, area) : layout->offset,
                            layout->scale);
        elements[i].paint(&hud);
        painter_pop(painter);
    }
}
