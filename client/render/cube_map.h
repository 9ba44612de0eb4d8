/* The cube map: the surroundings of the followed car, for its paint and glass and its neighbours'.
 * One face is drawn in each frame, until all six show the stage as it now stands. */
#pragma once

#include "client/render/pass.h"

/* All zero is a fine start. */
typedef struct {
    GLuint texture;
    Target depth; /* its framebuffer takes each face in turn */
    Vec3 centre;
    uint64_t scene_hash;
    int next_face, stale_faces;
} CubeMap;

/* Draws a face if one is stale, or with `all` every face, and gives the map to the pass. */
void cube_map_update(CubeMap *cube, Pass *pass, bool all);
void cube_map_free(CubeMap *cube);
