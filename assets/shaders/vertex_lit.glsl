/* A surface lit at its vertices, where `color` is also fogged and tone-mapped, so that a pixel costs
 * little more than its image. One with no image is SHINY instead: its pixels draw only the two
 * things that are too sharp for vertices, the horizon's mirror image and the sun's.
 *
 * Only a cut-out's pixels read a uniform, for the reason that relay.glsl gives. */

/* The light map and headlights are too fine for the ground's vertices, so its pixels apply them. */
#if defined GROUND && (defined LIGHT_MAP || defined LIGHTS)
#define DAPPLED
VARYING vec3 light_map_uv_and_sun;
flat VARYING vec3 from_sky, from_sun;
#ifdef LIGHTS
VARYING vec3 position, surface_normal;
flat VARYING mat3x4 near_lamps[LIGHT_COUNT];
flat VARYING float night;
#endif
#endif
#ifdef SHINY
VARYING vec4 skyward; /* what mirroring sky instead of land adds, and from 0 to 1 which it is */
VARYING vec4 glint;   /* how far the normal is from mirroring the sun, in widths; and its strength */
flat VARYING vec3 glint_color;
#endif

#ifdef VERTEX

#ifdef GROUND
void light_vertex(Place place) {
    float sun = lambert(place.normal, sun_direction);
    vec3 sunlit = sqrt(sky_light + sun_light * sun), typical = 0.7 * sunlit + 1e-3;
    color.rgb = tone_map(color.rgb * fog.a * typical) / typical;
#ifndef DAPPLED
    color.rgb *= sunlit;
#else
    light_map_uv_and_sun = vec3(place.world.xy * light_map_place.xy + light_map_place.zw, sun);
    from_sky = sky_light;
    from_sun = sun_light;
#ifdef LIGHTS
    position = place.world;
    surface_normal = place.normal;
    night = darkness;
    for (int i = 0; i < LIGHT_COUNT; i++)
        near_lamps[i] = mat3x4(lamps[i].position, lamps[i].light, lamps[i].cone);
#endif
#endif
}
#else

#ifdef SHINY
vec3 show(vec3 light) {
    return tone_map(sqrt(light) * fog.a + fog.rgb);
}

void polish(Place place, vec3 albedo, vec3 scattered, float sunlit) {
    float mirrored = mirroring(place.normal, place.to_eye, finish.y, options.w);
    float solid = mix(1.0, vertex_color.a * translucency.z, translucency.y), covered = mix(solid, 1.0, mirrored);
    vec3 own = scattered * (scattering() * solid * (1.0 - mirrored) / max(covered, 1e-3)) + emitted_light();
    vec3 reflects = (mirrored + albedo * (finish.z * options.w)) / max(covered, 1e-3);
    vec3 way = reflect(-place.to_eye, place.normal), land = painted_land(way), sky = sky_color(way);
    color = vec4(show(own + reflects * land * land), covered * presence());
    skyward = vec4(show(own + reflects * sky * sky) - color.rgb, above_horizon(way, finish.y));

    float width = finish.y * finish.y;
    vec3 off = (place.normal - normalize(place.to_eye + sun_direction)) / width;
    glint = vec4(off, finish.x * sunlit * lambert(place.normal, sun_direction) * min(0.18 / (width * width), 280.0));
    glint_color = sun_light * (0.04 + albedo * finish.z) * fog.a;
}
#endif

void light_vertex(Place place) {
    vec4 ground = light_from_ground(place.world, place.normal);
    vec3 light = ambient_light(place.normal.z, ground.a) + ground.rgb +
                 sun_light * (ground.a * lambert(place.normal, sun_direction));
#ifdef LIGHTS
    vec3 from_lamps = vec3(0.0);
    for (int i = 0; i < LIGHT_COUNT; i++)
        from_lamps += lamp_diffuse(lamps[i], place.world, place.normal);
    light += lamps_on_surface(from_lamps, place.normal.z);
#endif
    vec3 albedo = color.rgb * color.rgb, scattered = albedo * mix(light, vec3(1.0), finish.w);
#ifdef SHINY
    polish(place, albedo, scattered, ground.a);
#else
    const float TYPICAL_TEXEL = 0.95;
    color.rgb = tone_map(sqrt(scattered + emitted_light()) * (fog.a * TYPICAL_TEXEL)) / TYPICAL_TEXEL;
#endif
}
#endif

#if defined WET || !(defined GROUND || defined SHINY)
#define SHEEN
/* Mirrored sky is laid over an image as fog is. */
void add_sheen(Place place) {
#ifdef WET
    float mirrored = 0.05 + 0.5 * fresnel(place.normal, place.to_eye);
#else
    float mirrored = min(options.w, 1.25) * (0.1 + 0.48 * fresnel(place.normal, place.to_eye));
#endif
    vec3 way = reflect(-place.to_eye, place.normal) * vec3(0.95, 0.95, 1.0) + vec3(0.0, 0.0, 0.08);
    fog.rgb += fog.a * mirrored * sky_color(way);
    fog.a *= 1.0 - mirrored;
}
#endif

void main() {
    Place place = place_vertex();
    if (options.x * dot(place.normal, place.to_eye) < 0.0)
        place.normal = -place.normal;
#ifdef SHEEN
    add_sheen(place);
#endif
    light_vertex(place);
}

#elif defined SHINY

void main() {
    float spread = 1.0 + dot(glint.xyz, glint.xyz), shine = glint.w / (spread * spread);
    fragment = vec4(color.rgb + skyward.rgb * clamp(skyward.a, 0.0, 1.0) + glint_color * shine, color.a);
}

#else

#ifdef DAPPLED
vec3 ground_light() {
    vec4 map = vec4(0.0, 0.0, 0.0, 1.0);
#ifdef LIGHT_MAP
    map = textureLod(light_map, light_map_uv_and_sun.xy, 0.0);
#endif
    vec3 light = from_sky * sky_share(map.a) + baked_light(map) + from_sun * (map.a * light_map_uv_and_sun.z);
#ifdef LIGHTS
    vec3 from_lamps = vec3(0.0);
    for (int i = 0; i < LIGHT_COUNT; i++)
        from_lamps += lamp_diffuse(Lamp(near_lamps[i][0], near_lamps[i][1], near_lamps[i][2]), position, surface_normal);
    light += level_off(from_lamps, night);
#endif
    return light;
}
#endif

void main() {
    vec4 surface = read_images() * color;
#ifdef DAPPLED
    surface.rgb *= sqrt(ground_light());
#endif
    fragment = vec4(surface.rgb + fog.rgb, surface.a);
}

#endif
