/* A Delaunay triangulation of a rectangle, to which points are added one by one, and in which
 * chosen edges are kept whatever is added later. */
#pragma once

#include "common/base/memory.h"
#include "common/base/vector.h"

/* Corners go anticlockwise. Edge i lies opposite corner i. */
typedef struct {
    int corners[3];
    int neighbours[3]; /* -1 at the rectangle's border */
    bool kept[3];
    bool hole;
} Triangle;

typedef struct {
    Vec2 position;
    int triangle; /* one that has it as a corner */
} TriangulationPoint;

typedef struct {
    ARRAY(TriangulationPoint) points; /* the first four are the rectangle's corners */
    ARRAY(Triangle) triangles;
    int last_found;
} Triangulation;

Triangulation triangulation_create(Vec2 low, Vec2 high);
void triangulation_free(Triangulation *mesh);

/* The triangle that holds a position inside the rectangle, with the weights of its corners there;
 * quickest near the last one found. -1 if the search fails, as it may among crossed edges. */
int triangulation_find(Triangulation *mesh, Vec2 position, float weights[3]);

/* Returns the new point's index, that of one already there, or -1 if the search fails. */
int triangulation_add(Triangulation *mesh, Vec2 position);

/* Makes an edge between two points and keeps it. Fails if a kept edge or a point is in the way. */
bool triangulation_keep_edge(Triangulation *mesh, int from, int to);

/* Makes a hole of the triangle to the left of an edge, if there is that edge. */
void triangulation_cut_left(Triangulation *mesh, int from, int to);
