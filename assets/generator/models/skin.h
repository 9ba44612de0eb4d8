/* The left half of a car's shell, as facets that can be cut. Lights, vents, windows and stripes are
 * all outlines cut into it, so they have exact edges and follow its curves. */
#pragma once

#include "assets/generator/models/patch.h"
#include "assets/generator/models/shapes.h"

/* The plane in which an outline is drawn. */
typedef enum {
    VIEW_FRONT, /* y, z */
    VIEW_REAR,  /* y, z */
    VIEW_SIDE,  /* x, z */
    VIEW_TOP,   /* x, y */
    VIEW_SHEET, /* the sheet's own u, v */
} View;

enum { OUTLINE_POINTS = 16 };

typedef struct {
    View view;
    const Finish *finish; /* NULL makes a hole */
    uint32_t color;       /* 0 is white */
    /* A convex polygon; two points are the corners of a rectangle, or of an oval. */
    Vec2 outline[OUTLINE_POINTS];
    int count;
    bool oval;
    /* How far along the view's own axis, from the car's middle, the cut begins; 0 suits most. */
    float from;
    int last_detail; /* if not 0, how many levels of detail have it */
} Cut;

#define OUTLINE(...) .outline = {__VA_ARGS__}, .count = COUNT_OF(((Vec2[]){__VA_ARGS__}))

typedef struct Facet Facet;

typedef struct {
    ARRAY(Facet) facets;
    int detail;
} Skin;

Skin skin_create(Pen pen, SheetFunction *function, const void *context, int columns, int rows);

/* Gives the cut's finish to all that lies within its outline. A texture fills the outline. */
void skin_cut(Skin *skin, const Cut *cut);

/* Frees the skin, and gives its triangles, whose items the caller frees. */
Patch skin_finish(Skin *skin);

/* Draws both halves. */
void skin_draw(Pen pen, const Patch *half);
/* Draws the inside of both halves with the pen's finish, leaving out what is transparent. */
void skin_draw_lining(Pen pen, const Patch *half);
