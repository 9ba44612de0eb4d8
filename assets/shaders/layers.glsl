/* A material's layers: their coordinates and how they combine. In the order of LayerKind. */

#if defined SURFACE || defined KIND_caster

uniform vec4 layer_places[7]; /* scale and offset */
uniform vec4 layer_modes[7];  /* strength, LayerBlend and TextureCoordinates */

uniform sampler2D first_image, second_image, bump_image, gloss_image;
uniform sampler2D reflection_image, refraction_image, shade_image;

#ifdef VERTEX
vec2 layer_uv(int layer, vec3 position, vec3 normal) {
    float coordinates = layer_modes[layer].z;
    vec2 uv = coordinates == 1.0 ? position.xy : vertex_uv * instance_uv.zw + instance_uv.xy;
#ifdef LAYERED
    vec3 facing = abs(vertex_normal), local = vertex_position * vec3(1.0, 1.0, -1.0);
    if (coordinates == 2.0)
        uv = facing.z > max(facing.x, facing.y) ? local.xy : facing.x > facing.y ? local.yz : local.xz;
    vec3 to_eye = normalize(eye - position), right = normalize(vec3(-to_eye.y, to_eye.x, 1e-6));
    if (coordinates == 3.0)
        uv = 0.5 + 0.5 * vec2(dot(normal, right), dot(normal, cross(right, to_eye)));
#endif
    return uv * layer_places[layer].xy + layer_places[layer].zw;
}
#endif

vec3 layer_blend(int layer, vec3 below, vec4 image, float vertex_alpha) {
    float blend = layer_modes[layer].y, strength = layer_modes[layer].x;
    float multiplied = blend == 0.0 ? 1.0 : blend == 1.0 ? 2.0 : 0.0;
    vec3 result = below * (image.rgb * multiplied + float(blend == 2.0)) + image.rgb * step(2.0, blend);
    strength *= blend == 3.0 ? image.a : blend == 4.0 ? 1.0 - vertex_alpha : 1.0;
    return mix(below, result, strength);
}

/* Cut-outs thin out in their smaller mipmaps, so the line is drawn below a half. */
const float CUTOUT_ALPHA = 0.35;

#endif
