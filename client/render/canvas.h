/* Flat drawing in a frame's pixels, blended in the order given. Runs that share a texture and a
 * clip become one draw call. */
#pragma once

#include "client/render/renderer.h"

typedef struct CanvasTexture CanvasTexture;

/* Smoothly filtered, with no mipmaps. */
CanvasTexture *canvas_texture_create(const Image *image);
/* A square for glyphs, which are drawn at their own size: white, and as opaque as the red of the
 * images that it is updated with. It starts clear. */
CanvasTexture *canvas_mask_create(int size);
/* Replaces the pixels from x, y on with the image's. */
void canvas_texture_update(CanvasTexture *texture, int x, int y, const Image *image);
/* Not while a frame that uses it is unfinished. NULL is allowed. */
void canvas_texture_free(CanvasTexture *texture);

typedef struct {
    Vec2 position, uv;
    Rgba color;
} CanvasVertex;

/* Three vertices to a triangle, wound either way. A NULL texture is white. */
void canvas_triangles(Renderer *renderer, const CanvasTexture *texture,
                      const CanvasVertex *vertices, int count);

typedef struct {
    Rect area;
    Rgba color;
    const CanvasTexture *texture;
    Rect uv; /* from 0 to 1; all zero is the whole texture */
} CanvasQuad;

void canvas_quad(Renderer *renderer, const CanvasQuad *quad);

/* Confines what follows to an area; NULL lifts that. */
void canvas_clip(Renderer *renderer, const Rect *area);
/* Fills the frame. One that has no main view starts with this. */
void canvas_clear(Renderer *renderer, Rgba color);
