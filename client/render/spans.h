/* A large mesh as short runs of triangles that lie together. What reaches only part of it, such as
 * the view, a lamp or a shadow, then costs only there. */
#pragma once

#include "client/content/mesh.h"

typedef struct {
    Bounds bounds;
    int first_index, index_count;
} Span;

typedef ARRAY(Span) Spans;

/* Writes the mesh's indices to `sorted` with its triangles in a new order, and gives the runs that
 * make that up, end to end. The caller frees their items. */
Spans spans_divide(const Mesh *mesh, uint32_t *sorted);
