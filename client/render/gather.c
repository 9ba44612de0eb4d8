#include "client/render/gather.h"

#include <string.h>

#define CHANGING_SPAN 0.15f /* of the distance, on either side of a change of level */
#define SPANS_REACH_M 40    /* farther off, more draw calls would cost more than they save */

typedef struct {
    Gathered *gathered;
    const Stage *stage;
    const Gather *gather;
    float darkness;
} Filling;

/* The levels of detail at which an object is shown, as bits. Near the distance at which they
 * change it has two: the other fades in until they are equal, and then this one fades out. */
typedef struct {
    unsigned level, other;
    float other_opacity;
} Showing;

static Phase phase_of(const Object *object, const Material *material, Kept kept, float opacity) {
    if (object->transparency > 0)
        return PHASE_GHOSTS;
    if (material_is_translucent(material))
        return material->decal > 0 ? PHASE_DECALS : PHASE_GLASS;
    /* Lines on the ground are too thin to need it. */
    if (opacity < 1 && material->kind == MATERIAL_OBJECT)
        return PHASE_FADING;
    return kept == KEPT_FRAME ? PHASE_MOVING : PHASE_SCENERY;
}

static void apply_changes(const Stage *stage, const Object *object, int material,
                          Instance *instance) {
    for (int i = 0; i < object->change_count; i++) {
        const MaterialChange *change = &stage->changes.items[object->first_change + i];
        if (change->material != material)
            continue;
        if (change->has_color)
            instance->color = vec4_from(change->color, instance->color.w);
        if (change->has_emissive)
            instance->emissive = vec4_from(change->emissive, instance->emissive.w);
        if (change->uv.width != 0)
            instance->uv =
                (vec4s){{change->uv.x, change->uv.y, change->uv.width, change->uv.height}};
    }
}

static void apply_glows(const Stage *stage, const char *material, Instance *instance) {
    for (int i = 0; i < stage->glows.count; i++)
        if (strcmp(stage->glows.items[i].name, material) == 0)
            instance->emissive = vec4_from(stage->glows.items[i].emissive, instance->emissive.w);
}

static void fill_instance(Instance *instance, const Filling *filling, const Object *object,
                          Kept kept, const Piece *piece, const Material *material,
                          const Transform *place) {
    const Mat3 *m = &place->basis;
    const Model *model = object->geometry->model;
    float glow = lerpf(material->emissive_by_day, 1, filling->darkness);
    *instance = (Instance){.rows = {{{m->x.x, m->y.x, m->z.x, place->origin.x}},
                                    {{m->x.y, m->y.y, m->z.y, place->origin.y}},
                                    {{m->x.z, m->y.z, m->z.z, place->origin.z}}},
                           .color = vec4_from(vec3_mul(material->color, object->tint),
                                              material->opacity * (1 - object->transparency)),
                           .emissive = vec4_from(vec3_scale(material->emissive, glow),
                                                 kept == KEPT_FRAME ? 1 : -(float)(model != NULL)),
                           .uv = {{0, 0, 1, 1}}};
    if (kept == KEPT_FRAME)
        apply_changes(filling->stage, object, piece->material, instance);
    else if (model)
        apply_glows(filling->stage, model->materials.items[piece->material].name, instance);
}

static Transform place_object(const Object *object, Vec3 eye, float size) {
    Transform place = object->transform;
    if (object->billboard) {
        Vec2 way = vec2_normalize(vec3_xy(vec3_sub(eye, place.origin)));
        place.basis.x = vec3_from_xy(vec2_scale(way, vec3_length(place.basis.x)), 0);
        place.basis.y = vec3_from_xy(vec2_scale(vec2_left(way), vec3_length(place.basis.y)), 0);
    }
    place.basis = (Mat3){vec3_scale(place.basis.x, size), vec3_scale(place.basis.y, size),
                         vec3_scale(place.basis.z, size)};
    return place;
}

/* Where its parts are in it, or NULL if it has none. */
static const Transform *find_pose(const Filling *filling, const Object *object, Kept kept) {
    const Geometry *geometry = object->geometry;
    if (kept == KEPT_FRAME)
        return &filling->stage->parts.items[object->first_part];
    if (!geometry->model || geometry->model->duration_s <= 0)
        return geometry->rest;
    filling->gathered->pose.count = 0;
    Transform *pose = ARRAY_EXTEND(filling->gathered->pose, geometry->model->parts.count);
    geometry_pose(geometry, filling->gather->time_s, NULL, 0, pose);
    return pose;
}

/* What multiplies a piece's opacity. Glass hides nothing, so its two levels share out the light
 * that one pane would stop. */
static float piece_opacity(const Piece *piece, const Material *material, Showing showing) {
    bool is_other = !(piece->levels & showing.level);
    if (!showing.other || (!is_other && piece->levels & showing.other))
        return 1;
    if (!material_is_translucent(material))
        return is_other ? showing.other_opacity : 1;
    float share = is_other ? showing.other_opacity / 2 : 1 - showing.other_opacity / 2;
    float stopped = material->alpha == ALPHA_ADD ? 0.01f : clampf(material->opacity, 0.01f, 0.95f);
    return (1 - powf(1 - stopped, share)) / stopped;
}

static void add_pieces(const Filling *filling, const Object *object, Kept kept, float distance_m,
                       Showing showing) {
    const Gather *gather = filling->gather;
    const Geometry *geometry = object->geometry;
    /* At the end of its draw distance it fades; or where nothing does, a solid shrinks away. */
    float left = minf(6 * (1 - distance_m / (object->draw_distance_m * gather->reach)), 1);
    Transform whole =
        place_object(object, gather->eye, geometry->model && !gather->fades ? left : 1);
    const Transform *pose = find_pose(filling, object, kept);
    unsigned marks = gather->mark ? gather->mark(object, object->bounds, gather->context) : 0;
    Transform place = whole;
    float determinant = mat3_determinant(&place.basis);
    for (int i = 0, part = -1; i < geometry->pieces.count; i++) {
        const Piece *piece = &geometry->pieces.items[i];
        if (!(piece->levels & (showing.level | showing.other)))
            continue;
        const StageMaterial *material =
            object->material ? object->material : &geometry->materials[piece->material];
        const Material *values = &material->values;
        if (gather->skipped_kinds & 1u << values->kind)
            continue;
        if (pose && piece->part != part) {
            part = piece->part;
            place = transform_mul(&whole, &pose[part]);
            determinant = mat3_determinant(&place.basis);
        }
        if (determinant == 0)
            continue;
        float opacity = piece_opacity(piece, values, showing) * (gather->fades ? left : 1);
        Phase phase = phase_of(object, values, kept, opacity);
        *ARRAY_PUSH(filling->gathered->batches) =
            (Batch){piece->id,
                    piece->mesh,
                    material,
                    phase,
                    marks,
                    determinant < 0,
                    kept == KEPT_FRAME,
                    phase == PHASE_GLASS
                        ? vec3_distance(transform_apply(&place, piece->centre), gather->eye)
                        : distance_m};
        Instance *instance = ARRAY_PUSH(filling->gathered->instances);
        fill_instance(instance, filling, object, kept, piece, values, &place);
        instance->color.w *= opacity;
    }
}

static Showing choose_levels(const Gather *gather, const Object *object, float distance_m) {
    float judged_m = distance_m / gather->detail;
    int level = object->followed ? 0 : object_level(object, judged_m);
    level = mini(maxi(level, gather->best_level), object->lowest_level);
    Showing showing = {1u << level};
    if (!gather->fades || object->followed || object->forced_level >= 0 || object->transparency > 0)
        return showing;
    for (int other = level - 1; other <= level + 1; other += 2) {
        if (other < gather->best_level || other > object->lowest_level)
            continue;
        float apart = fabsf(judged_m / object->lod_m[mini(level, other)] - 1) / CHANGING_SPAN;
        if (1 - apart > showing.other_opacity)
            showing = (Showing){showing.level, 1u << other, 1 - apart};
    }
    return showing;
}

static bool is_wanted(const Gather *gather, Bounds bounds, float draw_distance_m) {
    return (gather->everything || lens_sees(gather->lens, bounds)) &&
           (!gather->within || bounds_overlap(*gather->within, bounds)) &&
           bounds_distance(bounds, gather->eye) < draw_distance_m * gather->reach;
}

/* Replaces the last batch, a piece of the world, with those of its spans that are wanted. */
static void divide_last(const Filling *filling, const Object *object) {
    const Gather *gather = filling->gather;
    Gathered *gathered = filling->gathered;
    Batch whole = gathered->batches.items[--gathered->batches.count], *run = NULL;
    Instance instance = gathered->instances.items[--gathered->instances.count];
    const Spans *spans = &object->geometry->spans;
    for (const Span *span = spans->items; span < spans->items + spans->count; span++) {
        if (!is_wanted(gather, span->bounds, INFINITY)) {
            run = NULL;
            continue;
        }
        unsigned marks = gather->mark ? gather->mark(object, span->bounds, gather->context) : 0;
        if (!run || run->marks != marks) {
            run = ARRAY_PUSH(gathered->batches);
            *run = whole;
            run->marks = marks;
            run->mesh.first_index += span->first_index;
            run->mesh.index_count = 0;
            *ARRAY_PUSH(gathered->instances) = instance;
        }
        run->mesh.index_count += span->index_count;
    }
}

static void add_objects(const Filling *filling, Kept kept, int first, int count) {
    const Gather *gather = filling->gather;
    const Objects *objects = &filling->stage->objects[kept];
    for (int i = first; i < mini(first + count, objects->count); i++) {
        const Object *object = &objects->items[i];
        if (!is_wanted(gather, object->bounds, object->draw_distance_m) ||
            (gather->casters_only && !object->casts_shadow) ||
            (gather->without_followed && object->followed))
            continue;
        float distance_m = bounds_distance(object->bounds, gather->eye);
        int before = filling->gathered->batches.count;
        add_pieces(filling, object, kept, distance_m, choose_levels(gather, object, distance_m));
        if (gather->divides && object->geometry->spans.count > 1 && distance_m < SPANS_REACH_M &&
            filling->gathered->batches.count > before)
            divide_last(filling, object);
    }
}

static void add_scenery(const Filling *filling) {
    const Stage *stage = filling->stage;
    for (int i = 0; i < stage->clusters.count; i++) {
        const Cluster *cluster = &stage->clusters.items[i];
        if (is_wanted(filling->gather, cluster->bounds, cluster->draw_distance_m))
            add_objects(filling, KEPT_FIXED, i * CLUSTER_OBJECTS, CLUSTER_OBJECTS);
    }
    add_objects(filling, KEPT_SCENE, 0, stage->objects[KEPT_SCENE].count);
}

void gather_pieces(Gathered *gathered, const Stage *stage, const Gather *gather) {
    gathered->batches.count = gathered->instances.count = 0;
    Filling filling = {gathered, stage, gather, stage_darkness(stage)};
    if (gather->scenery)
        add_scenery(&filling);
    if (gather->moving)
        add_objects(&filling, KEPT_FRAME, 0, stage->objects[KEPT_FRAME].count);
}

void gathered_free(Gathered *gathered) {
    free(gathered->batches.items);
    free(gathered->instances.items);
    free(gathered->pose.items);
}
