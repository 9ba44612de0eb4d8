/* A vertex of a mesh and the instance that places it; Instance in client/render/device.h. */

#if defined VERTEX && (defined SURFACE || defined KIND_caster || defined KIND_bake)

layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec2 vertex_uv;
layout(location = 3) in vec4 vertex_color;
layout(location = 4) in mat3x4 instance_rows;
layout(location = 7) in vec4 instance_color;
layout(location = 8) in vec4 instance_emissive; /* w is -1 for a solid, 0 for the world, 1 for a car */
layout(location = 9) in vec4 instance_uv;

vec3 instance_position() {
    return vec4(vertex_position, 1.0) * instance_rows;
}

/* Dividing by each axis's squared scale gives the inverse transpose of a matrix with no shear. */
vec3 instance_normal() {
    mat3 rows = mat3(instance_rows);
    vec3 scales = rows[0] * rows[0] + rows[1] * rows[1] + rows[2] * rows[2];
    return normalize((vertex_normal / scales) * rows);
}

#endif
