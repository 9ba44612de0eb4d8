/* Gathers the world's triangles into meshes, one for each material in each square of the map, so
 * that the renderer can leave out what is not in view. */
#pragma once

#include "client/render/stage.h"

/* The world's materials; world.c has their names. */
typedef enum {
    FINISH_ROAD,
    FINISH_PAINT,
    FINISH_MARKING,
    FINISH_CHEQUER,
    FINISH_KERB,
    FINISH_TURF,
    FINISH_GRAVEL,
    FINISH_PAVING,
    FINISH_FAR_LAND,
    FINISH_WATER,
    FINISH_RAIL,
    FINISH_TYRES,
    FINISH_CONCRETE,
    FINISH_BANNER,
    FINISH_FENCE,
    FINISH_STEEL,
    FINISH_COUNT
} Finish;

typedef struct Batch Batch;

/* `squares_m` gives the size of each finish's meshes. */
Batch *batch_create(const float squares_m[FINISH_COUNT]);

/* Corners go anticlockwise, seen from the front. Those that coincide make no triangle. */
void batch_triangle(Batch *batch, Finish finish, Vertex a, Vertex b, Vertex c);
void batch_quad(Batch *batch, Finish finish, Vertex a, Vertex b, Vertex c, Vertex d);

/* A flat-shaded quad whose image runs from `uv.x, uv.y` at corner 0, by `uv.width` to corner 1 and
 * by `uv.height` to corner 3. */
void batch_face(Batch *batch, Finish finish, const Vec3 corners[4], Rect uv, Rgba color);

/* The four sides of an upright post. `forward` and `left` are half of its section. */
void batch_post(Batch *batch, Finish finish, Vec3 foot, float height_m, Vec2 forward, Vec2 left);

typedef void BatchVisitor(Finish finish, const Mesh *mesh, void *context);

/* Hands over each mesh in turn, and frees the batch. */
void batch_finish(Batch *batch, BatchVisitor *visit, void *context);
