/* Planar reflections: the stage drawn upside down in the plane of the water, or of the road under
 * the focus, at half size and only where the stencil buffer marks that surface. */
#pragma once

#include "client/render/pass.h"

/* All zero is a fine start. */
typedef struct {
    Target mirrored[PLANAR_KINDS], smeared;
    SampleCount water_count;
    bool is_water_hidden; /* so its picture is left as it is */
    Vec3 last_forward;
} Planar;

/* Draws the mirror images that the pass will need, for a picture of this size, and gives it them.
 * `follows_on` says that the last frame showed nearly the same, and may be relied on. */
void planar_draw(Planar *planar, Pass *pass, int width, int height, bool follows_on);
void planar_free(Planar *planar);
