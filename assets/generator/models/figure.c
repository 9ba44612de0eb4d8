#include "assets/generator/models/figure.h"

#include <stdio.h>

const Finish plain = {"plain"};

Pen pen_node(Pen pen, const char *name, Vec3 origin, Quat rotation) {
    pen.node = pen.figure->nodes.count;
    Node *node = ARRAY_PUSH(pen.figure->nodes);
    *node = (Node){.origin = origin, .rotation = rotation};
    snprintf(node->name, sizeof node->name, "%s%s%.0d", name, pen.detail ? "_lod" : "", pen.detail);
    pen.at = TRANSFORM_IDENTITY;
    return pen;
}

Pen pen_color(Pen pen, uint32_t color) {
    return pen_finish(pen, &plain, color);
}

Pen pen_finish(Pen pen, const Finish *finish, uint32_t color) {
    return pen_texture(pen, finish, color, 0);
}

Pen pen_texture(Pen pen, const Finish *finish, uint32_t color, float size_m) {
    pen.finish = finish;
    pen.color = rgb(color);
    pen.texture_m = size_m;
    return pen;
}

Pen pen_move(Pen pen, float x, float y, float z) {
    pen.at.origin = transform_apply(&pen.at, (Vec3){x, y, z});
    return pen;
}

Pen pen_turn(Pen pen, float x_deg, float y_deg, float z_deg) {
    Transform turn = {
        mat3_from_quat(quat_from_euler(vec3_scale((Vec3){x_deg, y_deg, z_deg}, DEGREE)))};
    pen.at = transform_mul(&pen.at, &turn);
    return pen;
}

Pen pen_aim(Pen pen, Vec3 from, Vec3 to) {
    Vec3 along = vec3_normalize(vec3_sub(to, from));
    Vec3 across = vec3_normalize(
        vec3_cross(fabsf(along.z) > 0.9f ? (Vec3){0, 1, 0} : (Vec3){0, 0, 1}, along));
    pen.at = transform_mul(&pen.at, &(Transform){{across, vec3_cross(along, across), along}, from});
    return pen;
}

Pen pen_scale(Pen pen, float x, float y, float z) {
    pen.at = transform_mul(&pen.at, &(Transform){{{x, 0, 0}, {0, y, 0}, {0, 0, z}}});
    return pen;
}

int pen_count(Pen pen, int fine, int medium, int coarse) {
    return pen.detail == 0 ? fine : pen.detail == 1 ? medium : coarse;
}

static Surface *find_surface(Pen pen) {
    Figure *figure = pen.figure;
    for (int i = 0; i < figure->surfaces.count; i++)
        if (figure->surfaces.items[i].node == pen.node &&
            figure->surfaces.items[i].finish == pen.finish)
            return &figure->surfaces.items[i];
    Surface *surface = ARRAY_PUSH(figure->surfaces);
    *surface = (Surface){pen.node, pen.finish};
    return surface;
}

void draw_polygon(Pen pen, const Vertex *vertices, int count) {
    /* Normals follow the matrix of cofactors, which a mirror image turns inside out. */
    const Mat3 *m = &pen.at.basis;
    Mat3 cofactors = {vec3_cross(m->y, m->z), vec3_cross(m->z, m->x), vec3_cross(m->x, m->y)};
    bool mirrored = vec3_dot(cofactors.x, m->x) < 0;
    for (int i = 2; i < count; i++) {
        const int order[] = {0, mirrored ? i : i - 1, mirrored ? i - 1 : i};
        Vec3 first = vertices[0].position;
        Vec3 area = vec3_cross(vec3_sub(vertices[i - 1].position, first),
                               vec3_sub(vertices[i].position, first));
        if (vec3_length(area) < 1e-8f)
            continue;
        Surface *surface = find_surface(pen);
        for (int k = 0; k < 3; k++) {
            Vertex vertex = vertices[order[k]];
            vertex.position = transform_apply(&pen.at, vertex.position);
            vertex.normal = vec3_normalize(
                vec3_scale(mat3_apply(&cofactors, vertex.normal), mirrored ? -1 : 1));
            float light =
                pen.shade_m > 0 ? lerpf(0.8f, 1, clampf(vertex.position.z / pen.shade_m, 0, 1)) : 1;
            vertex.color = vec3_scale(vec3_mul(vertex.color, pen.color), light);
            if (!pen.finish->texture)
                vertex.uv = (Vec2){0};
            *ARRAY_PUSH(surface->corners) = vertex;
        }
    }
}

void figure_free(Figure *figure) {
    for (int i = 0; i < figure->surfaces.count; i++)
        free(figure->surfaces.items[i].corners.items);
    free(figure->surfaces.items);
    free(figure->nodes.items);
}
