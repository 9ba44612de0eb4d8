/* Passes from one picture to the next; with no feature, a copy. */

uniform sampler2D first_image, second_image;
uniform vec4 options;

VARYING vec2 uv;
flat VARYING vec4 relayed; /* `options`, for the reason that relay.glsl gives */

#ifdef VERTEX

void main() {
    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0; /* one triangle covers the viewport */
    relayed = options;
    gl_Position = vec4(2.0 * uv - 1.0, 0.0, 1.0);
}

#else

#define options relayed

vec4 tap(vec2 offset) {
    return texture(first_image, uv + offset);
}

#ifdef EDGES
float luma(vec2 corner) {
    return dot(tap(0.5 * corner * options.xy).rgb, vec3(0.3, 0.5, 0.2));
}

/* Finds the way that an edge runs from the pixel's four corners, and blurs along it: the more
 * nearly level or upright the edge, the longer its steps and so the farther. options.xy is a texel. */
vec4 picture_here() {
    float rising = luma(vec2(1.0, 1.0)) - luma(vec2(-1.0, -1.0));
    float falling = luma(vec2(1.0, -1.0)) - luma(vec2(-1.0, 1.0));
    vec2 along = vec2(falling - rising, falling + rising);
    float contrast = max(abs(rising), abs(falling));
    along /= min(abs(along.x), abs(along.y)) + 0.45 * contrast + 1e-4;
    along = clamp(0.3 * along, -1.3, 1.3) * (smoothstep(0.04, 0.1, contrast) * options.xy);
    return 0.5 * (tap(along) + tap(-along));
}
#else
vec4 picture_here() {
    return tap(vec2(0.0));
}
#endif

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
    /* Screens the glow over the picture by options.z, adds a little contrast, and darkens the
     * corners. */
    vec3 picture = picture_here().rgb, glow = texture(second_image, uv).rgb * options.z;
    picture += 0.25 * picture * (1.0 - picture) * (2.0 * picture - 0.6);
    float corner = dot(uv - 0.5, uv - 0.5);
    fragment = vec4((picture + min(glow, 1.0) * (1.0 - picture)) * (1.0 - 0.8 * corner * corner), 1.0);
#elif defined ENCODE
    /* A baked piece into the light map's form. It fades to nothing toward the map's edges, which
     * lie at 0 and options.xy in pixels, since what is beyond them repeats the edge. */
    vec2 inside = min(gl_FragCoord.xy, options.xy - gl_FragCoord.xy);
    vec4 baked = texelFetch(first_image, ivec2(uv * vec2(textureSize(first_image, 0))), 0);
    baked *= smoothstep(1.0, 12.0, min(inside.x, inside.y));
    fragment = vec4(sqrt(baked.rgb / LIGHT_MAP_RANGE), 1.0 - baked.a);
#else
    fragment = picture_here();
#endif
}

#endif
