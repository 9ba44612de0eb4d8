/* A stage is a world to draw: what stays, added once (stage_add_...), and what moves, given anew
 * for each frame (stage_draw_...). It copies what it is given. Models and images are kept by the
 * renderer, so a stage is quick to free and build again after an edit. */
#pragma once

#include "client/render/renderer.h"

typedef struct StageMaterial StageMaterial;

/* `folder` is that of a scene that this user opened, or NULL, as for path_find_content. The stage
 * starts with the default day. */
Stage *stage_create(Renderer *renderer, const char *folder);
/* NULL is allowed. */
void stage_free(Stage *stage);

/* A wet stage is overcast, it rains, and its roads mirror. */
void stage_set_sky(Stage *stage, const Environment *environment, SkyTime time, bool wet);
/* The area, in x and y, that the light map covers: the smaller, the sharper. Without one it is
 * that of all the ground. */
void stage_set_light_area(Stage *stage, Bounds area);

/* The material of this name in the scene, made once; plain grey if there is none. */
StageMaterial *stage_find_material(Stage *stage, const Scene *scene, const char *name);

/* Triangles in the world's axes. From afar each is culled and sorted as a whole, by the distance to
 * its bounds, so cut the world into pieces some 50 to 200 m across. */
typedef struct {
    const StageMaterial *material;
    const Mesh *mesh;
    float draw_distance_m; /* at medium quality; 0 is no limit */
    bool casts_shadow;
} StageMesh;

void stage_add_mesh(Stage *stage, const StageMesh *mesh);

/* These stay, whatever stage_set_scene does. `scene` holds the solid's material, or is NULL. */
void stage_add_solid(Stage *stage, const Solid *solid, const Scene *scene);
void stage_add_light(Stage *stage, const Light *light);

/* Shows the scene's solids, lights and emitters, through their groups; solids that share a model
 * are drawn instanced. Call it again after an edit: that replaces them and updates the materials
 * found by name, and the light map is redrawn only where something changed. */
void stage_set_scene(Stage *stage, const Scene *scene);
/* Only the part of that which updates materials: those that the scene has. */
void stage_set_materials(Stage *stage, const Scene *scene);
/* The solid that a ray hits first, by its model's bounds, or NULL. */
const Entity *stage_pick(const Stage *stage, const Scene *scene, Vec3 origin, Vec3 direction);
/* Writes into the scene's solids their distance and level of detail in the last main view. */
void stage_report(const Stage *stage, Scene *scene);

/* Compiles the shaders that the stage will need, so that none stalls a race. Call it in a frame,
 * while loading, after drawing one of each car onto the stage. */
void stage_warm(Stage *stage);

/* Forgets what moved in the last frame. The time drives water, clouds, rain, the scene's emitters
 * and models' animation. */
void stage_begin(Stage *stage, double time_s);

/* Changes to one of a model's materials. Members left zero change nothing. */
typedef struct {
    int material; /* from model_find_material; -1 is ignored */
    bool has_color, has_emissive;
    Vec3 color;
    Vec3 emissive; /* may exceed 1 */
    Rect uv;       /* the part of its image that coordinates from 0 to 1 show */
} MaterialChange;

typedef struct {
    int part; /* from model_find_part; -1 is ignored */
    bool hidden;
    Vec3 offset; /* from its place at rest, in its parent's axes */
    Quat turn;   /* about its own origin, in its own axes; all zero is none */
} PartChange;

typedef struct {
    const Model *model;
    Transform transform;
    const MaterialChange *materials;
    int material_count;
    const PartChange *parts;
    int part_count;
    float transparency; /* above 0 it is a ghost, and casts no shadow */
    bool followed;      /* the view's own car: left out of the cube map and the mirror */
} ModelDraw;

void stage_draw_model(Stage *stage, const ModelDraw *draw);
/* A light whose placement is relative to `parent`. At no intensity it is only its halo. */
void stage_draw_light(Stage *stage, const Light *light, const Transform *parent);
/* For this frame, makes the material of this name glow in every solid's model: a start light. */
void stage_draw_emissive(Stage *stage, const char *material, Vec3 emissive);

/* A thin line, drawn over everything. */
void stage_draw_line(Stage *stage, Vec3 from, Vec3 to, Rgba color);
/* The outline of a shape one unit across about the origin, after the transform. */
void stage_draw_outline(Stage *stage, CollisionShape shape, const Transform *transform, Rgba color);

typedef struct {
    Vec3 left, right;
    Rgba color;
} RibbonEdge;

typedef enum {
    RIBBON_SKID, /* lit, soft at its sides, and subject to Graphics.SkidMarks */
    RIBBON_GUIDE /* unlit, as a braking line */
} RibbonKind;

/* A piece of a strip that lies on the ground; it needs no lifting. */
void stage_draw_ribbon(Stage *stage, RibbonKind kind, RibbonEdge from, RibbonEdge to);
