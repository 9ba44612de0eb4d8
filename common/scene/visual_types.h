/* The visual entities of a scene: what it is made of, what lights it and where it is seen from.
 * Colours are sRGB. */
#pragma once

#include "common/scene/group.h"

typedef enum { WRAP_REPEAT, WRAP_MIRROR, WRAP_CLAMP } TextureWrap;
typedef enum { FILTER_AUTO, FILTER_NEAREST, FILTER_BILINEAR, FILTER_TRILINEAR } TextureFilter;
typedef enum {
    COORDINATES_MESH,
    COORDINATES_WORLD,  /* metres east and north */
    COORDINATES_BOX,    /* the object's own metres, along the side that a surface faces most */
    COORDINATES_SPHERE, /* the normal as the viewer sees it */
} TextureCoordinates;

/* An image, and how it is laid on a surface. */
typedef struct {
    const char *file;
    TextureWrap wrap;
    TextureFilter filter;
    float mip_bias;
    TextureCoordinates coordinates;
} Texture;

typedef enum {
    BLEND_MULTIPLY,
    BLEND_OVERLAY, /* multiplies by twice the image, so that mid-grey changes nothing */
    BLEND_ADD,
    BLEND_MIX,    /* covers what is below, by the image's alpha */
    BLEND_VERTEX, /* covers it where the vertices' alpha falls to 0 */
} LayerBlend;

/* A layer is in use if it has an image; reflection and refraction, if they have any strength. */
typedef struct {
    const char *texture; /* an image file, sampled in the default way */
    const char *source;  /* or else a Texture entity */
    Vec2 scaling, offset;
    LayerBlend blend;
    float strength;
} Layer;

typedef enum {
    LAYER_STANDARD,
    LAYER_DETAIL,
    LAYER_BUMP,
    LAYER_GLOSS,
    LAYER_REFLECTION,
    LAYER_REFRACTION,
    LAYER_SHADOW,
    LAYER_COUNT,
} LayerKind;

typedef enum { ALPHA_OPAQUE, ALPHA_CUTOUT, ALPHA_BLEND, ALPHA_ADD } AlphaMode;

typedef enum {
    MATERIAL_OBJECT,
    MATERIAL_GROUND, /* the light map is baked onto it */
    MATERIAL_ROAD,   /* ground that darkens and mirrors when wet */
    MATERIAL_WATER,  /* level; it moves, and always mirrors */
} MaterialKind;

typedef struct {
    MaterialKind kind;
    Vec3 color; /* multiplies the vertices' colours and the standard layer */
    float opacity;
    AlphaMode alpha;
    float specular, roughness, metallic;
    Vec3 emissive;
    float emissive_by_day; /* how much of it shows before dark */
    bool two_sided, unlit;
    int decal;    /* order among surfaces that lie on each other: 0 is the lowest */
    float wave_m; /* for water */
    Layer layers[LAYER_COUNT];
} Material;

typedef enum { SHAPE_NONE, SHAPE_BOX, SHAPE_SPHERE, SHAPE_ELLIPSOID } CollisionShape;

enum { LOD_LEVELS = 3 };

typedef struct {
    Placement placement;
    const char *model;    /* without one it is drawn as its shape */
    const char *material; /* replaces all of the model's */
    Vec3 tint;
    /* In its own axes, before its scale. A sphere's diameter is size.x. */
    CollisionShape shape;
    Vec3 size, centre;
    Vec2 lod_distances_m;  /* where levels 1 and 2 begin; 0 follows from its size */
    float lod_bias;        /* multiplies those distances */
    int forced_lod;        /* -1 for none */
    float draw_distance_m; /* 0 follows from its size */
    bool visible, casts_shadow, billboard;
    float distance_m; /* these two as last drawn */
    int lod;
} Solid;

typedef enum { LIGHT_POINT, LIGHT_SPOT } LightKind;
typedef enum { MOUNT_SCENE, MOUNT_CAMERA } LightMount;

/* A spot shines along its own x. A light in a car's scene rides on the car. */
typedef struct {
    Placement placement;
    LightKind kind;
    LightMount mount;
    Vec3 color;
    float intensity; /* 1 lights a surface a third of its range away about as the sun does */
    float range_m;   /* where it has faded to nothing */
    float cone_deg, softness;
    float halo_m; /* radius of the glow drawn round it */
    bool baked;   /* into the light map, so that it costs nothing and shows at any distance */
    bool night_only;
} Light;

/* It looks along its own x, or, beside a track, at the car that is followed. */
typedef struct {
    Placement placement;
    float fov_y_deg;
    float frame_m; /* if not 0, it zooms so that the picture is this tall at the car */
} Camera;

typedef enum { PARTICLE_PUFF, PARTICLE_GLOW, PARTICLE_SPARK, PARTICLE_STREAK } ParticleLook;

/* It emits along its own x. Pairs are the values at birth and at death. */
typedef struct {
    Placement placement;
    ParticleLook look;
    float rate_hz, life_s;
    float speed_mps, spread_deg, radius_m;
    float inherit; /* the part of the source's velocity that particles start with */
    Vec3 force;    /* m/s^2 */
    float drag;    /* 1/s */
    Vec2 size_m, opacity;
    float fade_in; /* part of its life */
    Vec3 birth_color, death_color;
} Emitter;

typedef enum { SKY_DAY, SKY_DUSK, SKY_NIGHT, SKY_TIMES } SkyTime;

/* The sky and its light at one time of day. At night the sun is the moon. */
typedef struct {
    float sun_azimuth_deg, sun_elevation_deg;
    Vec3 sun_color;
    float sun_intensity;
    Vec3 zenith, horizon, glow; /* `glow` is the horizon beneath the sun */
    Vec3 ambient, bounce;       /* from above and from below */
    Vec3 cloud_color;
    float cloud_cover;
    float visibility_m;   /* where fog hides about two thirds */
    const char *panorama; /* an image that replaces the painted sky */
} Sky;

typedef struct {
    Sky skies[SKY_TIMES];
} Environment;

/* Ends with NULL. */
extern const char *const texture_filter_names[];

extern const EntityType texture_type, material_type, solid_type, light_type, emitter_type,
    environment_type;

/* Ends with NULL. */
extern const EntityType *const visual_types[];
