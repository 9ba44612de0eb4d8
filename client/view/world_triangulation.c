#include "client/view/world_triangulation.h"

enum { MAX_FLIPS_FOR_EDGE = 400, MAX_DEPTH = 200 };

typedef struct {
    int triangle, index; /* the edge opposite that corner */
} Edge;

static int next(int index) {
    return index == 2 ? 0 : index + 1;
}

static int previous(int index) {
    return index ? index - 1 : 2;
}

static Triangle *triangle_at(const Triangulation *mesh, int index) {
    return &mesh->triangles.items[index];
}

static Vec2 point_at(const Triangulation *mesh, int index) {
    return mesh->points.items[index].position;
}

/* Twice the area of a, b, c; positive if they go anticlockwise. Doubles hold it almost exactly. */
static double area(Vec2 a, Vec2 b, Vec2 c) {
    return ((double)b.x - a.x) * ((double)c.y - a.y) - ((double)b.y - a.y) * ((double)c.x - a.x);
}

static double point_area(const Triangulation *mesh, int a, int b, int c) {
    return area(point_at(mesh, a), point_at(mesh, b), point_at(mesh, c));
}

static bool is_in_circle(const Triangulation *mesh, const Triangle *triangle, Vec2 point) {
    double sum = 0;
    for (int i = 0; i < 3; i++) {
        Vec2 corner = point_at(mesh, triangle->corners[i]);
        double x = (double)corner.x - point.x, y = (double)corner.y - point.y;
        sum += (x * x + y * y) * area(point, point_at(mesh, triangle->corners[next(i)]),
                                      point_at(mesh, triangle->corners[previous(i)]));
    }
    return sum > 1e-3;
}

/* The same edge as the neighbour across it has it. */
static Edge twin(const Triangulation *mesh, Edge edge) {
    Edge other = {triangle_at(mesh, edge.triangle)->neighbours[edge.index]};
    while (other.index < 2 &&
           triangle_at(mesh, other.triangle)->neighbours[other.index] != edge.triangle)
        other.index++;
    return other;
}

/* Stores a triangle, and points its corners and its neighbours at it. */
static void store(Triangulation *mesh, int index, Triangle triangle) {
    *triangle_at(mesh, index) = triangle;
    for (int i = 0; i < 3; i++) {
        mesh->points.items[triangle.corners[i]].triangle = index;
        if (triangle.neighbours[i] < 0)
            continue;
        Triangle *other = triangle_at(mesh, triangle.neighbours[i]);
        for (int j = 0; j < 3; j++)
            if (other->corners[next(j)] == triangle.corners[previous(i)] &&
                other->corners[previous(j)] == triangle.corners[next(i)])
                other->neighbours[j] = index;
    }
}

/* Replaces an edge by the other diagonal of its two triangles, if they make a convex shape. Both
 * then have the corner that was opposite the edge as corner 0. */
static bool flip(Triangulation *mesh, Edge edge) {
    Triangle a = *triangle_at(mesh, edge.triangle);
    if (a.kept[edge.index] || a.neighbours[edge.index] < 0)
        return false;
    Edge across = twin(mesh, edge);
    Triangle b = *triangle_at(mesh, across.triangle);
    int i = edge.index, j = across.index, apex = a.corners[i], far = b.corners[j];
    int right = a.corners[next(i)], left = a.corners[previous(i)];
    if (point_area(mesh, apex, right, far) <= 0 || point_area(mesh, apex, far, left) <= 0)
        return false;
    store(mesh, edge.triangle,
          (Triangle){{apex, right, far},
                     {b.neighbours[next(j)], across.triangle, a.neighbours[previous(i)]},
                     {b.kept[next(j)], false, a.kept[previous(i)]},
                     a.hole});
    store(mesh, across.triangle,
          (Triangle){{apex, far, left},
                     {b.neighbours[previous(j)], a.neighbours[next(i)], edge.triangle},
                     {b.kept[previous(j)], a.kept[next(i)], false},
                     a.hole});
    return true;
}

/* Restores Delaunay's rule beyond edge 0 of a triangle whose corner 0 is new. */
static void settle(Triangulation *mesh, int index, int depth) {
    const Triangle *triangle = triangle_at(mesh, index);
    if (triangle->neighbours[0] < 0 || depth == MAX_DEPTH)
        return;
    Edge across = twin(mesh, (Edge){index, 0});
    Vec2 far = point_at(mesh, triangle_at(mesh, across.triangle)->corners[across.index]);
    if (is_in_circle(mesh, triangle, far) && flip(mesh, (Edge){index, 0})) {
        settle(mesh, index, depth + 1);
        settle(mesh, across.triangle, depth + 1);
    }
}

Triangulation triangulation_create(Vec2 low, Vec2 high) {
    Triangulation mesh = {0};
    const Vec2 corners[] = {low, {high.x, low.y}, high, {low.x, high.y}};
    for (int i = 0; i < COUNT_OF(corners); i++)
        *ARRAY_PUSH(mesh.points) = (TriangulationPoint){corners[i], i == 3};
    *ARRAY_PUSH(mesh.triangles) = (Triangle){{0, 1, 2}, {-1, 1, -1}};
    *ARRAY_PUSH(mesh.triangles) = (Triangle){{0, 2, 3}, {-1, -1, 0}};
    return mesh;
}

void triangulation_free(Triangulation *mesh) {
    free(mesh->points.items);
    free(mesh->triangles.items);
}

int triangulation_find(Triangulation *mesh, Vec2 position, float weights[3]) {
    int index = mesh->last_found;
    for (int step = 0; step < mesh->triangles.count + 16 && index >= 0; step++) {
        const Triangle *triangle = triangle_at(mesh, index);
        double areas[3];
        int way = -1;
        /* Trying the edges in a changing order keeps the walk from going round in circles. */
        for (int turn = 0, i = (step * step / 7 + step) % 3; turn < 3 && way < 0;
             turn++, i = next(i)) {
            areas[i] = area(point_at(mesh, triangle->corners[next(i)]),
                            point_at(mesh, triangle->corners[previous(i)]), position);
            way = areas[i] < 0 ? i : -1;
        }
        if (way < 0) {
            double total = areas[0] + areas[1] + areas[2];
            for (int i = 0; i < 3; i++)
                weights[i] = total > 0 ? (float)(areas[i] / total) : 1.0f / 3;
            return mesh->last_found = index;
        }
        index = triangle->neighbours[way];
    }
    return -1;
}

int triangulation_add(Triangulation *mesh, Vec2 position) {
    float weights[3];
    int index = triangulation_find(mesh, position, weights);
    if (index < 0)
        return -1;
    Triangle old = *triangle_at(mesh, index);
    for (int i = 0; i < 3; i++)
        if (vec2_distance(point_at(mesh, old.corners[i]), position) < 1e-3f)
            return old.corners[i];
    int point = mesh->points.count;
    *ARRAY_PUSH(mesh->points) = (TriangulationPoint){position};
    const int parts[] = {index, mesh->triangles.count, mesh->triangles.count + 1};
    for (int i = 1; i < 3; i++)
        *ARRAY_PUSH(mesh->triangles) = (Triangle){0};
    for (int i = 0; i < 3; i++)
        store(mesh, parts[i],
              (Triangle){{point, old.corners[next(i)], old.corners[previous(i)]},
                         {old.neighbours[i], parts[next(i)], parts[previous(i)]},
                         {old.kept[i]},
                         old.hole});
    for (int i = 0; i < 3; i++)
        settle(mesh, parts[i], 0);
    return point;
}

/* Of the triangles round `from`, the one by which the line to `to` leaves: along its right-hand
 * edge, or through it. Gives its far edge; the triangle is -1 if there is none. */
static Edge leaving_edge(const Triangulation *mesh, int from, int to) {
    int start = mesh->points.items[from].triangle, index = start;
    do {
        const Triangle *triangle = triangle_at(mesh, index);
        int i = triangle->corners[0] == from ? 0 : triangle->corners[1] == from ? 1 : 2;
        if (point_area(mesh, from, triangle->corners[next(i)], to) >= 0 &&
            point_area(mesh, from, triangle->corners[previous(i)], to) < 0)
            return (Edge){index, i};
        index = triangle->neighbours[next(i)];
    } while (index >= 0 && index != start);
    return (Edge){-1};
}

/* Follows the line from `edge` on towards `to`, and flips the first edge that will, after passing
 * over `skip` of them. */
static bool flip_crossing(Triangulation *mesh, Edge edge, int from, int to, int skip) {
    for (;; skip--) {
        const Triangle *triangle = triangle_at(mesh, edge.triangle);
        if (triangle->kept[edge.index] || triangle->neighbours[edge.index] < 0)
            return false;
        if (skip <= 0 && flip(mesh, edge))
            return true;
        edge = twin(mesh, edge);
        int far = triangle_at(mesh, edge.triangle)->corners[edge.index];
        if (far == to || skip < -MAX_FLIPS_FOR_EDGE)
            return true;
        edge.index = point_area(mesh, from, to, far) > 0 ? next(edge.index) : previous(edge.index);
    }
}

bool triangulation_keep_edge(Triangulation *mesh, int from, int to) {
    for (int flips = 0; flips < MAX_FLIPS_FOR_EDGE && from >= 0 && to >= 0; flips++) {
        Edge edge = leaving_edge(mesh, from, to);
        if (edge.triangle < 0)
            return false;
        Triangle *triangle = triangle_at(mesh, edge.triangle);
        if (triangle->corners[next(edge.index)] == to) {
            Edge wanted = {edge.triangle, previous(edge.index)};
            triangle->kept[wanted.index] = true;
            if (triangle->neighbours[wanted.index] >= 0) {
                Edge other = twin(mesh, wanted);
                triangle_at(mesh, other.triangle)->kept[other.index] = true;
            }
            return true;
        }
        /* Always starting with the first edge could flip one back and forth for ever. */
        if (!flip_crossing(mesh, edge, from, to,
                           flips < 8 ? 0 : (flips * flips / 5) % (2 + flips / 16)))
            return false;
    }
    return false;
}

void triangulation_cut_left(Triangulation *mesh, int from, int to) {
    Edge edge = from < 0 || to < 0 ? (Edge){-1} : leaving_edge(mesh, from, to);
    if (edge.triangle >= 0 && triangle_at(mesh, edge.triangle)->corners[next(edge.index)] == to)
        triangle_at(mesh, edge.triangle)->hole = true;
}
