/* A surface lit at each pixel, with every layer, shadow and reflection that its features ask for. */

VARYING vec3 position, surface_normal;
#ifndef GROUND
VARYING vec4 baked;    /* light from the light map, and how much sun it lets through */
VARYING vec3 emissive; /* light */
#endif
#ifdef BLENDED
flat VARYING float faded;
#endif

#ifdef VERTEX

void main() {
    Place place = place_vertex();
    position = place.world;
    surface_normal = place.normal;
#ifdef BLENDED
    color.a = vertex_color.a * translucency.z;
    faded = presence();
#endif
#ifdef RELAYED
    relay_uniforms();
#endif
#ifndef GROUND
    baked = light_from_ground(place.world, place.normal);
    emissive = emitted_light();
#endif
}

#else

uniform samplerCube cube_map;
uniform sampler2D planar_image, noise_image;

struct Surface {
    vec3 albedo, tint; /* as light; `tint` multiplies what it emits */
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
    surface.tint = image.rgb * image.rgb;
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
        if (arriving == vec3(0.0))
            continue;
        from_lamps += lamp_diffuse(lamps[i], position, surface.normal);
#ifdef SHINY
#ifndef WET
        arriving = level_off(arriving, darkness);
#endif
        highlights += arriving * highlight(surface.normal, surface.to_eye, to_lamp, surface.roughness);
#endif
    }
    light += lamps_on_surface(from_lamps, surface.normal.z);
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
    vec3 light = mix(painted_land(way), sky_color(way), smoothstep(0.0, 1.0, above_horizon(way, surface.roughness)));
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
    light *= scattering();
    vec3 shine = highlights * head_on * (finish.x * surface.gloss);
    float mirrored = 0.0;
#ifdef REFLECTS
    float strength = options.w * surface.gloss;
    mirrored = mirroring(surface.normal, surface.to_eye, surface.roughness, strength);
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
    light += emissive * surface.tint;
#endif
#ifdef BLENDED
    alpha *= faded;
#endif
    fragment = vec4(tone_map(sqrt(light) * fog.a + fog.rgb), alpha);
}

#endif
