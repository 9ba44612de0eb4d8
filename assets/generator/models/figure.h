/* A model being made, and the pen that draws into it, in the game's axes: x forward and z up. */
#pragma once

#include "assets/generator/color.h"
#include "common/base/error.h"
#include "common/base/memory.h"

enum { DETAIL_LEVELS = 3 };

typedef struct {
    const char *name;
    const char *texture; /* a generated texture's name, or NULL */
    uint32_t color;      /* multiplies the vertices' colours; 0 is white */
    uint32_t emissive;
    float metallic, gloss;
    float transparency;
    bool cutout; /* alpha-tested and two-sided */
} Finish;

typedef struct {
    Vec3 position, normal;
    Vec2 uv;
    Vec3 color;
} Vertex;

typedef struct {
    int node;
    const Finish *finish;
    ARRAY(Vertex) corners; /* three to a triangle */
} Surface;

typedef struct {
    char name[32];
    Vec3 origin;
    Quat rotation;
    float turn_s; /* if not 0, it spins about its x once in this time */
} Node;

typedef struct {
    ARRAY(Node) nodes;
    ARRAY(Surface) surfaces;
} Figure;

/* Passed by value: each pen_ function gives a changed copy. */
typedef struct {
    Figure *figure;
    int detail; /* 0 is the finest level */
    int node;
    const Finish *finish;
    Vec3 color;
    Transform at;
    float texture_m; /* the size at which flat faces repeat their texture; at 0 it fills them */
    bool unlit;      /* its windows are all dark */
    float shade_m;   /* if not 0, colours darken towards the ground from this height down */
} Pen;

/* Matt, and coloured by the pen. */
extern const Finish plain;

/* Starts a node for the pen's level of detail, and draws in its axes. */
Pen pen_node(Pen pen, const char *name, Vec3 origin, Quat rotation);
Pen pen_color(Pen pen, uint32_t color);
Pen pen_finish(Pen pen, const Finish *finish, uint32_t color);
Pen pen_texture(Pen pen, const Finish *finish, uint32_t color, float size_m);
Pen pen_move(Pen pen, float x, float y, float z);
Pen pen_turn(Pen pen, float x_deg, float y_deg, float z_deg);
/* Moves to `from`, and points z at `to`. */
Pen pen_aim(Pen pen, Vec3 from, Vec3 to);
/* A negative factor mirrors. */
Pen pen_scale(Pen pen, float x, float y, float z);

/* One of three counts, by the pen's level of detail. */
int pen_count(Pen pen, int fine, int medium, int coarse);

/* A convex polygon, anticlockwise from its front. Its colours are multiplied by the pen's. */
void draw_polygon(Pen pen, const Vertex *vertices, int count);

/* Writes binary glTF. */
bool figure_write(const Figure *figure, const char *path, Error *error);
void figure_free(Figure *figure);
