/* The images that the shaders depend on, which are formulas rather than content. */
#pragma once

#include "client/content/image.h"

typedef enum {
    SPRITE_PUFF,
    SPRITE_GLOW,
    SPRITE_DISC,
    SPRITE_RING,
    SPRITE_STAR,
    SPRITE_PATCH, /* a rectangle with soft edges */
    SPRITE_CELLS = 8,
} SpriteCell;

/* White shapes in a row, premultiplied. */
Image paint_sprites(void);
/* The place in that image of a point from -1 to 1 across a cell. */
Vec2 sprite_uv(SpriteCell cell, float x, float y);

/* Tiling clouds: red is their density, and green how brightly a sun toward +u lights them. */
Image paint_clouds(void);
