#include "assets/generator/models/skin.h"

#include <assert.h>

enum { FACET_CORNERS = 32 };

typedef struct {
    Vec3 position, normal;
    Vec2 sheet, uv;
} Corner;

struct Facet {
    Corner corners[FACET_CORNERS];
    int count;
    const Finish *finish;
    Vec3 color;
};

/* In a view's coordinates and depth: inside where dot(normal, point) >= offset. */
typedef struct {
    Vec3 normal;
    float offset;
} Plane;

Skin skin_create(Pen pen, SheetFunction *function, const void *context, int columns, int rows) {
    Skin skin = {.detail = pen.detail};
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            Facet *facet = ARRAY_PUSH(skin.facets);
            *facet = (Facet){.count = 4, .finish = pen.finish, .color = pen.color};
            for (int k = 0; k < 4; k++) {
                Vec2 at = {(float)(column + (k == 1 || k == 2)) / columns,
                           (float)(row + (k >= 2)) / rows};
                Vertex vertex = sheet_vertex(function, context, at.x, at.y);
                facet->corners[k] = (Corner){vertex.position, vertex.normal, at};
            }
        }
    }
    return skin;
}

void skin_free(Skin *skin) {
    free(skin->facets.items);
}

static Vec3 project(View view, const Corner *corner) {
    Vec3 p = corner->position;
    switch (view) {
    case VIEW_FRONT:
        return (Vec3){p.y, p.z, p.x};
    case VIEW_REAR:
        return (Vec3){p.y, p.z, -p.x};
    case VIEW_SIDE:
        return (Vec3){p.x, p.z, p.y};
    case VIEW_TOP:
        return p;
    default:
        return vec3_from_xy(corner->sheet, 1);
    }
}

static Corner blend(const Corner *a, const Corner *b, float t) {
    return (Corner){vec3_lerp(a->position, b->position, t), vec3_lerp(a->normal, b->normal, t),
                    vec2_lerp(a->sheet, b->sheet, t), vec2_lerp(a->uv, b->uv, t)};
}

/* Leaves the inside in `facet` and returns the outside. Either may have too few corners to draw. */
static Facet split(Facet *facet, View view, Plane plane) {
    const float on_plane = 1e-5f;
    Facet inside = {.finish = facet->finish, .color = facet->color}, outside = inside;
    bool any_outside = false;
    assert(facet->count + 2 <= FACET_CORNERS);
    for (int i = 0; i < facet->count; i++) {
        const Corner *a = &facet->corners[i], *b = &facet->corners[(i + 1) % facet->count];
        float height_a = vec3_dot(plane.normal, project(view, a)) - plane.offset;
        float height_b = vec3_dot(plane.normal, project(view, b)) - plane.offset;
        any_outside |= height_a < -on_plane;
        if (height_a >= -on_plane)
            inside.corners[inside.count++] = *a;
        if (height_a <= on_plane)
            outside.corners[outside.count++] = *a;
        if (minf(height_a, height_b) < -on_plane && maxf(height_a, height_b) > on_plane)
            inside.corners[inside.count++] = outside.corners[outside.count++] =
                blend(a, b, height_a / (height_a - height_b));
    }
    if (!any_outside)
        outside.count = 0;
    *facet = inside;
    return outside;
}

static int find_planes(const Cut *cut, int detail, Plane *planes) {
    static const float usual_from[] = {[VIEW_FRONT] = 1.6f,
                                       [VIEW_REAR] = 1.7f,
                                       [VIEW_SIDE] = 0.6f,
                                       [VIEW_TOP] = 0.5f,
                                       [VIEW_SHEET] = 0};
    Vec2 points[OUTLINE_POINTS], low = cut->outline[0], high = cut->outline[1];
    int count = cut->oval ? 14 - 4 * detail : cut->count == 2 ? 4 : cut->count;
    for (int i = 0; i < count; i++) {
        Vec2 round = vec2_from_angle(2 * PI * (i + 0.5f) / count);
        Vec2 part = cut->oval ? (Vec2){0.5f + round.x / 2, 0.5f + round.y / 2}
                              : (Vec2){round.x > 0, round.y > 0};
        points[i] = cut->count == 2
                        ? (Vec2){lerpf(low.x, high.x, part.x), lerpf(low.y, high.y, part.y)}
                        : cut->outline[i];
    }
    float area = 0;
    for (int i = 0; i < count; i++)
        area += vec2_cross(points[i], points[(i + 1) % count]);
    for (int i = 0; i < count; i++) {
        Vec2 inwards = vec2_normalize(
            vec2_scale(vec2_left(vec2_sub(points[(i + 1) % count], points[i])), area));
        planes[i] = (Plane){vec3_from_xy(inwards, 0), vec2_dot(inwards, points[i])};
    }
    planes[count] = (Plane){{0, 0, 1}, cut->from > 0 ? cut->from : usual_from[cut->view]};
    return count + 1;
}

static Vec3 color_of(const Cut *cut) {
    return rgb(cut->color ? cut->color : 0xffffff);
}

static void apply_finish(Facet *facet, const Cut *cut) {
    facet->finish = cut->finish;
    facet->color = color_of(cut);
    Vec2 low = cut->outline[0], high = cut->outline[1];
    for (int i = 0; cut->finish->texture && i < facet->count; i++) {
        Vec3 at = project(cut->view, &facet->corners[i]);
        facet->corners[i].uv =
            (Vec2){(high.x - at.x) / (high.x - low.x), (high.y - at.y) / (high.y - low.y)};
    }
}

static bool has_finish_of(const Facet *facet, const Cut *cut) {
    return facet->finish == cut->finish && !facet->finish->texture &&
           vec3_distance(facet->color, color_of(cut)) == 0;
}

static bool touches(const Facet *facet, View view, Plane plane) {
    for (int i = 0; i < facet->count; i++)
        if (vec3_dot(plane.normal, project(view, &facet->corners[i])) - plane.offset < 1e-4f)
            return true;
    return false;
}

/* Adds the facet's pieces to `result`. Only planes that bound the cut here divide it, so that the
 * others make no scraps. */
static void cut_facet(Skin *result, Facet facet, const Cut *cut, const Plane *planes, int count) {
    Facet inside = facet;
    for (int i = 0; i < count && inside.count >= 3; i++)
        split(&inside, cut->view, planes[i]);
    if (inside.count < 3 || has_finish_of(&facet, cut)) {
        *ARRAY_PUSH(result->facets) = facet;
        return;
    }
    for (int i = 0; i < count; i++) {
        if (!touches(&inside, cut->view, planes[i]))
            continue;
        Facet outside = split(&facet, cut->view, planes[i]);
        if (outside.count >= 3)
            *ARRAY_PUSH(result->facets) = outside;
    }
    if (cut->finish) {
        apply_finish(&facet, cut);
        *ARRAY_PUSH(result->facets) = facet;
    }
}

void skin_cut(Skin *skin, const Cut *cut) {
    if (cut->last_detail && skin->detail >= cut->last_detail)
        return;
    Plane planes[OUTLINE_POINTS + 1];
    int count = find_planes(cut, skin->detail, planes);
    Skin result = {.detail = skin->detail};
    for (int i = 0; i < skin->facets.count; i++)
        cut_facet(&result, skin->facets.items[i], cut, planes, count);
    skin_free(skin);
    *skin = result;
}

static void draw_facet(Pen pen, const Facet *facet, bool inside_out) {
    for (int side = 1; side >= -1; side -= 2) {
        Vertex vertices[FACET_CORNERS];
        for (int i = 0; i < facet->count; i++) {
            const Corner *corner = &facet->corners[inside_out ? facet->count - 1 - i : i];
            /* Lettering must read the right way on both sides. */
            Vec2 uv = {side > 0 ? corner->uv.x : 1 - corner->uv.x, corner->uv.y};
            vertices[i] = (Vertex){corner->position,
                                   vec3_scale(corner->normal, inside_out ? -1 : 1), uv, grey(1)};
        }
        draw_polygon(pen_scale(pen, 1, side, 1), vertices, facet->count);
    }
}

void skin_draw(Pen pen, const Skin *skin) {
    for (int i = 0; i < skin->facets.count; i++) {
        pen.finish = skin->facets.items[i].finish;
        pen.color = skin->facets.items[i].color;
        draw_facet(pen, &skin->facets.items[i], false);
    }
}

/* A cut leaves corners on a neighbour's edge, and rounding lets the sky prick through there. With
 * each edge moved out a little, facets overlap instead. */
static Facet widened(const Facet *facet) {
    const float overlap_m = 0.0005f;
    Facet wider = *facet;
    for (int i = 0; i < facet->count; i++) {
        int next = (i + 1) % facet->count;
        Vec3 edge = vec3_sub(facet->corners[next].position, facet->corners[i].position);
        Vec3 outwards =
            vec3_scale(vec3_normalize(vec3_cross(edge, facet->corners[i].normal)), overlap_m);
        wider.corners[i].position = vec3_add(wider.corners[i].position, outwards);
        wider.corners[next].position = vec3_add(wider.corners[next].position, outwards);
    }
    return wider;
}

void skin_draw_lining(Pen pen, const Skin *skin) {
    for (int i = 0; i < skin->facets.count; i++) {
        Facet facet = widened(&skin->facets.items[i]);
        if (facet.finish->transparency == 0)
            draw_facet(pen, &facet, true);
    }
}
