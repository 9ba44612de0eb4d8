/* The parts of loading a model that speak to assimp. */
#pragma once

#include <assimp/scene.h>

#include "client/content/model.h"

/* Adds the file's parts, pieces and animation to an empty model. */
bool import_geometry(Model *model, const struct aiScene *file, bool is_gltf, Error *error);

/* Adds its materials and embedded images. */
bool import_materials(Model *model, const struct aiScene *file, bool is_gltf, Error *error);

/* A colour as sRGB: glTF's are linear, and the older formats' are sRGB already. */
Vec3 import_color(struct aiColor4D color, bool is_gltf);

/* Refuses a count that is past the limit. */
bool import_check_triangles(uint64_t triangles, Error *error);
