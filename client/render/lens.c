#include "client/render/lens.h"

static vec3s to_cglm(Vec3 v) {
    return (vec3s){{v.x, v.y, v.z}};
}

static void derive(Lens *lens) {
    lens->matrix = glms_mat4_mul(lens->projection, lens->view);
    vec4s planes[6];
    glms_frustum_planes(lens->matrix, planes);
    for (int i = 0; i < 6; i++)
        lens->planes[i] = (Plane){{planes[i].x, planes[i].y, planes[i].z}, planes[i].w};
}

Lens lens_create(const LensOptions *options) {
    Lens lens = {.eye = options->eye,
                 .forward = vec3_normalize(options->forward),
                 .tan_half_fov = tanf(options->fov_y_deg * DEGREE / 2),
                 .flipped = options->flipped};
    Vec3 up = vec3_length(options->up) > 0 ? options->up : (Vec3){0, 0, 1};
    if (vec3_length(vec3_cross(lens.forward, up)) < 1e-5f)
        up = (Vec3){0, 1, 0};
    lens.right = vec3_normalize(vec3_cross(lens.forward, up));
    lens.up = vec3_cross(lens.right, lens.forward);
    if (lens.flipped)
        lens.right = vec3_scale(lens.right, -1);
    /* Built from the axes: a look-at point would lose precision far from the origin. */
    Transform pose = {{lens.right, lens.up, vec3_scale(lens.forward, -1)}, lens.eye};
    Transform view = transform_inverse(&pose);
    lens.view = (mat4s){.col = {vec4_from(view.basis.x, 0), vec4_from(view.basis.y, 0),
                                vec4_from(view.basis.z, 0), vec4_from(view.origin, 1)}};
    float half = options->half_size_m;
    lens.projection = half > 0
                          ? glms_ortho(-half, half, -half, half, options->near_m, options->far_m)
                          : glms_perspective(options->fov_y_deg * DEGREE, options->aspect,
                                             options->near_m, options->far_m);
    derive(&lens);
    return lens;
}

static Vec3 reflect(Vec3 direction, Vec3 normal) {
    return vec3_add_scaled(direction, normal, -2 * vec3_dot(direction, normal));
}

/* Tilts the near plane to lie in `clip`, which is in the view's axes (Lengyel's oblique frustum).
 */
static mat4s clip_near(mat4s projection, vec4s clip) {
    vec4s corner = {{copysignf(1, clip.x), copysignf(1, clip.y), 1, 1}};
    corner = glms_mat4_mulv(glms_mat4_inv(projection), corner);
    clip = glms_vec4_scale(clip, 2 / glms_vec4_dot(clip, corner));
    for (int column = 0; column < 4; column++)
        projection.raw[column][2] = clip.raw[column] - projection.raw[column][3];
    return projection;
}

Lens lens_reflect(const Lens *lens, Plane mirror) {
    Vec3 normal = mirror.normal;
    mat4s reflection = {.col = {vec4_from(reflect((Vec3){1, 0, 0}, normal), 0),
                                vec4_from(reflect((Vec3){0, 1, 0}, normal), 0),
                                vec4_from(reflect((Vec3){0, 0, 1}, normal), 0),
                                vec4_from(vec3_scale(normal, -2 * mirror.offset), 1)}};
    Lens reflected = *lens;
    reflected.view = glms_mat4_mul(lens->view, reflection);
    reflected.eye = vec3_add_scaled(lens->eye, normal, -2 * plane_distance(mirror, lens->eye));
    reflected.forward = reflect(lens->forward, normal);
    reflected.right = reflect(lens->right, normal);
    reflected.up = reflect(lens->up, normal);
    reflected.flipped = !lens->flipped;
    vec3s turned = glms_mat4_mulv3(reflected.view, to_cglm(normal), 0);
    reflected.projection =
        clip_near(lens->projection, glms_vec4(turned, plane_distance(mirror, reflected.eye)));
    derive(&reflected);
    return reflected;
}

bool lens_project(const Lens *lens, Vec3 point, Vec2 *projected) {
    vec4s clip = glms_mat4_mulv(lens->matrix, vec4_from(point, 1));
    if (clip.w < 1e-3f)
        return false;
    *projected = (Vec2){clip.x / clip.w, clip.y / clip.w};
    return true;
}

Vec3 lens_ray(const Lens *lens, Vec2 projected) {
    Vec3 ray =
        vec3_add_scaled(lens->forward, lens->right, projected.x / lens->projection.raw[0][0]);
    return vec3_normalize(vec3_add_scaled(ray, lens->up, projected.y * lens->tan_half_fov));
}
