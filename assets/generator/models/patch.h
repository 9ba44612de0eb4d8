/* A surface of loose triangles in several finishes, and its reduction to the few that it needs. */
#pragma once

#include "assets/generator/models/figure.h"

typedef struct {
    Vertex corners[3];
    const Finish *finish;
} Triangle;

typedef ARRAY(Triangle) Patch;

/* Makes the triangles meet corner to corner, so that no light pricks through between them, and then
 * takes away as many as it can without moving the surface, or a line between two finishes or
 * colours, by more than about `tolerance_m`. The surface must be smooth. */
void patch_simplify(Patch *patch, float tolerance_m);
