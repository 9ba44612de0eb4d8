/* Meshes in OpenGL's buffers. */
#pragma once

#include "client/render/buffers.h"
#include "client/render/spans.h"
#include "client/render/stage.h"

/* One draw call's triangles. */
typedef struct {
    int id; /* the same for pieces with the same mesh, such as two wheels */
    StoredMesh mesh;
    int part, material;
    unsigned levels; /* a bit for each level of detail that has it */
    Vec3 centre;
} Piece;

/* A model, or a piece of the world, at all its levels of detail. */
typedef struct {
    const Model *model; /* NULL for a piece of the world */
    ARRAY(Piece) pieces;
    Spans spans; /* of a piece of the world */
    StageMaterial *materials;
    Transform *rest;  /* of each part */
    Bounds bounds;    /* throughout its animation */
    ARRAY(Vec3) hull; /* the outermost points of its lowest level */
} Geometry;

enum { GEOMETRY_HULL_POINTS = 5 * 5 * 5 };

/* The pieces take ids from `first_id` on. */
Geometry geometry_upload(MeshStore *store, const ModelPiece *pieces, int count, int first_id);
/* A whole model, but for its materials. */
Geometry geometry_upload_model(MeshStore *store, const Model *model, int first_id);
void geometry_free(Geometry *geometry);

/* Where each part is in the model at a time, with some of them changed. A hidden part, and those
 * within it, shrink to nothing. */
void geometry_pose(const Geometry *geometry, double time_s, const PartChange *changes,
                   int change_count, Transform *parts);
