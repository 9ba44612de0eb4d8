/* What a stage is given anew for each frame. */
#include <stdio.h>

#include "client/render/contents.h"

void stage_begin(Stage *stage, double time_s) {
    stage->time_s = time_s;
    stage->objects[KEPT_FRAME].count = stage->lamps[KEPT_FRAME].count = 0;
    stage->parts.count = stage->changes.count = stage->glows.count = 0;
    stage->ribbons.count = stage->sprites.count = stage->lines.count = 0;
}

void stage_draw_model(Stage *stage, const ModelDraw *draw) {
    const Geometry *geometry = library_geometry(stage->device->library, draw->model);
    Object object = object_create(geometry, &draw->transform);
    object.draw_distance_m *= 3;
    object.lod_m[0] *= 0.55f; /* cars have the most triangles, and come in packs */
    object.transparency = draw->transparency;
    object.casts_shadow = draw->transparency == 0;
    object.followed = draw->followed;

    object.first_part = stage->parts.count;
    for (int i = 0; i < draw->model->parts.count; i++)
        ARRAY_PUSH(stage->parts)->origin = (Vec3){0};
    geometry_pose(geometry, stage->time_s, draw->parts, draw->part_count,
                  &stage->parts.items[object.first_part]);
    object.first_change = stage->changes.count;
    object.change_count = draw->material_count;
    for (int i = 0; i < draw->material_count; i++)
        *ARRAY_PUSH(stage->changes) = draw->materials[i];
    *ARRAY_PUSH(stage->objects[KEPT_FRAME]) = object;
}

void stage_draw_light(Stage *stage, const Light *light, const Transform *parent) {
    Lamp lamp = lamp_create(light, parent);
    lamp.values.baked = false;
    *ARRAY_PUSH(stage->lamps[KEPT_FRAME]) = lamp;
}

void stage_draw_emissive(Stage *stage, const char *material, Vec3 emissive) {
    Glow *glow = ARRAY_PUSH(stage->glows);
    snprintf(glow->name, sizeof glow->name, "%s", material);
    glow->emissive = emissive;
}

void stage_draw_line(Stage *stage, Vec3 from, Vec3 to, Rgba color) {
    *ARRAY_PUSH(stage->lines) = (FlatVertex){from, .color = color};
    *ARRAY_PUSH(stage->lines) = (FlatVertex){to, .color = color};
}

static void outline_box(Stage *stage, const Transform *transform, Rgba color) {
    const Bounds unit = {{-0.5f, -0.5f, -0.5f}, {0.5f, 0.5f, 0.5f}};
    for (int corner = 0; corner < 8; corner++)
        for (int axis = 1; axis < 8; axis *= 2)
            if (!(corner & axis))
                stage_draw_line(stage, transform_apply(transform, bounds_corner(unit, corner)),
                                transform_apply(transform, bounds_corner(unit, corner | axis)),
                                color);
}

static void outline_ellipse(Stage *stage, Vec3 centre, Vec3 across, Vec3 along, Rgba color) {
    enum { SEGMENTS = 24 };
    Vec3 last = vec3_add_scaled(centre, across, 0.5f);
    for (int i = 1; i <= SEGMENTS; i++) {
        Vec2 round = vec2_scale(vec2_from_angle(2 * PI * i / SEGMENTS), 0.5f);
        Vec3 next = vec3_add_scaled(vec3_add_scaled(centre, across, round.x), along, round.y);
        stage_draw_line(stage, last, next, color);
        last = next;
    }
}

void stage_draw_outline(Stage *stage, CollisionShape shape, const Transform *transform,
                        Rgba color) {
    const Mat3 *axes = &transform->basis;
    if (shape == SHAPE_BOX) {
        outline_box(stage, transform, color);
    } else if (shape != SHAPE_NONE) {
        outline_ellipse(stage, transform->origin, axes->x, axes->y, color);
        outline_ellipse(stage, transform->origin, axes->y, axes->z, color);
        outline_ellipse(stage, transform->origin, axes->z, axes->x, color);
    }
}

void stage_draw_ribbon(Stage *stage, RibbonKind kind, RibbonEdge from, RibbonEdge to) {
    *ARRAY_PUSH(stage->ribbons) = (Ribbon){kind, from, to};
}
