/* Models from 3DS, ASE, OBJ and glTF files, turned so that z is up and x forward. */
#pragma once

#include "client/content/mesh.h"
#include "common/base/path.h"
#include "common/scene/visual_types.h"

typedef struct {
    float time_s;
    Quat value; /* a rotation, or a vector in x, y and z */
} ModelKey;

typedef ARRAY(ModelKey) ModelTrack;

/* A node of the file. */
typedef struct {
    const char *name;
    int parent;      /* an earlier part, or -1 */
    Transform local; /* in its parent, at rest */
    ModelTrack positions, rotations, scales;
} ModelPart;

/* Triangles of one part, in its axes, that share a material. */
typedef struct {
    int part, material;
    int level; /* of detail; each level is a whole model */
    Mesh mesh;
} ModelPiece;

typedef struct {
    const char *name;
    /* A layer's texture is a path from the model's folder, or "*N" for embedded image N. */
    Material values;
    TextureWrap wrap;
} ModelMaterial;

typedef struct {
    ARRAY(ModelPart) parts;
    ARRAY(ModelPiece) pieces;
    ARRAY(ModelMaterial) materials;
    ARRAY(Image) images;
    const char *folder;
    Bounds bounds;         /* at rest */
    float duration_s;      /* of its animation, which loops; 0 for none */
    int meshes, triangles; /* as in the file, at full detail */
    Arena arena;
} Model;

/* Nodes named X_lod1 and X_lod2 become the lower levels of part X; where a file has none they are
 * generated. Returns NULL for a broken file, one with no triangles, or one past a limit. */
Model *model_load(const char *path, Error *error);
/* One white part of this mesh, which it takes over. */
Model *model_from_mesh(Mesh mesh);
/* NULL is allowed. */
void model_free(Model *model);
/* Whether the extension is that of a model. */
bool model_is_named(const char *path);

/* Indices by name, or -1. */
int model_find_part(const Model *model, const char *name);
int model_find_material(const Model *model, const char *name);

/* Where a part is in its parent at a time of the animation. */
Transform model_part_local(const Model *model, int part, double time_s);
/* Where it is in the model, at rest. */
Transform model_part_rest(const Model *model, int part);

/* Finds the file of a texture that one of its materials names. */
bool model_find_texture(const Model *model, const char *name, Path *found);
