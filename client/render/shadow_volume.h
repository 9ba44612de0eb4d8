/* Stencil shadow volumes: the cheap shadow of what moves. Each is the outline of a model's hull as
 * the sun sees it, drawn out to the ground; no other surface's shader needs to know of it. */
#pragma once

#include "client/render/pass.h"

/* Marks whether what is drawn next is never to be darkened: a car lies within its own volume. */
void shadow_volumes_exempt(bool exempt);
/* Darkens what has been drawn so far wherever it lies inside a volume. */
void shadow_volumes_draw(const Pass *pass);
