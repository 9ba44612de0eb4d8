/* Meshes in OpenGL's buffers. */
#pragma once

#include <epoxy/gl.h>

#include "client/render/stage.h"

/* One draw call's triangles. */
typedef struct {
    int id;
    GLuint vertices, indices; /* its geometry's buffers */
    int first_index, index_count, first_vertex;
    int part, material, level;
    Vec3 centre;
} Piece;

/* Pieces that share buffers. */
typedef struct {
    const Model *model; /* NULL for a piece of the world */
    GLuint buffers[2];
    ARRAY(Piece) pieces;
    StageMaterial *materials;
    Transform *rest;  /* of each part */
    Bounds bounds;    /* throughout its animation */
    ARRAY(Vec3) hull; /* the outermost points of its lowest level */
} Geometry;

enum { GEOMETRY_HULL_POINTS = 5 * 5 * 5 };

/* The pieces take ids from `first_id` on. */
Geometry geometry_upload(const ModelPiece *pieces, int count, int first_id);
/* A whole model, but for its materials. */
Geometry geometry_upload_model(const Model *model, int first_id);
void geometry_free(Geometry *geometry);

/* Where each part is in the model at a time, with some of them changed. A hidden part, and those
 * within it, shrink to nothing. */
void geometry_pose(const Geometry *geometry, double time_s, const PartChange *changes,
                   int change_count, Transform *parts);

/* OpenGL takes a place in a buffer as a pointer. */
static inline const void *buffer_offset(size_t offset) {
    return (const void *)offset; /* NOLINT(performance-no-int-to-ptr) */
}
