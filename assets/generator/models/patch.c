#include "assets/generator/models/patch.h"

#include <meshoptimizer.h>

#define SAME_PLACE_M 1e-4f

enum { ALL_EDGES = 1 | 2 | 4 };

typedef ARRAY(Vec3) Places;

/* A vertex as the triangles of one finish and colour share it. */
typedef struct {
    Vertex vertex;
    const Finish *finish;
} Shared;

typedef struct {
    ARRAY(Shared) vertices;
    ARRAY(unsigned) indices;
} Welded;

static Vec3 snap(Places *places, Vec3 point) {
    for (int i = 0; i < places->count; i++)
        if (vec3_distance(places->items[i], point) < SAME_PLACE_M)
            return places->items[i];
    return *ARRAY_PUSH(*places) = point;
}

static bool is_sliver(const Triangle *triangle) {
    Vec3 a = triangle->corners[0].position, b = triangle->corners[1].position,
         c = triangle->corners[2].position;
    float longest = maxf(vec3_distance(a, b), maxf(vec3_distance(b, c), vec3_distance(c, a)));
    return vec3_length(vec3_cross(vec3_sub(b, a), vec3_sub(c, a))) <= SAME_PLACE_M * longest;
}

/* Whether one of the places lies on the edge, short of its ends; and if so, the vertex there. */
static bool find_on_edge(const Places *places, const Vertex *from, const Vertex *to,
                         Vertex *found) {
    Vec3 edge = vec3_sub(to->position, from->position);
    for (int i = 0; i < places->count; i++) {
        Vec3 place = places->items[i];
        float t = vec3_dot(vec3_sub(place, from->position), edge) / vec3_dot(edge, edge);
        if (vec3_dot(vec3_sub(place, from->position), vec3_sub(place, to->position)) < 0 &&
            vec3_distance(vec3_add_scaled(from->position, edge, t), place) < SAME_PLACE_M) {
            *found = (Vertex){place, vec3_lerp(from->normal, to->normal, t),
                              vec2_lerp(from->uv, to->uv, t), from->color};
            return true;
        }
    }
    return false;
}

static unsigned share(Welded *welded, const Vertex *vertex, const Finish *finish) {
    for (int i = 0; i < welded->vertices.count; i++) {
        const Shared *known = &welded->vertices.items[i];
        if (known->finish == finish &&
            vec3_distance(known->vertex.position, vertex->position) == 0 &&
            vec3_distance(known->vertex.color, vertex->color) == 0)
            return i;
    }
    *ARRAY_PUSH(welded->vertices) = (Shared){*vertex, finish};
    return welded->vertices.count - 1;
}

/* Adds it in pieces, divided wherever a neighbour has a corner on one of its `outer` edges, which
 * are bits. */
static void weld(Welded *welded, const Places *places, Triangle triangle, unsigned outer) {
    for (int i = 0; i < 3; i++) {
        int next = (i + 1) % 3, last = (i + 2) % 3;
        Vertex middle;
        if (!(outer & 1u << i) ||
            !find_on_edge(places, &triangle.corners[i], &triangle.corners[next], &middle))
            continue;
        Triangle before = triangle, after = triangle;
        before.corners[next] = after.corners[i] = middle;
        weld(welded, places, before, outer & ~(1u << next));
        weld(welded, places, after, outer & ~(1u << last));
        return;
    }
    for (int i = 0; i < 3; i++)
        *ARRAY_PUSH(welded->indices) = share(welded, &triangle.corners[i], triangle.finish);
}

/* Takes the patch's triangles, and leaves it empty. */
static Welded weld_patch(Patch *patch) {
    Places places = {0};
    for (int i = 0; i < 3 * patch->count; i++) {
        Vec3 *position = &patch->items[i / 3].corners[i % 3].position;
        *position = snap(&places, *position);
    }
    Welded welded = {0};
    for (int i = 0; i < patch->count; i++)
        if (!is_sliver(&patch->items[i]))
            weld(&welded, &places, patch->items[i], ALL_EDGES);
    free(places.items);
    patch->count = 0;
    return welded;
}

/* Adds the triangles to the patch, and frees them. */
static void loosen(Welded welded, Patch *patch) {
    const Shared *vertices = welded.vertices.items;
    for (int i = 0; i < welded.indices.count; i += 3) {
        const unsigned *at = &welded.indices.items[i];
        *ARRAY_PUSH(*patch) =
            (Triangle){{vertices[at[0]].vertex, vertices[at[1]].vertex, vertices[at[2]].vertex},
                       vertices[at[0]].finish};
    }
    free(welded.vertices.items);
    free(welded.indices.items);
}

void patch_simplify(Patch *patch, float tolerance_m) {
    Welded welded = weld_patch(patch);
    /* Two vertices in one place are a seam to meshoptimizer, which it shortens but keeps. */
    const float *positions = &welded.vertices.items->vertex.position.x;
    float size_m = meshopt_simplifyScale(positions, welded.vertices.count, sizeof(Shared));
    welded.indices.count = (int)meshopt_simplify(
        welded.indices.items, welded.indices.items, welded.indices.count, positions,
        welded.vertices.count, sizeof(Shared), 0, tolerance_m / size_m, 0, NULL);
    loosen(welded, patch);
    /* That can leave a triangle with no area along a straight seam. */
    loosen(weld_patch(patch), patch);
}
