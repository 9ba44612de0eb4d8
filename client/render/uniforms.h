/* The block of values that shaders read in a pass, laid out as assets/shaders/view.glsl has it. */
#pragma once

#include "client/render/graphics.h"
#include "client/render/lens.h"

enum { SHADOW_CASCADES = 3 };

typedef struct {
    vec4s position, light, cone;
} LampUniforms;

typedef struct {
    mat4s world_to_clip;
    Vec3 eye;
    float time_s;
    Vec3 sun_direction;
    float cloud_cover;
    Vec3 sun_light;
    float exposure;
    Vec3 sky_light;
    float fog_density;
    Vec3 bounce_light;
    float darkness;
    vec4s zenith, horizon, glow, cloud;
    vec4s light_map_place, viewport, road_plane;
    vec4s shadow_axes[3], cascades[SHADOW_CASCADES], shadow_texel;
    LampUniforms lamps[GRAPHICS_MAX_LIGHTS];
} ViewUniforms;
