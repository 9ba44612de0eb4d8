/* The sky: a sphere about the eye, at the far plane. Its colours are found at the vertices. Clouds
 * are one image on a shallow dome, with their density in red and their sunward side in green. */

uniform sampler2D first_image;

VARYING vec2 uv;
VARYING vec4 clear_sky; /* and how plainly clouds show */
VARYING vec4 lit_cloud; /* and the density at which they begin */

#ifdef VERTEX

layout(location = 0) in vec3 vertex_position;
layout(location = 2) in vec2 vertex_uv;

void main() {
    vec3 way = normalize(vertex_position);
    gl_Position = (world_to_clip * vec4(way, 0.0)).xyww * vec4(1.0, 1.0, 0.999999, 1.0);
    float toward_sun = max(dot(way, sun_direction), 0.0);
    vec3 aureole = sqrt(sun_light) * (0.1 * pow(toward_sun, 8.0) + 0.16 * pow(toward_sun, 60.0));
    clear_sky.rgb = tone_map(exposure * (sky_color(way) + aureole * smoothstep(0.0, 0.1, way.z)));
    clear_sky.rgb = way.z < -0.05 ? horizon.rgb : clear_sky.rgb; /* as what lies below it is */
    clear_sky.a = smoothstep(0.01, 0.16, way.z);
    lit_cloud.rgb = tone_map(exposure * (cloud.rgb * (1.08 + 0.12 * toward_sun) + aureole));
    lit_cloud.a = mix(0.8, 0.12, cloud_cover);
#ifdef PANORAMA
    uv = vec2(1.0 - vertex_uv.x, vertex_uv.y);
#else
    /* The image is lit from its +u, so that is turned toward the sun. */
    vec2 sun = normalize(sun_direction.xy), place = way.xy / (abs(way.z) + 0.25);
    uv = 0.27 * vec2(dot(place, sun), dot(place, vec2(-sun.y, sun.x))) + vec2(0.0, time_s / 1024.0);
#endif
}

#else

void main() {
    vec3 image = texture(first_image, uv).rgb;
#ifdef PANORAMA
    fragment = vec4(image * exposure, 1.0);
#else
    float density = image.r - lit_cloud.a;
    float shade = clamp(0.5 - 1.2 * image.g + 1.5 * min(density, 0.35), 0.0, 1.0);
    vec3 color = lit_cloud.rgb * (1.0 - 0.56 * shade) + clear_sky.rgb * (0.3 * shade);
    fragment = vec4(mix(clear_sky.rgb, color, clamp(9.0 * density, 0.0, 1.0) * clear_sky.a), 1.0);
#endif
}

#endif
