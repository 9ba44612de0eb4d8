#include "client/render/spans.h"

#include <meshoptimizer.h>

enum { SPAN_INDICES = 3 * 4 };

Spans spans_divide(const Mesh *mesh, uint32_t *sorted) {
    int count = mesh->indices.count;
    meshopt_spatialSortTriangles(sorted, mesh->indices.items, count,
                                 &mesh->vertices.items->position.x, mesh->vertices.count,
                                 sizeof(Vertex));
    Spans spans = {0};
    for (int first = 0; first < count; first += SPAN_INDICES) {
        Span span = {BOUNDS_EMPTY, first, mini(SPAN_INDICES, count - first)};
        for (int i = first; i < first + span.index_count; i++)
            span.bounds = bounds_add_point(span.bounds, mesh->vertices.items[sorted[i]].position);
        *ARRAY_PUSH(spans) = span;
    }
    return spans;
}
