#include "client/render/buffers.h"

enum { STORE_BYTES = 1 << 18, STREAM_BYTES = 1 << 17 };

/* Gives the bound buffer new memory, with room for at least `needed` bytes. Returns its size. */
static size_t renew(size_t needed, size_t usual, GLenum usage) {
    size_t size = needed > usual ? needed : usual;
    glBufferData(GL_COPY_WRITE_BUFFER, size, NULL, usage);
    return size;
}

StoredMesh mesh_store_add(MeshStore *store, const Mesh *mesh) {
    size_t vertex_bytes = mesh->vertices.count * sizeof(Vertex);
    size_t index_bytes = mesh->indices.count * sizeof(uint32_t);
    size_t start = (store->used + sizeof(Vertex) - 1) / sizeof(Vertex) * sizeof(Vertex);
    bool is_full = start + vertex_bytes + index_bytes > store->size;
    if (is_full)
        glGenBuffers(1, ARRAY_PUSH(store->buffers));
    GLuint buffer = store->buffers.items[store->buffers.count - 1];
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer);
    if (is_full) {
        store->size = renew(vertex_bytes + index_bytes, STORE_BYTES, GL_STATIC_DRAW);
        start = 0;
    }
    glBufferSubData(GL_COPY_WRITE_BUFFER, start, vertex_bytes, mesh->vertices.items);
    glBufferSubData(GL_COPY_WRITE_BUFFER, start + vertex_bytes, index_bytes, mesh->indices.items);
    store->used = start + vertex_bytes + index_bytes;
    return (StoredMesh){buffer, start / sizeof(Vertex), (start + vertex_bytes) / sizeof(uint32_t),
                        mesh->indices.count};
}

void mesh_store_free(MeshStore *store) {
    glDeleteBuffers(store->buffers.count, store->buffers.items);
    free(store->buffers.items);
}

/* Nothing is ever written over, so the driver need not wait for what is still being drawn. */
int stream_add(Stream *stream, const void *items, int count, size_t item_size) {
    size_t bytes = count * item_size;
    glBindBuffer(GL_COPY_WRITE_BUFFER, stream->buffer);
    if (stream->used + bytes >= stream->size) {
        stream->size = renew(bytes, STREAM_BYTES, GL_STREAM_DRAW);
        stream->used = 0;
    }
    glBufferSubData(GL_COPY_WRITE_BUFFER, stream->used, bytes, items);
    stream->used += bytes;
    return stream->used / item_size - count;
}
