/* What a stage holds, for the passes that draw it. */
#pragma once

#include "client/render/device.h"
#include "client/render/painted.h"
#include "client/render/ranking.h"
#include "common/base/name_map.h"

/* Things are kept by how long they last. */
typedef enum { KEPT_FIXED, KEPT_SCENE, KEPT_FRAME, KEPT_KINDS } Kept;

typedef struct {
    Bounds bounds;
    float lod_m[LOD_LEVELS - 1], draw_distance_m;
    int lowest_level, forced_level; /* the latter -1 for none */
    const Geometry *geometry;
    const StageMaterial *material; /* if not NULL, replaces the geometry's */
    Transform transform;
    Vec3 tint;
    float transparency;
    bool casts_shadow, billboard, followed;
    int first_part, first_change, change_count; /* of what moves, in the stage's arrays */
    int entity;                                 /* a scene's solid, by index */
    uint64_t hash;                              /* of all that decides its shadow */
} Object;

typedef struct {
    Light values; /* with its placement applied, unless it rides on the camera */
    Vec3 position, direction;
} Lamp;

typedef struct {
    Emitter values;
    Vec3 position, direction;
} PlacedEmitter;

/* A picture that faces the camera. */
typedef struct {
    Vec3 position;
    Vec3 trail; /* if not zero, it is stretched this far */
    float radius_m, turn;
    SpriteCell cell;
    Vec3 color;
    float opacity;
    bool gives_light; /* it adds to what is behind it, and takes no light itself */
    float rank;       /* 0 to 1: when there are too many to fill, the highest go first */
    float depth_m;    /* in front of the eye, filled in by the pass */
} Sprite;

typedef ARRAY(Sprite) Sprites;

typedef struct {
    RibbonKind kind;
    RibbonEdge from, to;
} Ribbon;

typedef struct {
    char name[64];
    Vec3 emissive;
} Glow;

typedef ARRAY(Object) Objects;

/* Fixed objects are added in runs that lie together, so a pass can dismiss many at a time. */
enum { CLUSTER_OBJECTS = 16 };
typedef struct {
    Bounds bounds;
    float draw_distance_m;
} Cluster;

typedef ARRAY(Lamp) Lamps;

struct Stage {
    Renderer *renderer;
    Device *device;
    const char *folder;
    Arena arena;

    Sky sky; /* with the weather applied */
    SkyTime time_of_day;
    bool wet;
    Vec3 sun_direction;
    GLuint panorama;

    Objects objects[KEPT_KINDS];
    ARRAY(Cluster) clusters; /* of the fixed objects */
    Lamps lamps[KEPT_KINDS];
    ARRAY(PlacedEmitter) emitters;
    ARRAY(Geometry *) meshes;
    MeshStore mesh_store;      /* theirs */
    NameMap models, materials; /* of Geometry and StageMaterial */
    struct LightMap *light_map;
    int revision; /* differs after any change to what stays, and between stages */

    double time_s;
    ARRAY(Transform) parts;
    ARRAY(MaterialChange) changes;
    ARRAY(Glow) glows;
    ARRAY(Ribbon) ribbons;
    Sprites sprites;
    Sprites chosen; /* room for a pass to work in */
    Ranking sprite_order;
    FlatVertices lines;

    Vec3 last_eye; /* of the last main view */
    float last_detail;
};

/* An object for a model, with distances that follow from its size. */
Object object_create(const Geometry *geometry, const Transform *transform);
/* Adds it to those that are kept for good. */
void stage_fix(Stage *stage, Object object);
/* Its level of detail at a distance that is already divided by the detail setting. */
int object_level(const Object *object, float distance_m);

Lamp lamp_create(const Light *light, const Transform *parent);
bool stage_lamp_is_lit(const Stage *stage, const Lamp *lamp);

/* 0 by day and 1 at night. */
float stage_darkness(const Stage *stage);
/* Fills in the sky's and the sun's part of a view's uniforms. */
void stage_describe_sky(const Stage *stage, ViewUniforms *view);
