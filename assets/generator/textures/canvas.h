/* An image being painted. It tiles: whatever runs off one edge comes in at the other. */
#pragma once

#include "assets/generator/color.h"
#include "common/base/error.h"
#include "common/base/random.h"

typedef struct {
    Vec3 color;
    float alpha;
} Pixel;

typedef struct {
    int width, height;
    Pixel *pixels;
    const char *font; /* the file that canvas_text uses */
} Canvas;

typedef struct {
    float x, y, width, height; /* pixels from the top left */
} Area;

typedef struct {
    const char *name;
    int width, height;
    /* The colour, or the height for a normal map, at a point from 0 to 1 each
     * way; then a function that paints over it. Each may be NULL. */
    Vec3 (*color_at)(Vec2 at);
    float (*height_at)(Vec2 at);
    void (*paint)(Canvas *canvas);
} Recipe;

/* Each list ends with a recipe that has no name. */
extern const Recipe ground_recipes[], circuit_recipes[], plant_recipes[], building_recipes[];

/* Paints a recipe into FOLDER/NAME.png. */
bool recipe_write(const Recipe *recipe, const char *folder, const char *font, Error *error);

/* Sets every pixel. The colour of clear ones shows at the edges of shapes, once filtered. */
void canvas_clear(Canvas *canvas, Vec3 color, float alpha);
void canvas_rectangle(Canvas *canvas, Area area, Vec3 color);
/* A line with round ends, whose radius changes along it. */
void canvas_stroke(Canvas *canvas, Vec2 from, Vec2 to, float from_radius, float to_radius,
                   Vec3 color);
void canvas_disc(Canvas *canvas, Vec2 centre, float radius, Vec3 color);
/* Text as tall as the area and centred in it, narrowed if it would not fit. */
void canvas_text(Canvas *canvas, const char *text, Area area, Vec3 color);

/* Noise from -1 to 1 with `count` features across the tile. */
float tile_noise(int seed, Vec2 at, int count, int octaves);

/* The tile as a mosaic of `count` by `count` irregular cells. */
typedef struct {
    float centre, edge; /* distances to them, in cells */
    float shade;        /* from -1 to 1, the same all over a cell */
} Cell;

Cell tile_cell(int seed, Vec2 at, int count);
