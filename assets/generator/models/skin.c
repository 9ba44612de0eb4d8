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
    free(skin->facets.items);
    *skin = result;
}

static Vertex facet_vertex(const Facet *facet, int index) {
    const Corner *corner = &facet->corners[index];
    return (Vertex){corner->position, corner->normal, corner->uv, facet->color};
}

Patch skin_finish(Skin *skin) {
    static const float tolerances_m[DETAIL_LEVELS] = {0.002f, 0.007f, 0.02f};
    Patch patch = {0};
    for (int i = 0; i < skin->facets.count; i++) {
        const Facet *facet = &skin->facets.items[i];
        for (int k = 2; k < facet->count; k++)
            *ARRAY_PUSH(patch) = (Triangle){
                {facet_vertex(facet, 0), facet_vertex(facet, k - 1), facet_vertex(facet, k)},
                facet->finish};
    }
    free(skin->facets.items);
    patch_simplify(&patch, tolerances_m[skin->detail]);
    return patch;
}

static void draw_both_halves(Pen pen, Triangle triangle) {
    draw_polygon(pen, triangle.corners, 3);
    for (int i = 0; i < 3; i++) /* lettering must read the right way on both sides */
        triangle.corners[i].uv.x = 1 - triangle.corners[i].uv.x;
    draw_polygon(pen_scale(pen, 1, -1, 1), triangle.corners, 3);
}

void skin_draw(Pen pen, const Patch *half) {
    for (int i = 0; i < half->count; i++)
        draw_both_halves(pen_finish(pen, half->items[i].finish, 0xffffff), half->items[i]);
}

void skin_draw_lining(Pen pen, const Patch *half) {
    for (int i = 0; i < half->count; i++) {
        Triangle inside;
        for (int k = 0; k < 3; k++) {
            const Vertex *outside = &half->items[i].corners[2 - k];
            inside.corners[k] =
                (Vertex){outside->position, vec3_scale(outside->normal, -1), .color = grey(1)};
        }
        if (half->items[i].finish->transparency == 0)
            draw_both_halves(pen, inside);
    }
}
