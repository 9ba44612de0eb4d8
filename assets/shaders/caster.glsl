/* What stands in the way of a light: its depth, or with BLENDED the colour that it lets through,
 * and its depth as alpha. */

#ifdef STANDARD
VARYING vec2 standard_uv;
#endif
#ifdef BLENDED
VARYING vec4 color;
#endif

#ifdef VERTEX

void main() {
    vec3 world = instance_position();
    gl_Position = world_to_clip * vec4(world, 1.0);
#ifdef STANDARD
    standard_uv = layer_uv(0, world, vertex_normal);
#endif
#ifdef BLENDED
    color = vertex_color * instance_color;
#endif
}

#else

void main() {
    fragment = vec4(1.0);
#ifdef STANDARD
    fragment = texture(first_image, standard_uv);
#endif
#ifdef CUTOUT
    if (fragment.a < CUTOUT_ALPHA)
        discard;
#endif
#ifdef BLENDED
    vec4 glass = fragment * color;
    vec3 through = mix(vec3(1.0), glass.rgb * glass.rgb, min(2.0 * glass.a, 1.0));
    fragment = vec4(through * (1.0 - glass.a * glass.a), gl_FragCoord.z);
#endif
}

#endif
