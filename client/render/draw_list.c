#include "client/render/draw_list.h"

#include <string.h>

#define GROWING_SPAN 0.2f /* of the distance, on either side of a change of level */
#define HIDDEN_SIZE 0.65f /* at which one level lies within another */

typedef struct {
    DrawList *list;
    const Stage *stage;
    const Gather *gather;
    float darkness;
} Filling;

static Phase phase_of(const Object *object, const Material *material, Kept kept) {
    bool translucent = material->alpha == ALPHA_BLEND || material->alpha == ALPHA_ADD;
    if (object->transparency > 0)
        return PHASE_GHOSTS;
    if (translucent)
        return material->decal > 0 ? PHASE_DECALS : PHASE_GLASS;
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

static Instance make_instance(const Filling *filling, const Object *object, Kept kept,
                              const Piece *piece, const Material *material,
                              const Transform *place) {
    const Mat3 *m = &place->basis;
    const Model *model = object->geometry->model;
    float glow = lerpf(material->emissive_by_day, 1, filling->darkness);
    Instance instance = {.rows = {{{m->x.x, m->y.x, m->z.x, place->origin.x}},
                                  {{m->x.y, m->y.y, m->z.y, place->origin.y}},
                                  {{m->x.z, m->y.z, m->z.z, place->origin.z}}},
                         .color = vec4_from(vec3_mul(material->color, object->tint),
                                            material->opacity * (1 - object->transparency)),
                         .emissive = vec4_from(vec3_scale(material->emissive, glow),
                                               kept == KEPT_FRAME ? 1 : -(float)(model != NULL)),
                         .uv = {{0, 0, 1, 1}}};
    if (kept == KEPT_FRAME)
        apply_changes(filling->stage, object, piece->material, &instance);
    else if (model)
        apply_glows(filling->stage, model->materials.items[piece->material].name, &instance);
    return instance;
}

static Transform place_object(const Object *object, Vec3 eye, float reach_used) {
    Transform place = object->transform;
    if (object->billboard) {
        Vec2 way = vec2_normalize(vec3_xy(vec3_sub(eye, place.origin)));
        place.basis.x = vec3_from_xy(vec2_scale(way, vec3_length(place.basis.x)), 0);
        place.basis.y = vec3_from_xy(vec2_scale(vec2_left(way), vec3_length(place.basis.y)), 0);
    }
    /* A solid at the end of its draw distance shrinks away, which shows less than a pop. */
    float size = object->geometry->model ? minf(6 * (1 - reach_used), 1) : 1;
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
    DrawList *list = filling->list;
    list->pose.items = memory_reserve(list->pose.items, &list->pose.capacity,
                                      geometry->model->parts.count, sizeof(Transform));
    geometry_pose(geometry, filling->gather->time_s, NULL, 0, list->pose.items);
    return list->pose.items;
}

/* Rises with the distance, in steps of under 1%. */
static uint64_t distance_key(float distance_m) {
    uint32_t bits;
    memcpy(&bits, &distance_m, sizeof bits);
    return bits >> 15;
}

/* Adds one of its levels, at a size about its centre. */
static void add_level(const Filling *filling, const Object *object, Kept kept, float distance_m,
                      int level, float size) {
    const Gather *gather = filling->gather;
    const Geometry *geometry = object->geometry;
    Transform whole =
        place_object(object, gather->eye, distance_m / (object->draw_distance_m * gather->reach));
    if (size < 1) {
        Transform shrink = {{{size, 0, 0}, {0, size, 0}, {0, 0, size}},
                            vec3_scale(bounds_centre(geometry->bounds), 1 - size)};
        whole = transform_mul(&whole, &shrink);
    }
    const Transform *pose = find_pose(filling, object, kept);
    unsigned marks = gather->mark ? gather->mark(object, gather->context) : 0;
    for (int i = 0; i < geometry->pieces.count; i++) {
        const Piece *piece = &geometry->pieces.items[i];
        const StageMaterial *material =
            object->material ? object->material : &geometry->materials[piece->material];
        if (piece->level != level || gather->skipped_kinds & 1u << material->values.kind)
            continue;
        Transform place = pose ? transform_mul(&whole, &pose[piece->part]) : whole;
        float determinant = mat3_determinant(&place.basis);
        if (determinant == 0)
            continue;
        Batch batch = {piece,
                       material,
                       phase_of(object, &material->values, kept),
                       marks,
                       determinant < 0,
                       distance_m,
                       filling->list->gathered.count,
                       1};
        uint64_t likeness = (uint64_t)(piece->id & 0xfffff) << 17 | (material->id & 0xfff) << 5 |
                            marks << 1 | batch.mirrored;
        if (batch.phase == PHASE_GLASS)
            batch.distance_m = vec3_distance(transform_apply(&place, piece->centre), gather->eye);
        uint64_t depth = distance_key(batch.distance_m);
        batch.order = (uint64_t)batch.phase << 60 |
                      (batch.phase == PHASE_GLASS ? (0xffff - depth) << 40 | likeness
                                                  : likeness << 16 | depth);
        *ARRAY_PUSH(filling->list->batches) = batch;
        *ARRAY_PUSH(filling->list->gathered) =
            make_instance(filling, object, kept, piece, &material->values, &place);
    }
}

/* Near the distance at which its level changes, one that grows has both: the other level swells
 * from within until they are equal, and then this one shrinks. */
static void add_object(const Filling *filling, const Object *object, Kept kept, float distance_m) {
    const Gather *gather = filling->gather;
    float judged_m = distance_m / gather->detail;
    int level = object->followed ? 0 : object_level(object, judged_m);
    level = mini(maxi(level, gather->best_level), object->lowest_level);
    add_level(filling, object, kept, distance_m, level, 1);
    for (int upper = gather->best_level; object->lod_grows && upper < object->lowest_level;
         upper++) {
        float apart = fabsf(judged_m / object->lod_m[upper] - 1) / GROWING_SPAN;
        if (apart < 1 && (level == upper || level == upper + 1))
            add_level(filling, object, kept, distance_m, level == upper ? upper + 1 : upper,
                      lerpf(1, HIDDEN_SIZE, apart));
    }
}

static bool is_wanted(const Gather *gather, Bounds bounds, float draw_distance_m) {
    return (gather->everything || lens_sees(gather->lens, bounds)) &&
           (!gather->within || bounds_overlap(*gather->within, bounds)) &&
           bounds_distance(bounds, gather->eye) < draw_distance_m * gather->reach;
}

static void add_objects(const Filling *filling, Kept kept, int first, int count) {
    const Gather *gather = filling->gather;
    const Objects *objects = &filling->stage->objects[kept];
    for (int i = first; i < mini(first + count, objects->count); i++) {
        const Object *object = &objects->items[i];
        if (is_wanted(gather, object->bounds, object->draw_distance_m) &&
            (!gather->casters_only || object->casts_shadow) &&
            !(gather->without_followed && object->followed))
            add_object(filling, object, kept, bounds_distance(object->bounds, gather->eye));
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

static int compare_batches(const void *left, const void *right) {
    const Batch *a = left, *b = right;
    return a->order != b->order ? (a->order > b->order) - (a->order < b->order)
                                : a->first - b->first;
}

static void sort_batches(DrawList *list) {
    if (list->batches.count > 1)
        qsort(list->batches.items, list->batches.count, sizeof(Batch), compare_batches);
}

static bool can_join(const Batch *a, const Batch *b) {
    return a->piece == b->piece && a->material == b->material && a->phase == b->phase &&
           a->marks == b->marks && a->mirrored == b->mirrored;
}

static void join_batches(DrawList *list) {
    Batch *batches = list->batches.items;
    int count = 0;
    for (int i = 0; i < list->batches.count; i++) {
        *ARRAY_PUSH(list->instances) = list->gathered.items[batches[i].first];
        if (count > 0 && can_join(&batches[count - 1], &batches[i])) {
            batches[count - 1].count++;
        } else {
            batches[count] = batches[i];
            batches[count++].first = i;
        }
    }
    list->batches.count = count;
}

/* Opaque batches go outward in rings that double in width, and by material within a ring, so that
 * programs change seldom. The ground goes after the rest, which nearly all stands on it, and water
 * last. */
static uint64_t drawing_order(const Batch *batch) {
    const Material *material = &batch->material->values;
    uint64_t rank = 0;
    if (batch->phase == PHASE_DECALS) {
        rank = (uint64_t)material->decal << 32 | batch->material->id;
    } else if (batch->phase != PHASE_GLASS) {
        uint64_t ring = distance_key(batch->distance_m + 40) >> 8;
        uint64_t layer = material->kind == MATERIAL_OBJECT  ? 0
                         : material->kind == MATERIAL_WATER ? 31
                                                            : 16 - material->kind - material->decal;
        rank = layer << 50 | ring << 40 | (uint64_t)batch->material->id << MARK_BITS | batch->marks;
    }
    return (uint64_t)batch->phase << 60 | rank;
}

void draw_list_fill(DrawList *list, const Stage *stage, const Gather *gather) {
    list->batches.count = list->gathered.count = list->instances.count = 0;
    list->flipped = gather->lens->flipped;
    Filling filling = {list, stage, gather, stage_darkness(stage)};
    if (gather->scenery)
        add_scenery(&filling);
    if (gather->moving)
        add_objects(&filling, KEPT_FRAME, 0, stage->objects[KEPT_FRAME].count);
    sort_batches(list);
    join_batches(list);
    for (int i = 0; i < list->batches.count; i++)
        list->batches.items[i].order = drawing_order(&list->batches.items[i]);
    sort_batches(list);
    device_set_instances(stage->device, list->instances.items, list->instances.count);
}

void draw_list_draw(const DrawList *list, Device *device, const Batch *batch, bool both_sides) {
    if (both_sides || batch->material->values.two_sided)
        glDisable(GL_CULL_FACE);
    else
        glEnable(GL_CULL_FACE);
    glFrontFace(list->flipped != batch->mirrored ? GL_CW : GL_CCW);
    device_draw_piece(device, batch->piece, batch->first, batch->count);
}

void draw_list_free(DrawList *list) {
    free(list->batches.items);
    free(list->gathered.items);
    free(list->instances.items);
    free(list->pose.items);
}
