#include "client/render/spans.h"

enum { SPAN_TRIANGLES = 4 };

typedef struct {
    uint32_t indices[3];
    Bounds bounds;
    float order;
} Triangle;

static int compare_orders(const void *left, const void *right) {
    float a = ((const Triangle *)left)->order, b = ((const Triangle *)right)->order;
    return (a > b) - (a < b);
}

/* Halves them across their longer side until they are few. */
static void divide(Spans *spans, Triangle *all, int first, int count) {
    Triangle *triangles = all + first;
    Bounds bounds = BOUNDS_EMPTY, centres = BOUNDS_EMPTY;
    for (int i = 0; i < count; i++) {
        bounds = bounds_union(bounds, triangles[i].bounds);
        centres = bounds_add_point(centres, bounds_centre(triangles[i].bounds));
    }
    if (count <= SPAN_TRIANGLES) {
        *ARRAY_PUSH(*spans) = (Span){bounds, 3 * first, 3 * count};
        return;
    }
    Vec3 size = vec3_sub(centres.high, centres.low);
    for (int i = 0; i < count; i++) {
        Vec3 centre = bounds_centre(triangles[i].bounds);
        triangles[i].order = size.x > size.y ? centre.x : centre.y;
    }
    qsort(triangles, count, sizeof *triangles, compare_orders);
    divide(spans, all, first, count / 2);
    divide(spans, all, first + count / 2, count - count / 2);
}

Spans spans_divide(const Mesh *mesh, uint32_t *sorted) {
    int count = mesh->indices.count / 3;
    Triangle *triangles = memory_alloc(count, sizeof *triangles);
    for (int i = 0; i < count; i++) {
        triangles[i].bounds = BOUNDS_EMPTY;
        for (int k = 0; k < 3; k++) {
            uint32_t index = triangles[i].indices[k] = mesh->indices.items[3 * i + k];
            triangles[i].bounds =
                bounds_add_point(triangles[i].bounds, mesh->vertices.items[index].position);
        }
    }
    Spans spans = {0};
    divide(&spans, triangles, 0, count);
    for (int i = 0; i < 3 * count; i++)
        sorted[i] = triangles[i / 3].indices[i % 3];
    free(triangles);
    return spans;
}
