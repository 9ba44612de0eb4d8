/* Passes from one picture to the next; with no feature, a copy. */

uniform sampler2D first_image, second_image;
uniform vec4 options;

VARYING vec2 uv;

#ifdef VERTEX

void main() {
    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0; /* one triangle covers the viewport */
    gl_Position = vec4(2.0 * uv - 1.0, 0.0, 1.0);
}

#else

vec4 tap(vec2 offset) {
    return texture(first_image, uv + offset);
}

void main() {
#if defined BLUR
    /* options.xy is a step. Each tap falls between two texels, for a Gaussian nine steps wide. */
    fragment = 0.227 * tap(vec2(0.0)) + 0.316 * (tap(1.385 * options.xy) + tap(-1.385 * options.xy)) +
               0.0705 * (tap(3.231 * options.xy) + tap(-3.231 * options.xy));
#elif defined BRIGHT
    /* A quarter-size picture of what is brighter than options.z; options.xy is a texel. */
    vec2 flipped = vec2(options.x, -options.y);
    vec3 mean = 0.25 * (tap(options.xy) + tap(-options.xy) + tap(flipped) + tap(-flipped)).rgb;
    fragment = vec4(mean * smoothstep(options.z, 1.0, max(mean.r, max(mean.g, mean.b))), 1.0);
#elif defined BLOOM
    /* Screens the glow over the picture by options.x, adds a little contrast, and darkens the
     * corners. */
    vec3 picture = tap(vec2(0.0)).rgb, glow = texture(second_image, uv).rgb * options.x;
    picture += 0.25 * picture * (1.0 - picture) * (2.0 * picture - 0.6);
    float corner = dot(uv - 0.5, uv - 0.5);
    fragment = vec4((picture + glow * (1.0 - picture)) * (1.0 - 0.8 * corner * corner), 1.0);
#elif defined ENCODE
    /* A baked piece into the light map's form. It fades to nothing toward the map's edges, which
     * lie at 0 and options.xy in pixels, since what is beyond them repeats the edge. */
    vec2 inside = min(gl_FragCoord.xy, options.xy - gl_FragCoord.xy);
    vec4 baked = tap(vec2(0.0)) * smoothstep(1.0, 12.0, min(inside.x, inside.y));
    fragment = vec4(sqrt(baked.rgb / LIGHT_MAP_RANGE), 1.0 - baked.a);
#else
    fragment = tap(vec2(0.0));
#endif
}

#endif
