/* Shadow maps: the depth of the stage as the sun sees it, in squares fitted round the focus. */
#pragma once

#include "client/render/pass.h"

/* Draws them into `atlas`, side by side, and tells the pass where they are. At high quality, or
 * with no light map, scenery casts into three of growing size; otherwise one holds what moves. */
void shadow_map_draw(Target *atlas, Pass *pass);

/* A lens that looks along the sunlight at a sphere. */
Lens sun_lens(const Stage *stage, Vec3 centre, float radius_m);
/* How far such a lens sees. */
float sun_lens_depth_m(float radius_m);
