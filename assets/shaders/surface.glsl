/* What vertex_lit.glsl and pixel_lit.glsl share: a surface's place, layers and fog.
 *
 * finish: specular, roughness, metallic, and 1 if unlit.
 * options: 1 if its back is lit as a front, 0 if it adds light instead of covering, the height of
 * its waves, and the strength of its reflections. */

#ifdef SURFACE

VARYING vec4 color;
VARYING vec4 fog; /* what it adds, and what it leaves */
#ifdef STANDARD
VARYING vec2 standard_uv;
#endif
#ifdef DETAIL
VARYING vec2 detail_uv;
#endif
#ifdef BUMP
VARYING vec2 bump_uv;
#endif
#ifdef GLOSS
VARYING vec2 gloss_uv;
#endif
#ifdef REFLECTION_TINT
VARYING vec2 reflection_uv;
#endif
#ifdef REFRACTION_TINT
VARYING vec2 refraction_uv;
#endif
#ifdef SHADE
VARYING vec2 shade_uv;
#endif
#if defined DETAIL || defined LAYERED
VARYING float vertex_alpha;
#endif

const float WET_DARKENING = 0.66;
#if defined WET || defined WATER
const float HEAD_ON_MIRRORING = 0.04;
#else
const float HEAD_ON_MIRRORING = 0.07; /* lacquer's is less, but a real sky is far brighter than ours */
#endif

/* The share of the light that is mirrored, by a surface whose reflections have this strength. */
float mirroring(vec3 normal, vec3 to_eye, float roughness, float strength) {
    return min(strength * (HEAD_ON_MIRRORING + fresnel(normal, to_eye) * (1.0 - roughness)), 1.0);
}

/* The share of its colour that a surface scatters; metal reflects it instead. */
float scattering() {
    return 1.0 - finish.z * (0.4 + 0.55 * finish.z);
}

#ifdef VERTEX

#ifdef WATER
/* Adds one travelling wave's height and slope; deep water's speed follows from its length. */
void add_wave(vec2 place, vec2 number, float height, inout vec3 sum) {
    float phase = dot(place, number) - time_s * sqrt(9.81 * length(number));
    sum += height * vec3(number * cos(phase), sin(phase));
}

void move_water(inout vec3 world, inout vec3 normal) {
    vec3 sum = vec3(0.0);
    add_wave(world.xy, vec2(0.17, 0.06), 0.5 * options.z, sum);
    add_wave(world.xy, vec2(-0.09, 0.21), 0.3 * options.z, sum);
    add_wave(world.xy, vec2(0.23, -0.19), 0.2 * options.z, sum);
    world.z += sum.z;
    normal = normalize(vec3(-sum.xy, 1.0));
}
#endif

void pass_layers(vec3 world, vec3 normal) {
#ifdef STANDARD
    standard_uv = layer_uv(0, world, normal);
#endif
#ifdef DETAIL
    detail_uv = layer_uv(1, world, normal);
#endif
#ifdef BUMP
    bump_uv = layer_uv(2, world, normal);
#endif
#ifdef GLOSS
    gloss_uv = layer_uv(3, world, normal);
#endif
#ifdef REFLECTION_TINT
    reflection_uv = layer_uv(4, world, normal);
#endif
#ifdef REFRACTION_TINT
    refraction_uv = layer_uv(5, world, normal);
#endif
#ifdef SHADE
    shade_uv = layer_uv(6, world, normal);
#endif
#if defined DETAIL || defined LAYERED
    vertex_alpha = vertex_color.a;
#endif
}

/* The light map lies on the ground. A car takes all of it; scenery, which cast its shadows, takes
 * only its lamps, and less of them higher up. */
vec4 light_from_ground(vec3 world, vec3 normal) {
#ifdef LIGHT_MAP
    float kind = instance_emissive.w, height = max(world.z - instance_rows[2].w, 0.0);
    vec4 texel = textureLod(light_map, (world.xy + normal.xy) * light_map_place.xy + light_map_place.zw, 0.0);
    float share = (0.55 + 0.35 * normal.z) / (1.0 + 0.02 * height * height * max(-kind, 0.0));
    return vec4(baked_light(texel) * share, mix(1.0, texel.a, max(kind, 0.0)));
#else
    return vec4(0.0, 0.0, 0.0, 1.0);
#endif
}

/* From 1 down to 0 as it fades. Unlike the clearness of glass, that dims its reflections too. */
float presence() {
    return translucency.z > 0.0 ? instance_color.a / translucency.z : 1.0;
}

vec3 emitted_light() {
    vec3 shown = instance_emissive.rgb * vertex_color.rgb;
    return shown * shown;
}

struct Place {
    vec3 world, normal, to_eye;
};

/* Sets every output that this file declares. */
Place place_vertex() {
    vec3 world = instance_position(), normal = instance_normal();
#ifdef WATER
    move_water(world, normal);
#endif
    gl_Position = world_to_clip * vec4(world, 1.0);
    pass_layers(world, normal);

    float range = distance(eye, world);
    vec3 to_eye = (eye - world) / range;
    float clear = exp2(-1.4427 * fog_density * range);
    fog = exposure * vec4(haze_color(-to_eye) * (1.0 - clear) * options.y, clear);
    color = vertex_color * instance_color;
#ifdef WET
    color.rgb *= WET_DARKENING;
#endif
    return Place(world, normal, to_eye);
}

#else

/* The standard layer with the detail over it. */
vec4 read_images() {
    vec4 image = vec4(1.0);
#ifdef STANDARD
    image = texture(first_image, standard_uv);
#endif
#ifdef CUTOUT
    if (image.a * translucency.z < CUTOUT_ALPHA)
        discard;
    image.a = 1.0;
#endif
#ifdef DETAIL
    image.rgb = layer_blend(1, image.rgb, texture(second_image, detail_uv), vertex_alpha);
#endif
    return image;
}

#endif
#endif
