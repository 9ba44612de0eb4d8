#include "client/content/normals.h"

#include <meshoptimizer.h>

#define CREASE_COSINE 0.5f

enum { MOST_NEIGHBOURS = 64 }; /* of a corner; it keeps the hub of a huge fan quick */

/* For each corner of a triangle, the next at the same position, round and round. */
static uint32_t *link_corners(const Mesh *mesh) {
    size_t count = (size_t)mesh->indices.count;
    uint32_t *next = memory_alloc(count, sizeof *next);
    meshopt_generateShadowIndexBuffer(next, mesh->indices.items, count, mesh->vertices.items,
                                      (size_t)mesh->vertices.count, sizeof(Vec3), sizeof(Vertex));
    uint32_t *first = memory_alloc((size_t)mesh->vertices.count, sizeof *first); /* plus 1 */
    for (uint32_t corner = 0; corner < count; corner++) {
        uint32_t *ring = &first[next[corner]];
        *ring = *ring ? *ring : corner + 1;
        next[corner] = *ring == corner + 1 ? corner : next[*ring - 1];
        next[*ring - 1] = corner;
    }
    free(first);
    return next;
}

static Vec3 *face_normals(const Mesh *mesh) {
    Vec3 *normals = memory_alloc((size_t)mesh->indices.count / 3, sizeof *normals);
    const Vertex *vertices = mesh->vertices.items;
    for (int i = 0; i < mesh->indices.count; i += 3) {
        const uint32_t *corner = &mesh->indices.items[i];
        Vec3 first = vertices[corner[0]].position;
        normals[i / 3] = vec3_normalize(vec3_cross(vec3_sub(vertices[corner[1]].position, first),
                                                   vec3_sub(vertices[corner[2]].position, first)));
    }
    return normals;
}

/* Rounded, so that corners which add the same faces in another order still weld. */
static Vec3 corner_normal(const Vec3 *faces, const uint32_t *next, uint32_t corner) {
    const float steps = 1024;
    Vec3 own = faces[corner / 3], sum = own;
    uint32_t other = next[corner];
    for (int i = 0; other != corner && i < MOST_NEIGHBOURS; i++, other = next[other])
        if (vec3_dot(faces[other / 3], own) > CREASE_COSINE)
            sum = vec3_add(sum, faces[other / 3]);
    if (!(vec3_length(sum) > 0))
        return (Vec3){0, 0, 1};
    sum = vec3_scale(vec3_normalize(sum), steps);
    return vec3_normalize((Vec3){round_to_int(sum.x), round_to_int(sum.y), round_to_int(sum.z)});
}

void normals_make(Mesh *mesh) {
    size_t count = (size_t)mesh->indices.count;
    if (count == 0)
        return;
    uint32_t *next = link_corners(mesh);
    Vec3 *faces = face_normals(mesh);
    Vertex *corners = memory_alloc(count, sizeof *corners);
    for (uint32_t i = 0; i < count; i++) {
        corners[i] = mesh->vertices.items[mesh->indices.items[i]];
        corners[i].normal = corner_normal(faces, next, i);
    }
    free(faces);
    free(next);

    size_t used = meshopt_generateVertexRemap(mesh->indices.items, NULL, count, corners, count,
                                              sizeof(Vertex));
    free(mesh->vertices.items);
    mesh->vertices.items = memory_alloc(used, sizeof(Vertex));
    mesh->vertices.count = mesh->vertices.capacity = (int)used;
    meshopt_remapVertexBuffer(mesh->vertices.items, corners, count, sizeof(Vertex),
                              mesh->indices.items);
    free(corners);
}
