/* Triangle meshes in memory. Front faces wind anticlockwise. */
#pragma once

#include "client/content/bounds.h"
#include "client/content/image.h"
#include "common/base/memory.h"
#include "common/base/vector.h"

typedef struct {
    Vec3 position, normal;
    Vec2 uv;    /* 0, 0 is the top left of an image */
    Rgba color; /* multiplies the material's */
} Vertex;

/* All zero is empty. */
typedef struct {
    ARRAY(Vertex) vertices;
    ARRAY(uint32_t) indices; /* three to a triangle */
} Mesh;

/* Returns its index. */
uint32_t mesh_add_vertex(Mesh *mesh, Vertex vertex);
void mesh_add_triangle(Mesh *mesh, uint32_t a, uint32_t b, uint32_t c);
/* White shapes one unit across, about the origin. */
void mesh_add_box(Mesh *mesh);
void mesh_add_sphere(Mesh *mesh, int segments);

/* A copy with about `fraction` of the triangles, by quadric simplification. */
Mesh mesh_simplify(const Mesh *mesh, float fraction);
Bounds mesh_bounds(const Mesh *mesh);
void mesh_free(Mesh *mesh);
