/* What is drawn from the sprite atlas: marks on the ground, particles, and the halos of lamps. */
#pragma once

#include "client/render/pass.h"

/* Ribbons, and the dark patch beneath each thing that moves. */
void sprites_draw_ground(const Pass *pass);
/* Particles, farthest first, then halos. */
void sprites_draw_airborne(const Pass *pass);

/* A cell of the atlas that reaches `across` and `along` from its centre. `color` is premultiplied.
 */
void sprite_add_quad(FlatVertices *vertices, Vec3 centre, Vec3 across, Vec3 along, SpriteCell cell,
                     Rgba color);

/* Adds to `sprites` the particles of the stage's own emitters and of its rain. */
void particles_add_ambient(const Pass *pass, Sprites *sprites);
