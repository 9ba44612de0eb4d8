/* Normals for a model whose file has none. assimp can make them, but on a flat mesh its time grows
 * much faster than the triangles do. */
#pragma once

#include "client/content/mesh.h"

/* Smooths the surface across every edge that bends by less than 60 degrees, and splits vertices
 * along the others. */
void normals_make(Mesh *mesh);
