/* What every program knows of the view; ViewUniforms in client/render/uniforms.h fills it.
 * Colours are as displayed unless they are called light, which is their square. */

#ifdef VERTEX
#define VARYING out
#else
#define VARYING in
out vec4 fragment;
#endif

#if defined KIND_vertex_lit || defined KIND_pixel_lit
#define SURFACE
#endif

#if !defined KIND_flat && !defined KIND_post

struct Lamp {
    vec4 position;  /* and 1 / range^2 */
    vec4 light;     /* and 0 if the light map already holds its diffuse part */
    vec4 cone;      /* dot(cone, vec4(way from the lamp, 1)) is 0 at the rim and 1 well inside */
};

layout(std140) uniform View {
    mat4 world_to_clip;
    vec3 eye;
    float time_s;
    vec3 sun_direction;
    float cloud_cover;
    vec3 sun_light;
    float exposure;
    vec3 sky_light;
    float fog_density;
    vec3 bounce_light;
    float darkness;
    vec4 zenith, horizon, glow, cloud;
    vec4 light_map_place; /* scale and offset from the world's x and y */
    vec4 viewport;        /* scale and offset from a pixel to 0..1 */
    vec4 road_plane;
    vec4 shadow_axes[3];  /* metres across the sunlight, and depth along it */
    vec4 cascades[3];     /* centre, 1 / radius, and the size of a texel */
    vec4 shadow_texel;    /* in the atlas */
    Lamp lamps[16];
};

/* These vary with the program, whose file says what they hold. */
uniform vec4 options, finish;

vec3 tone_map(vec3 color) {
#ifdef TONE_MAPPING
    /* A channel that overflows spills into the others, so that bright lights whiten. The curve is
     * straight up to 0.7 and reaches 1, level, at 1.3. */
    color += 0.07 * max(max(color.r, max(color.g, color.b)) - 1.1, 0.0);
    color = min(color, 1.3);
    vec3 over = max(color - 0.7, 0.0);
    color -= over * over * (1.0 / 1.2);
#endif
    return color;
}

#endif
