#include "client/view/world_batch.h"

#include <string.h>

enum { RECENT_VERTICES = 1 << 14 };

typedef struct {
    int column, row;
    Mesh mesh;
} Square;

struct Batch {
    float squares_m[FINISH_COUNT];
    ARRAY(Square) squares[FINISH_COUNT];
    /* By a hash of its position, where a vertex was last put: neighbours share it if it matches. */
    uint32_t recent[RECENT_VERTICES];
};

Batch *batch_create(const float squares_m[FINISH_COUNT]) {
    Batch *batch = memory_alloc(1, sizeof(Batch));
    memcpy(batch->squares_m, squares_m, sizeof batch->squares_m);
    return batch;
}

static Mesh *mesh_at(Batch *batch, Finish finish, Vec3 place) {
    int column = round_to_int(place.x / batch->squares_m[finish]);
    int row = round_to_int(place.y / batch->squares_m[finish]);
    for (int i = batch->squares[finish].count - 1; i >= 0; i--) {
        Square *square = &batch->squares[finish].items[i];
        if (square->column == column && square->row == row)
            return &square->mesh;
    }
    Square *square = ARRAY_PUSH(batch->squares[finish]);
    *square = (Square){column, row};
    return &square->mesh;
}

static bool is_same_place(Vec3 a, Vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static bool is_same_vertex(const Vertex *a, const Vertex *b) {
    return is_same_place(a->position, b->position) && is_same_place(a->normal, b->normal) &&
           a->uv.x == b->uv.x && a->uv.y == b->uv.y &&
           memcmp(&a->color, &b->color, sizeof(Rgba)) == 0;
}

static uint32_t share_vertex(Batch *batch, Finish finish, Mesh *mesh, Vertex vertex) {
    uint64_t hash = hash_bytes(HASH_START + finish, &vertex.position, sizeof vertex.position);
    uint32_t *index = &batch->recent[hash % RECENT_VERTICES];
    if (*index >= (uint32_t)mesh->vertices.count ||
        !is_same_vertex(&mesh->vertices.items[*index], &vertex))
        *index = mesh_add_vertex(mesh, vertex);
    return *index;
}

static void add_triangle(Batch *batch, Finish finish, Mesh *mesh, Vertex a, Vertex b, Vertex c) {
    if (is_same_place(a.position, b.position) || is_same_place(b.position, c.position) ||
        is_same_place(c.position, a.position))
        return;
    uint32_t first = share_vertex(batch, finish, mesh, a),
             second = share_vertex(batch, finish, mesh, b);
    mesh_add_triangle(mesh, first, second, share_vertex(batch, finish, mesh, c));
}

void batch_triangle(Batch *batch, Finish finish, Vertex a, Vertex b, Vertex c) {
    Vec3 middle = vec3_lerp(vec3_lerp(a.position, b.position, 0.5f), c.position, 1.0f / 3);
    add_triangle(batch, finish, mesh_at(batch, finish, middle), a, b, c);
}

void batch_quad(Batch *batch, Finish finish, Vertex a, Vertex b, Vertex c, Vertex d) {
    Mesh *mesh = mesh_at(batch, finish, a.position);
    add_triangle(batch, finish, mesh, a, b, c);
    add_triangle(batch, finish, mesh, a, c, d);
}

void batch_face(Batch *batch, Finish finish, const Vec3 corners[4], Rect uv, Rgba color) {
    Vec3 normal = vec3_normalize(
        vec3_cross(vec3_sub(corners[2], corners[0]), vec3_sub(corners[3], corners[1])));
    batch_quad(batch, finish, (Vertex){corners[0], normal, {uv.x, uv.y}, color},
               (Vertex){corners[1], normal, {uv.x + uv.width, uv.y}, color},
               (Vertex){corners[2], normal, {uv.x + uv.width, uv.y + uv.height}, color},
               (Vertex){corners[3], normal, {uv.x, uv.y + uv.height}, color});
}

void batch_post(Batch *batch, Finish finish, Vec3 foot, float height_m, Vec2 forward, Vec2 left) {
    for (int side = 0; side < 4; side++) {
        Vec2 middle = vec2_add(vec3_xy(foot), forward);
        Vec2 from = vec2_sub(middle, left), to = vec2_add(middle, left);
        const Vec3 corners[] = {vec3_from_xy(from, foot.z), vec3_from_xy(to, foot.z),
                                vec3_from_xy(to, foot.z + height_m),
                                vec3_from_xy(from, foot.z + height_m)};
        batch_face(batch, finish, corners, (Rect){0, 0, 2 * vec2_length(left), height_m},
                   RGBA_WHITE);
        Vec2 turned = left;
        left = vec2_scale(forward, -1);
        forward = turned;
    }
}

void batch_finish(Batch *batch, BatchVisitor *visit, void *context) {
    for (Finish finish = 0; finish < FINISH_COUNT; finish++) {
        for (int i = 0; i < batch->squares[finish].count; i++) {
            Mesh *mesh = &batch->squares[finish].items[i].mesh;
            if (mesh->indices.count)
                visit(finish, mesh, context);
            mesh_free(mesh);
        }
        free(batch->squares[finish].items);
    }
    free(batch);
}
