/* The sky: a sphere about the eye, at the far plane. Its colours are found at the vertices. Clouds
 * are one image on a shallow dome, with their density in red and their sunward side in green. */

uniform sampler2D first_image;

VARYING vec2 uv;
VARYING vec4 clear_sky; /* and how plainly clouds show */
VARYING vec3 lit_cloud;

#ifdef VERTEX

layout(location = 0) in vec3 vertex_position;
layout(location = 2) in vec2 vertex_uv;

void main() {
    vec3 way = normalize(vertex_position);
    gl_Position = (world_to_clip * vec4(way, 0.0)).xyww * vec4(1.0, 1.0, 0.999999, 1.0);
    float toward_sun = max(dot(way, sun_direction), 0.0);
    vec3 aureole = sqrt(sun_light) * (0.1 * pow(toward_sun, 8.0) + 0.16 * pow(toward_sun, 60.0));
    clear_sky = vec4(sky_color(way) + aureole * smoothstep(0.0, 0.1, way.z), smoothstep(0.01, 0.16, way.z));
    lit_cloud = cloud.rgb * (0.95 + 0.15 * toward_sun) + aureole;
#ifdef PANORAMA
    uv = vec2(1.0 - vertex_uv.x, vertex_uv.y);
#else
    /* The image is lit from its +u, so that is turned toward the sun. */
    vec2 sun = normalize(sun_direction.xy), place = way.xy / (abs(way.z) + 0.22);
    uv = 0.2 * vec2(dot(place, sun), dot(place, vec2(-sun.y, sun.x))) + vec2(0.0, time_s / 1024.0);
#endif
}

#else

void main() {
    vec3 image = texture(first_image, uv).rgb;
#ifdef PANORAMA
    fragment = vec4(tone_map(image), 1.0);
#else
    float density = image.r - mix(0.8, 0.12, cloud_cover);
    float thickness = clamp(density * 3.0, 0.0, 1.0);
    vec3 shaded = mix(0.62 * lit_cloud, clear_sky.rgb, 0.3);
    vec3 color = mix(shaded, lit_cloud, clamp(1.3 * image.g + 0.3 - 0.6 * thickness, 0.0, 1.0));
    float cover = smoothstep(0.0, 0.13, density) * clear_sky.a;
    fragment = vec4(tone_map(mix(clear_sky.rgb, color, cover)), 1.0);
#endif
}

#endif
