/* One light on the ground, seen from above, for the light map. It writes the light that arrives
 * besides plain sunshine, and how much of the sun is hidden. The light is lamps[0] with LIGHTS,
 * and otherwise the sun.
 *
 * matrix: from the world to the light's view, which first_image (depth) and second_image (tints)
 * show. options: that view's near and far distances. */

uniform vec4 matrix[4];
uniform sampler2D first_image, second_image;

VARYING vec3 position, surface_normal;
VARYING vec4 clip; /* in the light's view */

#ifdef VERTEX

void main() {
    position = instance_position();
    surface_normal = instance_normal();
    clip = mat4(matrix[0], matrix[1], matrix[2], matrix[3]) * vec4(position, 1.0);
    gl_Position = world_to_clip * vec4(position, 1.0);
}

#else

float depth_to_metres(float depth) {
    float span = options.y - options.x;
#ifdef LIGHTS
    return options.x * options.y / (options.y - depth * span);
#else
    return depth * span;
#endif
}

/* Nothing darkens what is nearer the light, and a shadow fades as it stretches. */
float shadow_strength(float receiver_m, float caster_depth) {
    float gap_m = receiver_m - depth_to_metres(caster_depth);
    return step(0.05, gap_m) * (1.0 - 0.75 * smoothstep(8.0, 120.0, gap_m));
}

vec3 transmitted() {
    vec3 place = 0.5 * clip.xyz / clip.w + 0.5;
    if (clip.w <= 0.0 || any(greaterThan(abs(place - 0.5), vec3(0.49))))
        return vec3(1.0);
    float receiver_m = depth_to_metres(place.z), hidden = 0.0;
    vec2 texel = place.xy * vec2(textureSize(first_image, 0)), part = fract(texel);
    vec3 weights_x = 0.5 * vec3(1.0 - part.x, 1.0, part.x), weights_y = 0.5 * vec3(1.0 - part.y, 1.0, part.y);
    for (int y = 0; y < 3; y++)
        for (int x = 0; x < 3; x++) {
            float depth = texelFetch(first_image, ivec2(texel) + ivec2(x - 1, y - 1), 0).r;
            hidden += weights_x[x] * weights_y[y] * shadow_strength(receiver_m, depth);
        }
    vec4 tint = texelFetch(second_image, ivec2(texel), 0);
    return (1.0 - hidden) * mix(vec3(1.0), tint.rgb, shadow_strength(receiver_m, tint.a));
}

void main() {
    vec3 normal = normalize(surface_normal), through = transmitted();
#ifdef LIGHTS
    vec3 to_lamp, arriving = lamp_light(lamps[0], position, to_lamp);
    fragment = vec4(arriving * sqrt(lambert(normal, to_lamp)) * through, 0.0);
#else
    float sunlit = min(through.r, min(through.g, through.b));
    vec3 tinted = sun_light * lambert(normal, sun_direction) * (through - sunlit);
    fragment = vec4(tinted, 1.0 - sunlit);
#endif
}

#endif
