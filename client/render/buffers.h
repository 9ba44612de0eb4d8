/* Room in OpenGL's buffers. A driver takes long to make a buffer or to change to another, so each
 * of these hands out parts of a few. All zero is empty. */
#pragma once

#include <epoxy/gl.h>

#include "client/content/mesh.h"

/* Meshes that are freed together. */
typedef struct {
    ARRAY(GLuint) buffers;
    size_t used, size; /* of the last */
} MeshStore;

/* One buffer holds both its vertices and its indices. */
typedef struct {
    GLuint buffer;
    int first_vertex, first_index, index_count;
} StoredMesh;

StoredMesh mesh_store_add(MeshStore *store, const Mesh *mesh);
void mesh_store_free(MeshStore *store);

/* Items that are drawn once. */
typedef struct {
    GLuint buffer; /* the caller makes and deletes it */
    size_t used, size;
} Stream;

/* Returns the index of the first in the buffer. They last until more are added. */
int stream_add(Stream *stream, const void *items, int count, size_t item_size);

/* OpenGL takes a place in a buffer as a pointer. */
static inline const void *buffer_offset(size_t offset) {
    return (const void *)offset; /* NOLINT(performance-no-int-to-ptr) */
}
