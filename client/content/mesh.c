#include "client/content/mesh.h"

#include <meshoptimizer.h>
#include <string.h>

uint32_t mesh_add_vertex(Mesh *mesh, Vertex vertex) {
    *ARRAY_PUSH(mesh->vertices) = vertex;
    return (uint32_t)mesh->vertices.count - 1;
}

void mesh_add_triangle(Mesh *mesh, uint32_t a, uint32_t b, uint32_t c) {
    *ARRAY_PUSH(mesh->indices) = a;
    *ARRAY_PUSH(mesh->indices) = b;
    *ARRAY_PUSH(mesh->indices) = c;
}

static void mesh_add_quad(Mesh *mesh, uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    mesh_add_triangle(mesh, a, b, c);
    mesh_add_triangle(mesh, a, c, d);
}

void mesh_add_box(Mesh *mesh) {
    static const Vec3 normals[] = {{1, 0, 0},  {-1, 0, 0}, {0, 1, 0},
                                   {0, -1, 0}, {0, 0, 1},  {0, 0, -1}};
    static const Vec2 corners[] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
    for (int side = 0; side < COUNT_OF(normals); side++) {
        Vec3 normal = normals[side], up = normal.z == 0 ? (Vec3){0, 0, 1} : (Vec3){0, 1, 0};
        Vec3 right = vec3_cross(up, normal);
        uint32_t first = (uint32_t)mesh->vertices.count;
        for (int i = 0; i < COUNT_OF(corners); i++) {
            Vec3 point = vec3_add_scaled(vec3_scale(normal, 0.5f), right, corners[i].x - 0.5f);
            point = vec3_add_scaled(point, up, 0.5f - corners[i].y);
            mesh_add_vertex(mesh, (Vertex){point, normal, corners[i], RGBA_WHITE});
        }
        mesh_add_quad(mesh, first, first + 1, first + 2, first + 3);
    }
}

void mesh_add_sphere(Mesh *mesh, int segments) {
    int rings = segments / 2;
    for (int ring = 0; ring <= rings; ring++)
        for (int segment = 0; segment <= segments; segment++) {
            Vec2 uv = {(float)segment / segments, (float)ring / rings};
            Vec2 round = vec2_scale(vec2_from_angle(2 * PI * uv.x), det_sin(PI * uv.y));
            Vec3 normal = vec3_from_xy(round, det_cos(PI * uv.y));
            uint32_t last =
                mesh_add_vertex(mesh, (Vertex){vec3_scale(normal, 0.5f), normal, uv, RGBA_WHITE});
            if (ring > 0 && segment > 0)
                mesh_add_quad(mesh, last - 1, last, last - segments - 1, last - segments - 2);
        }
}

Mesh mesh_simplify(const Mesh *mesh, float fraction) {
    /* Simplification stops short rather than move a surface by more than this part of its size. */
    float max_error = 0.06f * (1 - fraction);
    size_t index_count = mesh->indices.count, vertex_count = mesh->vertices.count;
    Mesh simple = {0};
    if (index_count == 0)
        return simple;
    uint32_t *indices = memory_alloc(index_count, sizeof *indices);
    Vertex *vertices = memory_alloc(vertex_count, sizeof *vertices);
    size_t kept = meshopt_simplify(indices, mesh->indices.items, index_count,
                                   &mesh->vertices.items->position.x, vertex_count, sizeof(Vertex),
                                   (size_t)(index_count * fraction), max_error, 0, NULL);
    size_t used = meshopt_optimizeVertexFetch(vertices, indices, kept, mesh->vertices.items,
                                              vertex_count, sizeof(Vertex));
    simple.indices.items =
        memcpy(memory_alloc(kept, sizeof *indices), indices, kept * sizeof *indices);
    simple.indices.count = simple.indices.capacity = (int)kept;
    simple.vertices.items =
        memcpy(memory_alloc(used, sizeof *vertices), vertices, used * sizeof *vertices);
    simple.vertices.count = simple.vertices.capacity = (int)used;
    free(indices);
    free(vertices);
    return simple;
}

Bounds mesh_bounds(const Mesh *mesh) {
    Bounds bounds = BOUNDS_EMPTY;
    for (int i = 0; i < mesh->vertices.count; i++)
        bounds = bounds_add_point(bounds, mesh->vertices.items[i].position);
    return bounds;
}

void mesh_free(Mesh *mesh) {
    free(mesh->vertices.items);
    free(mesh->indices.items);
    *mesh = (Mesh){0};
}
