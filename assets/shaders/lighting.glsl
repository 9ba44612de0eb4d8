/* Light from the sky, the sun and lamps. */

/* The light map's colours are square roots, scaled so that they can exceed 1. */
const float LIGHT_MAP_RANGE = 4.0;

#if defined SURFACE || defined KIND_sky

/* The low sky in a direction, which is also the colour of fog. */
vec3 haze_color(vec3 way) {
    float toward_sun = 0.5 + 0.5 * dot(way, sun_direction);
    return mix(horizon.rgb, glow.rgb, toward_sun * toward_sun * toward_sun);
}

vec3 sky_color(vec3 way) {
    float low = 1.0 - max(way.z, 0.0);
    float squared = low * low;
    return mix(zenith.rgb, haze_color(way), squared * squared);
}

#endif

#if defined SURFACE || defined KIND_bake

uniform sampler2D light_map;
/* x is the share of light that comes through, as it does through leaves. y is 1 for glass and
 * otherwise 0. z is the material's opacity. */
uniform vec4 translucency;

vec3 baked_light(vec4 texel) {
    return texel.rgb * texel.rgb * LIGHT_MAP_RANGE;
}

/* What shades a place from the sun usually hides some of the sky from it too. */
float sky_share(float sunlit) {
    return 0.78 + 0.22 * sunlit;
}

vec3 ambient_light(float normal_z, float sunlit) {
    return mix(bounce_light, sky_light, 0.5 + 0.5 * normal_z) * sky_share(sunlit);
}

float lambert(vec3 normal, vec3 to_light) {
#if defined GROUND || defined KIND_bake
    float facing = max(dot(normal, to_light), 0.0); /* rough ground catches more of a low light */
    return facing * (1.55 - 0.7 * facing);
#elif defined VERTEX || defined CUTOUT
    return max(mix(dot(normal, to_light), 1.0, translucency.x), 0.0);
#else
    return max(dot(normal, to_light), 0.0);
#endif
}

/* An inverse-square law, softened close by and brought to zero at the lamp's range. */
vec3 lamp_light(Lamp lamp, vec3 position, out vec3 to_lamp) {
    to_lamp = lamp.position.xyz - position;
    float square = dot(to_lamp, to_lamp);
    to_lamp *= inversesqrt(square + 1e-6);
    float reach = square * lamp.position.w;
    float window = max(1.0 - reach, 0.0);
    float cone = clamp(lamp.cone.w - dot(lamp.cone.xyz, to_lamp), 0.0, 1.0);
    return lamp.light.rgb * (window * window * cone * cone / (0.2 + 3.0 * reach));
}

vec3 lamp_diffuse(Lamp lamp, vec3 position, vec3 normal) {
    vec3 to_lamp, arriving = lamp_light(lamp, position, to_lamp);
    return arriving * (lamp.light.w * lambert(normal, to_lamp));
}

/* The eye adapts: however many lamps shine on a place, their sum levels off, and lower by day. */
vec3 level_off(vec3 light, float night) {
    return light / (1.0 + (1.9 - 1.1 * night) * light.g);
}

/* Headlights are bright enough to light a road that they graze, and would burn out a wall, so
 * on what is upright they level off as low as they do by day. */
vec3 lamps_on_surface(vec3 light, float normal_z) {
    return level_off(light, darkness * max(normal_z, 0.0));
}

/* GGX's distribution with Kelemen's visibility, times the cosine. */
float highlight(vec3 normal, vec3 to_eye, vec3 to_light, float roughness) {
    vec3 halfway = to_eye + to_light;
    float length2 = dot(halfway, halfway) + 1e-4;
    float along = dot(normal, halfway);
    float a2 = roughness * roughness * roughness * roughness;
    float d = along * along / length2 * (a2 - 1.0) + 1.0;
    return min(a2 / (d * d * max(length2, 0.3)), 400.0) * max(dot(normal, to_light), 0.0);
}

/* How much more a surface reflects as the view grazes it. */
float fresnel(vec3 normal, vec3 to_eye) {
    float grazing = 1.0 - clamp(dot(normal, to_eye), 0.0, 1.0);
    float squared = grazing * grazing;
    return squared * squared * grazing;
}

/* Reflections that have no picture show the sky over this land, which is darkest at the horizon. */
vec3 painted_land(vec3 way) {
    return sqrt(bounce_light) * max(0.45 - 0.4 * way.z, 0.0);
}

/* Rises through 0 to 1 across the horizon, which a rough surface blurs. */
float above_horizon(vec3 way, float roughness) {
    return 0.5 + (way.z - 0.06) / (0.04 + roughness * roughness);
}

#if defined SHADOW_MAP && defined FRAGMENT
uniform sampler2DShadow shadow_map;

float sun_visibility(vec3 position, vec3 normal) {
    mat3x4 axes = mat3x4(shadow_axes[0], shadow_axes[1], shadow_axes[2]);
    vec2 across = (vec4(position, 1.0) * axes).xy;
    vec4 cascade = cascades[0];
    float slot = 0.0;
#ifdef CASCADES
    for (int i = 1; i < 3; i++) {
        vec2 inside = abs(across - cascade.xy) * cascade.z;
        bool outside = max(inside.x, inside.y) > 0.97;
        cascade = outside ? cascades[i] : cascade;
        slot = outside ? float(i) : slot;
    }
#endif
    /* Looking a little off the surface keeps it from shading itself. */
    vec3 place = vec4(position + normal * (1.7 * cascade.w), 1.0) * axes;
    place.xy = (place.xy - cascade.xy) * cascade.z;
    float fade = clamp(10.0 * max(abs(place.x), abs(place.y)) - 9.0, 0.0, 1.0);
    place.xy = 0.5 * place.xy + 0.5;
#ifdef CASCADES
    place.x = (place.x + slot) / 3.0;
    fade *= step(1.5, slot);
    vec3 one = vec3(shadow_texel.xy * vec2(0.9, 0.35), 0.0);
    vec3 other = vec3(shadow_texel.xy * vec2(-0.35, 0.9), 0.0);
    float lit = 0.25 * (texture(shadow_map, place + one) + texture(shadow_map, place - one) +
                        texture(shadow_map, place + other) + texture(shadow_map, place - other));
#else
    float lit = texture(shadow_map, place);
#endif
    return mix(lit, 1.0, fade);
}
#endif

#endif
