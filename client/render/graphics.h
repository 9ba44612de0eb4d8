/* The Graphics entity: a quality, and a switch for each technique that overrides it. */
#pragma once

#include "common/scene/visual_types.h"

enum { GRAPHICS_MAX_LIGHTS = 16 };

typedef enum { QUALITY_AUTO, QUALITY_LOW, QUALITY_MEDIUM, QUALITY_HIGH } Quality;
typedef enum { SWITCH_AUTO, SWITCH_OFF, SWITCH_ON } Switch;
typedef enum { SHADOWS_AUTO, SHADOWS_OFF, SHADOWS_VOLUMES, SHADOWS_MAPS } ShadowMode;
typedef enum { SMOOTHING_AUTO, SMOOTHING_OFF, SMOOTHING_EDGES, SMOOTHING_SAMPLES } Smoothing;

typedef struct {
    Quality quality;
    float fov_y_deg;
    float exposure;
    float detail; /* multiplies the distances of levels of detail; 0 follows the quality */
    int lights;   /* the nearest that shine at once; -1 follows the quality */
    TextureFilter filter, ground_filter;
    ShadowMode shadows;
    Smoothing anti_aliasing;
    Switch light_map, pixel_lighting, fog, tone_mapping, bloom;
    Switch detail_maps, bump_maps, reflections, cube_maps, waves;
    Switch sky, lens_flare, motion_blur, particles, skid_marks, lod, culling;
    float motion_blur_s;
    bool wireframe;
    bool vsync;
    bool hud, collision_shapes, frame_rate; /* for the game to draw */
} Graphics;

/* A single entity. */
extern const EntityType graphics_type;
/* "auto", "low", "medium", "high" and NULL. */
extern const char *const quality_names[];

Graphics graphics_defaults(void);
/* The same with nothing left to "auto", to suit a software renderer or a GPU. */
Graphics graphics_resolve(const Graphics *graphics, bool is_software);
