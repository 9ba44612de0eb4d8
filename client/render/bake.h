/* Bakes one piece of the light map. For the sun and for each lamp in turn, the scenery is drawn as
 * that light sees it, and then the ground from above, looking up what stood in the way. */
#pragma once

#include "client/render/pass.h"

/* All zero is a fine start. */
typedef struct {
    Target light_view, piece;
} Oven;

/* `area` is square, and as high as its ground. Returns a texture, good until the next call, of the
 * light besides plain sunshine, with the hidden part of the sun as alpha. */
GLuint oven_bake(Oven *oven, const Pass *pass, Bounds area, int size_px);
void oven_free(Oven *oven);
