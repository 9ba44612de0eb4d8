/* Scenery. Each prop stands on the origin and faces x. */
#pragma once

#include "assets/generator/models/shapes.h"

typedef struct {
    const char *name;
    void (*draw)(Pen pen, int variant); /* once for each level of detail */
    int variant;
} Prop;

/* Each list ends with a prop that has no name. */
extern const Prop plant_props[], circuit_props[], building_props[], harbour_props[];

/* The palette that ties them together. */
enum {
    WHITE = 0xf1f0ea,
    CONCRETE = 0xb9b8b3,
    STEEL = 0x8d949c,
    CHARCOAL = 0x2b2e35,
    RED = 0xd8292b,
    BLUE = 0x1d4f9e,
    YELLOW = 0xffc21e,
    ORANGE = 0xf26a1b,
};

extern const Finish lamp_glass, corrugated, curtain_wall;

/* One row of the banners texture, eight times as wide as it is tall. */
void draw_banner(Pen pen, Vec3 centre, float width, int row);

/* Four walls of windows on a box centred on the origin, with some of them lit at night. */
void draw_storeys(Pen pen, Vec2 size, float base_z, int storeys, float storey_m);

/* A lattice girder of square section. */
void draw_truss(Pen pen, Vec3 from, Vec3 to, float width, int bays);
