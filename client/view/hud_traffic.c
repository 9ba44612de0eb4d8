#include "client/view/hud_elements.h"

enum { MOST_TAGS = 6 };
#define TAG_SIGHT_M 70.0f
#define TAG_GAP 8.0f /* between two side by side, which lean into it */

typedef struct {
    int car;
    float distance_m;
} Neighbour;

static int compare_distances(const void *a, const void *b) {
    float difference = ((const Neighbour *)a)->distance_m - ((const Neighbour *)b)->distance_m;
    return (difference > 0) - (difference < 0);
}

static void paint_tag(const Hud *hud, Rect tag, TextStyle style, int car) {
    const Entrant *entrant = &hud->view->setup->entrants[car];
    paint_slant(hud->painter, tag, COLOUR_SHADE);
    paint_slant(hud->painter, rect_cut_left(&tag, 4, 6), colour_from_rgb(entrant->colour));
    rect_cut_right(&tag, 6, 0);
    paint_text(hud->painter, tag, style, entrant->name);
}

/* Nearest first; a tag that would touch a nearer one is left out. */
void hud_paint_name_tags(const Hud *hud) {
    const View *view = hud->view;
    const TextStyle style = {FACE_BOLD, TEXT_SMALL};
    Neighbour neighbours[LIMIT_CARS];
    int count = 0, shown = 0;
    for (int car = 0; car < view->moment.car_count; car++) {
        float distance_m = vec3_distance(view->moment.cars[car].position, hud->car->position);
        if (car != view->followed && distance_m < TAG_SIGHT_M)
            neighbours[count++] = (Neighbour){car, distance_m};
    }
    qsort(neighbours, (size_t)count, sizeof *neighbours, compare_distances);
    Rect tags[MOST_TAGS];
    for (int i = 0; i < count && shown < MOST_TAGS; i++) {
        int car = neighbours[i].car;
        Vec3 roof = view->moment.cars[car].position;
        roof.z += view->bodies[car].car->spec.size.z + 0.35f;
        Vec2 at;
        if (vec3_distance(roof, view->viewpoint.eye) < 6 ||
            !renderer_project(view->renderer, &view->viewpoint, roof, &at))
            continue;
        at = vec2_scale(at, 1 / painter_scale(hud->painter));
        float width =
            minf(painter_text_width(hud->painter, style, view->setup->entrants[car].name), 130) +
            17;
        Rect tag = {at.x - width / 2, at.y - 20, width, 20};
        bool covers = false;
        for (int k = 0; k < shown; k++) {
            Rect common = rect_intersect(rect_inset(tag, -TAG_GAP, -TAG_GAP / 2), tags[k]);
            covers |= common.width * common.height > 0;
        }
        if (covers)
            continue;
        tags[shown++] = tag;
        painter_push_opacity(
            hud->painter, smoothstepf(TAG_SIGHT_M, TAG_SIGHT_M * 0.7f, neighbours[i].distance_m));
        paint_tag(hud, tag, style, car);
        painter_pop(hud->painter);
    }
}

static void paint_arrow(Painter *painter, Vec2 at, Vec2 ahead, float size, Colour colour) {
    Vec2 tail = vec2_add_scaled(at, ahead, -0.6f * size), side = vec2_left(ahead);
    paint_polygon(painter,
                  (Vec2[]){vec2_add_scaled(at, ahead, size),
                           vec2_add_scaled(tail, side, 0.7f * size),
                           vec2_add_scaled(tail, side, -0.7f * size)},
                  3, colour);
}

void hud_paint_minimap(const Hud *hud) {
    const View *view = hud->view;
    MapFit fit = map_paint(hud->painter, &view->map, hud->box, 3.5f);
    float radius = view->moment.car_count > 24 ? 3 : 4.2f;
    painter_push_clip(hud->painter, rect_inset(hud->box, -12, -12));
    for (int car = view->moment.car_count - 1; car >= 0; car--) {
        const CarView *seen = &view->moment.cars[car];
        if (car == view->followed || seen->status & STATUS_RETIRED)
            continue;
        Vec2 at = map_place(fit, vec3_xy(seen->position));
        paint_disc(hud->painter, at, radius + 1.4f, COLOUR_INK);
        paint_disc(hud->painter, at, radius, colour_from_rgb(view->setup->entrants[car].colour));
    }
    if (view->ghost)
        paint_disc(hud->painter, map_place(fit, vec3_xy(view->ghost->position)), 4.5f, COLOUR_BEST);
    Vec3 forward = quat_apply(hud->car->orientation, (Vec3){1, 0, 0});
    Vec2 at = map_place(fit, vec3_xy(hud->car->position));
    Vec2 ahead = vec2_normalize((Vec2){forward.x, -forward.y});
    paint_arrow(hud->painter, at, ahead, 12.5f, COLOUR_INK);
    paint_arrow(hud->painter, at, ahead, 8.5f, COLOUR_ACCENT);
    painter_pop(hud->painter);
}

void hud_paint_mirror(const Hud *hud) {
    if (hud->view->rig.mode > CAMERA_BUMPER || hud->view->rig.look_back)
        return;
    hud->view->mirror = painter_to_pixels(hud->painter, rect_inset(hud->box, 2, 2));
    paint_outline(hud->painter, hud->box, 3, COLOUR_INK);
}

/* From 0, with nobody on that side, to 1, door to door. */
static float closeness(const Hud *hud, float side) {
    const Moment *moment = &hud->view->moment;
    Mat3 axes = mat3_from_quat(hud->car->orientation);
    float closest = 0;
    for (int car = 0; car < moment->car_count; car++) {
        Vec3 at =
            mat3_apply_transposed(&axes, vec3_sub(moment->cars[car].position, hud->car->position));
        if (at.y * side > 1 && fabsf(at.z) < 2.5f && !(moment->cars[car].status & STATUS_GHOST))
            closest = maxf(closest, smoothstepf(6.5f, 2.5f, at.y * side) *
                                        smoothstepf(-7, -4.5f, at.x) * smoothstepf(4, 2, at.x));
    }
    return closest;
}

void hud_paint_alongside(const Hud *hud) {
    if (hud->view->rig.mode > CAMERA_BUMPER || hud->time_ms < 0)
        return;
    Vec2 centre = rect_centre(hud->box);
    for (int side = -1; side <= 1; side += 2) {
        float near = closeness(hud, (float)side);
        for (int i = 0; i < 3 && near > 0; i++)
            paint_chevron(
                hud->painter,
                (Vec2){centre.x - (float)side * (centre.x - 52 + 19 * (float)i), centre.y},
                (Vec2){(float)-side, 0}, 34,
                colour_fade(near > 0.85f ? COLOUR_BAD : COLOUR_ACCENT,
                            0.9f * (near * 3 - (float)i)));
    }
}
