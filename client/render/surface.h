/* Draws a pass's batches with their materials, each with the least program that will do. */
#pragma once

#include "client/render/pass.h"

void surfaces_draw(const Pass *pass, Phase phase);

/* Draws the depth of the opaque batches, or the tints of the translucent ones, as a light sees
 * them. The caller sets blending and the depth test. */
void casters_draw(const Pass *pass, bool translucent);
