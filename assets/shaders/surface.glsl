/* Every lit surface. Without PIXEL the light is found at the vertices, and a pixel costs little
 * more than its one image.
 *
 * finish: specular, roughness, metallic, and 1 if unlit.
 * options: 1 if its back is lit as a front, 0 if it adds light instead of covering, the height of
 * its waves, and the strength of its reflections. */

uniform vec4 finish;

VARYING vec4 color; /* without PIXEL, already lit and fogged */
VARYING vec4 fog;   /* what it adds, and what it leaves */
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
#ifdef PIXEL
VARYING vec3 position, surface_normal;
#ifndef GROUND
VARYING vec4 baked;    /* light from the light map, and how much sun it lets through */
VARYING vec3 emissive; /* light */
#endif
#elif defined GROUND
VARYING vec3 light_map_uv_and_sun;
#endif

const float WET_DARKENING = 0.66;
#if defined WET || defined WATER
const float HEAD_ON_MIRRORING = 0.04;
#else
const float HEAD_ON_MIRRORING = 0.07; /* lacquer's is less, but a real sky is far brighter than ours */
#endif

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

#ifndef PIXEL
void light_vertex(vec3 world, vec3 normal, vec3 to_eye) {
    if (options.x * dot(normal, to_eye) < 0.0)
        normal = -normal;
#ifdef GROUND
    light_map_uv_and_sun = vec3(world.xy * light_map_place.xy + light_map_place.zw,
                                lambert(normal, sun_direction));
#else
    vec4 ground = light_from_ground(world, normal);
    vec3 light = ambient_light(normal.z, ground.a) + ground.rgb +
                 sun_light * (ground.a * lambert(normal, sun_direction));
#ifdef LIGHTS
    vec3 from_lamps = vec3(0.0);
    for (int i = 0; i < LIGHT_COUNT; i++) {
        vec3 to_lamp, arriving = lamp_light(lamps[i], world, to_lamp);
        from_lamps += arriving * (lamps[i].light.w * lambert(normal, to_lamp));
    }
    light += level_off(from_lamps);
#endif
    vec3 own = instance_emissive.rgb * vertex_color.rgb;
    color.rgb = sqrt(color.rgb * color.rgb * mix(light, vec3(1.0), finish.w) + own * own);
#endif
#if defined WET || defined WATER
#ifdef WET
    float mirrored = 0.05 + 0.5 * fresnel(normal, to_eye);
#else
    float mirrored = 0.12 + 0.6 * fresnel(normal, to_eye);
#endif
    fog.rgb += fog.a * mirrored * sky_color(reflect(-to_eye, normal) * vec3(0.95, 0.95, 1.0) + vec3(0.0, 0.0, 0.08));
    fog.a *= 1.0 - mirrored;
#endif
    color.rgb *= fog.a;
    /* The tone curve is applied here too, to what a typical texel would become. */
#if defined GROUND
    vec3 typical = 0.7 * sqrt(sky_light + sun_light * light_map_uv_and_sun.z) + 1e-3;
#else
    vec3 typical = vec3(0.95);
#endif
    color.rgb = tone_map(color.rgb * typical) / typical;
}
#endif

void main() {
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
#ifdef PIXEL
    position = world;
    surface_normal = normal;
#ifndef GROUND
    baked = light_from_ground(world, normal);
    emissive = instance_emissive.rgb * vertex_color.rgb;
    emissive *= emissive;
#endif
#else
    light_vertex(world, normal, to_eye);
#endif
}

#else

/* The standard layer with the detail over it. */
vec4 read_images() {
    vec4 image = vec4(1.0);
#ifdef STANDARD
    image = texture(first_image, standard_uv);
#endif
#ifdef CUTOUT
    if (image.a * color.a < CUTOUT_ALPHA)
        discard;
#endif
#ifdef DETAIL
    image.rgb = layer_blend(1, image.rgb, texture(second_image, detail_uv), vertex_alpha);
#endif
    return image;
}

void write_fragment(vec3 shown, float alpha) {
#ifdef BLENDED
    fragment = vec4(shown, options.y) * alpha;
#else
    fragment = vec4(shown, 1.0);
#endif
}

#ifndef PIXEL

void main() {
    vec4 surface = read_images() * color;
#ifdef GROUND
    vec4 map = vec4(0.0, 0.0, 0.0, 1.0);
#ifdef LIGHT_MAP
    map = textureLod(light_map, light_map_uv_and_sun.xy, 0.0);
#endif
    surface.rgb *= sqrt(ambient_light(1.0, map.a) + baked_light(map) +
                        sun_light * (map.a * light_map_uv_and_sun.z));
#endif
    write_fragment(surface.rgb + fog.rgb, surface.a);
}

#else

uniform samplerCube cube_map;
uniform sampler2D planar_image, noise_image;

struct Surface {
    vec3 albedo, glow; /* as light; `glow` multiplies what it emits */
    float alpha;
    vec3 normal, to_eye;
    float gloss, roughness;
};

#ifdef BUMP
/* Meshes carry no tangents: the directions of u and v follow from their change across the screen. */
vec3 bend_normal(vec3 normal, float amount) {
#ifdef WATER
    vec2 slope = texture(bump_image, bump_uv + time_s * vec2(0.021, 0.012)).xy +
                 texture(bump_image, bump_uv * 0.37 - time_s * vec2(0.007, 0.011)).xy - 1.0;
#else
    vec2 slope = 2.0 * texture(bump_image, bump_uv).xy - 1.0;
#endif
    vec3 across = cross(dFdy(position), normal), along = cross(normal, dFdx(position));
    vec2 dx = dFdx(bump_uv), dy = dFdy(bump_uv);
    vec3 u = across * dx.x + along * dy.x, v = across * dx.y + along * dy.y;
    float scale = inversesqrt(max(max(dot(u, u), dot(v, v)), 1e-30));
    return normalize(normal + (u * slope.x - v * slope.y) * (scale * amount * layer_modes[2].x));
}
#endif

Surface read_surface() {
    vec4 image = read_images();
    Surface surface;
#ifdef LAYERED
    surface.albedo = layer_blend(0, color.rgb, image, vertex_alpha);
#else
    surface.albedo = color.rgb * image.rgb;
#endif
    surface.albedo *= surface.albedo;
    surface.glow = image.rgb * image.rgb;
    surface.alpha = color.a * image.a;
    surface.to_eye = normalize(eye - position);
    surface.normal = normalize(surface_normal) * (gl_FrontFacing ? 1.0 : 1.0 - 2.0 * options.x);
    surface.gloss = 1.0;
    surface.roughness = finish.y;
    float bumps = 1.0;
#ifdef GLOSS
    surface.gloss = layer_blend(3, vec3(1.0), texture(gloss_image, gloss_uv), 1.0).g;
#endif
#ifdef WET
    float puddle = 0.3;
#ifdef BUMP
    puddle = smoothstep(0.42, 0.62, texture(noise_image, position.xy * 0.017).r);
#endif
    surface.albedo *= 1.0 - 0.3 * puddle;
    surface.gloss = 0.55 + 0.45 * puddle;
    surface.roughness = 0.32 - 0.17 * puddle;
    bumps = 0.45 - 0.38 * puddle;
#endif
#ifdef BUMP
    surface.normal = bend_normal(surface.normal, bumps);
#endif
#ifdef REFLECTION_TINT
    surface.gloss *= texture(reflection_image, reflection_uv).a;
#endif
    return surface;
}

/* The light that it scatters, before its colour; and that of its highlights. */
vec3 gather_light(Surface surface, out vec3 highlights) {
#ifdef GROUND
    vec4 baked = vec4(0.0, 0.0, 0.0, 1.0);
#ifdef LIGHT_MAP
    baked = textureLod(light_map, position.xy * light_map_place.xy + light_map_place.zw, 0.0);
    baked.rgb = baked_light(baked);
#endif
#endif
    float sunlit = baked.a;
#ifdef SHADOW_MAP
    sunlit = min(sunlit, sun_visibility(position, surface.normal));
#endif
    vec3 light = ambient_light(surface.normal.z, sunlit) + baked.rgb +
                 sun_light * (sunlit * lambert(surface.normal, sun_direction));
    highlights = vec3(0.0);
#ifdef SHINY
    highlights = sun_light * (sunlit * highlight(surface.normal, surface.to_eye, sun_direction, surface.roughness));
#endif
#ifdef LIGHTS
    vec3 from_lamps = vec3(0.0);
    for (int i = 0; i < LIGHT_COUNT; i++) {
        vec3 to_lamp, arriving = lamp_light(lamps[i], position, to_lamp);
        from_lamps += arriving * (lamps[i].light.w * lambert(surface.normal, to_lamp));
#ifdef SHINY
        highlights += arriving * highlight(surface.normal, surface.to_eye, to_lamp, surface.roughness);
#endif
    }
    light += level_off(from_lamps);
#endif
#ifdef SHADE
    light = layer_blend(6, sqrt(light), texture(shade_image, shade_uv), 1.0);
    light *= light;
#endif
    return mix(light, vec3(1.0), finish.w);
}

#ifdef REFLECTS
/* A picture's brightest parts were clipped; this gives lamps and the sun some of that back. */
vec3 picture_light(vec3 shown) {
    vec3 light = shown * shown;
    #ifdef PLANAR
    return light * (1.0 + 3.0 * darkness * light);
#else
    return light * (0.6 + (1.2 + 2.4 * darkness) * light.g);
#endif
}

vec3 reflected_light(Surface surface) {
    vec3 way = reflect(-surface.to_eye, surface.normal);
#if defined WET || defined WATER
    vec3 light = sky_color(abs(way.z) * vec3(0.0, 0.0, 1.0) + vec3(way.xy, 0.05));
#else
    vec3 light = painted_surroundings(way, surface.roughness);
#endif
    light *= light;
#ifdef CUBE_MAP
    light = mix(picture_light(texture(cube_map, way).rgb), light,
                smoothstep(0.2, 0.7, surface.roughness));
#endif
#ifdef PLANAR
    /* Ripples smear a mirror image up and down far more than sideways. */
    vec2 tilt = (surface.normal - surface_normal * 0.7).xy, toward = normalize(surface.to_eye.xy + 1e-6);
    vec2 ripple = vec2(0.05 * dot(tilt, vec2(-toward.y, toward.x)), 0.2 * dot(tilt, toward));
    vec3 mirrored = texture(planar_image, gl_FragCoord.xy * viewport.xy + viewport.zw + ripple).rgb;
    float on_plane = 1.0;
#ifdef WET
    on_plane -= smoothstep(0.5, 3.0, abs(dot(road_plane, vec4(position, 1.0))));
#endif
    light = mix(light, picture_light(mirrored), on_plane);
#endif
#ifdef REFLECTION_TINT
    vec3 tint = layer_blend(4, sqrt(light), texture(reflection_image, reflection_uv), 1.0);
    light = tint * tint;
#endif
    return light;
}
#endif

#ifdef REFRACTS
/* Lays the glass over a bent view of what is behind it. A windscreen seen from within is left
 * clear, since the cube map is too coarse to drive by. */
void add_refraction(Surface surface, inout vec3 light, inout float alpha) {
    vec3 behind = texture(cube_map, refract(-surface.to_eye, surface.normal, 0.8)).rgb;
#ifdef REFRACTION_TINT
    behind *= texture(refraction_image, refraction_uv).rgb;
#endif
    float share = min(layer_modes[5].x, 1.0) * smoothstep(1.5, 2.5, distance(eye, position));
#ifdef BLENDED
    share *= 1.0 - alpha;
    alpha += share;
    share /= max(alpha, 1e-3);
#endif
    light = mix(light, behind * behind, share);
}
#endif

void main() {
    Surface surface = read_surface();
    vec3 highlights, light = gather_light(surface, highlights) * surface.albedo;
    float alpha = surface.alpha;
#ifdef REFRACTS
    add_refraction(surface, light, alpha);
#endif
#ifdef SHINY
    vec3 head_on = 0.04 + surface.albedo * finish.z;
    light *= 1.0 - finish.z * (0.4 + 0.55 * finish.z);
    vec3 shine = highlights * head_on * (finish.x * surface.gloss);
    float mirrored = 0.0;
#ifdef REFLECTS
    float strength = options.w * surface.gloss;
    mirrored = min(strength * (HEAD_ON_MIRRORING + fresnel(surface.normal, surface.to_eye) * (1.0 - surface.roughness)), 1.0);
    shine += reflected_light(surface) * (mirrored + surface.albedo * (finish.z * strength));
#endif
#ifdef BLENDED
    /* What glass reflects is not dimmed by its clearness. */
    float covered = min(mix(alpha, 1.0, mirrored) + shine.g * 0.3, 1.0);
    light = (light * alpha * (1.0 - mirrored) + shine) / max(covered, 1e-3);
    alpha = covered;
#else
    light = light * (1.0 - mirrored) + shine;
#endif
#endif
#ifndef GROUND
    light += emissive * surface.glow;
#endif
    write_fragment(tone_map(sqrt(light) * fog.a + fog.rgb), alpha);
}

#endif
#endif
