/* A pass: the stage drawn once through one lens, into whatever is bound. */
#pragma once

#include "client/render/draw_list.h"
#include "client/render/sample_count.h"
#include "client/render/shade_grid.h"

typedef enum { PLANAR_ROAD, PLANAR_WATER, PLANAR_KINDS } PlanarKind;

/* What can reach an object, and so which features its program needs. */
enum {
    MARK_LAMPS = 1,
    MARK_SHADOWS = 2,
    MARK_CUBE_MAP = 4,
    MARK_PLAIN = 8, /* it is ground, and nothing in the light map reaches it */
};

/* Four lamps' uniforms side by side, so that one instruction serves them all. */
typedef struct {
    float position[4][4], light[4][4], cone[4][4]; /* by axis, then by lamp */
} LampQuad;

typedef struct {
    Stage *stage;
    Device *device;
    DrawList *list;
    Graphics graphics;
    Lens lens;
    Gather gather;
    ViewUniforms uniforms;
    float height_px;
    Vec3 focus, velocity;
    Plane road;
    bool has_backdrop; /* it covers every pixel, with sky or a colour */
    bool is_warming;   /* it only makes programs ready */

    /* What earlier passes left for it; a texture is 0 where there is none. */
    Lamp lamps[GRAPHICS_MAX_LIGHTS];
    int lamp_count;
    LampQuad lamp_quads[GRAPHICS_MAX_LIGHTS / 4];
    GLuint light_map, shadow_map, cube_map, planar[PLANAR_KINDS];
    const ShadeGrid *shade_grid; /* or NULL */
    SampleCount *water_count;    /* if not NULL, is asked how much of the water shows */
    int cascade_count;
    Lens shadow_lens; /* of the widest cascade */
} Pass;

/* A plainer pass through another lens, for reflections. */
Pass pass_secondary(const Pass *main, Lens lens, float height_px);
/* The marks of an object that everything reaches. */
unsigned pass_all_marks(const Pass *pass);
/* Gives shaders the pass's uniforms and lens, and fills its draw list. */
void pass_begin(Pass *pass);
/* Clears depth and stencil, and fills a backdrop with the colour of the horizon. */
void pass_clear(const Pass *pass);
/* Begins it and draws everything, on a target that has been cleared. */
void pass_draw(Pass *pass);
