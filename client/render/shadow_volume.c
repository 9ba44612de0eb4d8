#include "client/render/shadow_volume.h"

#include <assert.h>

#define REACH_M 160

enum { EXEMPT = 0x80, COUNT_BITS = 0x7f }; /* in the stencil buffer */

typedef struct {
    Vec2 seen; /* from the sun */
    Vec3 position;
} HullPoint;

static int leftmost_first(const void *left, const void *right) {
    Vec2 a = ((const HullPoint *)left)->seen, b = ((const HullPoint *)right)->seen;
    return a.x != b.x ? (a.x > b.x) - (a.x < b.x) : (a.y > b.y) - (a.y < b.y);
}

static bool turns_left(const HullPoint *a, const HullPoint *b, const HullPoint *c) {
    return vec2_cross(vec2_sub(b->seen, a->seen), vec2_sub(c->seen, b->seen)) > 0;
}

/* The convex outline, anticlockwise, by Andrew's monotone chain. Returns its length. */
static int find_outline(HullPoint *points, int count, HullPoint *outline) {
    qsort(points, count, sizeof *points, leftmost_first);
    int length = 0;
    for (int half = 0; half < 2; half++) {
        int start = length;
        for (int i = 0; i < count; i++) {
            const HullPoint *next = &points[half ? count - 1 - i : i];
            while (length >= start + 2 &&
                   !turns_left(&outline[length - 2], &outline[length - 1], next))
                length--;
            outline[length++] = *next;
        }
        length--;
    }
    return length;
}

static void add_triangle(FlatVertices *vertices, Vec3 a, Vec3 b, Vec3 c, Rgba color) {
    *ARRAY_PUSH(*vertices) = (FlatVertex){a, .color = color};
    *ARRAY_PUSH(*vertices) = (FlatVertex){b, .color = color};
    *ARRAY_PUSH(*vertices) = (FlatVertex){c, .color = color};
}

static void add_volume(const Pass *pass, const Object *object, Rgba color) {
    Vec3 sun = pass->stage->sun_direction, across = vec3_normalize((Vec3){-sun.y, sun.x, 0});
    Vec3 above = vec3_cross(sun, across);
    HullPoint points[GEOMETRY_HULL_POINTS], outline[2 * GEOMETRY_HULL_POINTS];
    int count = object->geometry->hull.count;
    assert(count <= GEOMETRY_HULL_POINTS);
    for (int i = 0; i < count; i++) {
        Vec3 offset = mat3_apply(&object->transform.basis, object->geometry->hull.items[i]);
        points[i] = (HullPoint){{vec3_dot(offset, across), vec3_dot(offset, above)},
                                vec3_add(offset, object->transform.origin)};
    }
    int length = find_outline(points, count, outline);
    Vec3 ends[2 * GEOMETRY_HULL_POINTS];
    float floor_m = object->bounds.low.z - 0.25f;
    for (int i = 0; i < length; i++) {
        ends[i] =
            vec3_add_scaled(outline[i].position, sun, (floor_m - outline[i].position.z) / sun.z);
        /* Starting a little sunward keeps the lid above the road where it meets the tyres. */
        outline[i].position = vec3_add_scaled(outline[i].position, sun, 0.1f / sun.z);
    }
    FlatVertices *vertices = &pass->device->flat;
    for (int i = 0; i < length; i++) {
        int next = (i + 1) % length;
        add_triangle(vertices, outline[i].position, ends[i], ends[next], color);
        add_triangle(vertices, outline[i].position, ends[next], outline[next].position, color);
        if (i > 0 && next > 0) {
            add_triangle(vertices, outline[0].position, outline[i].position, outline[next].position,
                         color);
            add_triangle(vertices, ends[0], ends[next], ends[i], color);
        }
    }
}

/* What a level surface's colour is multiplied by when it loses the sun. */
static Vec3 shade_factor(const ViewUniforms *view) {
    Vec3 sky = view->sky_light, lit = vec3_add_scaled(sky, view->sun_light, view->sun_direction.z);
    return (Vec3){sqrtf(sky.x / (lit.x + 1e-6f)), sqrtf(sky.y / (lit.y + 1e-6f)),
                  sqrtf(sky.z / (lit.z + 1e-6f))};
}

/* Scenery in front of a car leaves the car's mark, which hardly shows and saves every other pixel
 * a write to the stencil buffer. */
void shadow_volumes_exempt(bool exempt) {
    if (!exempt) {
        glDisable(GL_STENCIL_TEST);
        return;
    }
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_ALWAYS, EXEMPT, 0xff);
    glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
}

void shadow_volumes_draw(const Pass *pass) {
    Device *device = pass->device;
    const Objects *moving = &pass->stage->objects[KEPT_FRAME];
    Rgba shade = rgba_from(shade_factor(&pass->uniforms), 1);
    for (int i = 0; i < moving->count; i++) {
        const Object *object = &moving->items[i];
        float distance_m = bounds_distance(object->bounds, pass->lens.eye);
        if (object->casts_shadow &&
            (distance_m < REACH_M * pass->gather.detail || pass->is_warming))
            add_volume(pass, object, shade);
    }
    int count = device->flat.count;

    /* Counts the faces behind each pixel, which is right even when the eye is inside a volume. */
    device_set_state(MIX_NONE, DEPTH_TEST);
    glColorMask(false, false, false, false);
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_EQUAL, 0, EXEMPT);
    glStencilMask(COUNT_BITS);
    glStencilOpSeparate(GL_BACK, GL_KEEP, GL_INCR_WRAP, GL_KEEP);
    glStencilOpSeparate(GL_FRONT, GL_KEEP, GL_DECR_WRAP, GL_KEEP);
    device_draw_flat(device, GL_TRIANGLES, 0, &pass->lens.matrix);

    /* The volumes' far sides cover every pixel that was marked, and far fewer than the screen. */
    device->flat.count = count;
    device_set_state(MIX_STRAIGHT, DEPTH_NONE);
    glBlendFunc(GL_DST_COLOR, GL_ZERO);
    glColorMask(true, true, true, true);
    glEnable(GL_CULL_FACE);
    glFrontFace(pass->lens.flipped ? GL_CCW : GL_CW);
    glStencilFunc(GL_NOTEQUAL, 0, COUNT_BITS);
    glStencilOp(GL_KEEP, GL_KEEP, GL_ZERO);
    device_draw_flat(device, GL_TRIANGLES, 0, &pass->lens.matrix);
    glStencilMask(0xff);
    glDisable(GL_STENCIL_TEST);
}
