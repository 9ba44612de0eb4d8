/* A scene's entities on a stage. */
#include <string.h>

#include "client/render/contents.h"
#include "client/render/light_map.h"

typedef struct {
    Stage *stage;
    const Scene *scene;
} Visit;

static StageMaterial make_material(Stage *stage, const Scene *scene, const char *name) {
    const Material *values = scene ? scene_values(scene, &material_type, name) : NULL;
    if (values)
        return library_material(stage->device->library, values, scene, stage->folder);
    return (StageMaterial){.values = {.color = {0.6f, 0.6f, 0.6f}, .opacity = 1}};
}

StageMaterial *stage_find_material(Stage *stage, const Scene *scene, const char *name) {
    void **known = name_map_find(&stage->materials, name);
    if (known)
        return *known;
    StageMaterial *material = arena_alloc(&stage->arena, sizeof *material);
    *material = make_material(stage, scene, name);
    return name_map_add(&stage->materials, name, material);
}

/* Thousands of solids share a few names, and each search for a file goes to the disk. */
static const Geometry *find_model(Stage *stage, const char *name) {
    void **known = name_map_find(&stage->models, name);
    return known ? *known
                 : name_map_add(&stage->models, name,
                                library_model(stage->device->library, name, stage->folder));
}

static uint64_t hash_shadow(const Object *object) {
    uint64_t hash = hash_bytes(HASH_START, &object->transform, sizeof object->transform);
    float values[] = {object->geometry->pieces.items[0].id,
                      object->casts_shadow,
                      object->billboard,
                      object->tint.x,
                      object->tint.y,
                      object->tint.z};
    hash = hash_bytes(hash, values, sizeof values);
    if (!object->material)
        return hash;
    const Material *material = &object->material->values;
    float look[] = {material->kind,    material->alpha,   material->opacity,
                    material->color.x, material->color.y, material->color.z};
    uintptr_t image = (uintptr_t)object->material->layers[LAYER_STANDARD].image;
    hash = hash_bytes(hash, &image, sizeof image);
    return hash_bytes(hash, look, sizeof look);
}

/* False if there is nothing to draw. */
static bool place_solid(const Visit *visit, const Solid *solid, const Transform *parent,
                        Object *object) {
    bool has_model = solid->model && *solid->model;
    if (!solid->visible || (!has_model && solid->shape == SHAPE_NONE))
        return false;
    Transform local = placement_transform(&solid->placement), world = transform_mul(parent, &local);
    const Geometry *geometry = has_model ? find_model(visit->stage, solid->model) : NULL;
    if (!geometry) {
        geometry = library_shape(visit->stage->device->library, solid->shape);
        Vec3 size = solid->size;
        if (solid->shape == SHAPE_SPHERE)
            size.y = size.z = size.x;
        Transform shape = {{{size.x, 0, 0}, {0, size.y, 0}, {0, 0, size.z}}, solid->centre};
        world = transform_mul(&world, &shape);
    }
    *object = object_create(geometry, &world);
    float given_m[] = {solid->lod_distances_m.x, solid->lod_distances_m.y};
    for (int i = 0; i < COUNT_OF(given_m); i++)
        object->lod_m[i] = (given_m[i] > 0 ? given_m[i] : object->lod_m[i]) * solid->lod_bias;
    if (solid->draw_distance_m > 0)
        object->draw_distance_m = solid->draw_distance_m;
    object->forced_level = solid->forced_lod;
    object->tint = solid->tint;
    object->casts_shadow = solid->casts_shadow;
    object->billboard = solid->billboard;
    if (solid->billboard) { /* room to turn in */
        float reach = bounds_radius(object->bounds) +
                      vec3_distance(bounds_centre(object->bounds), world.origin);
        Vec3 corner = {reach, reach, 0};
        object->bounds = bounds_union(object->bounds, (Bounds){vec3_sub(world.origin, corner),
                                                               vec3_add(world.origin, corner)});
    }
    if (solid->material && *solid->material)
        object->material = stage_find_material(visit->stage, visit->scene, solid->material);
    object->hash = hash_shadow(object);
    return true;
}

void stage_add_solid(Stage *stage, const Solid *solid, const Scene *scene) {
    Object object;
    if (!place_solid(&(Visit){stage, scene}, solid, &TRANSFORM_IDENTITY, &object))
        return;
    stage_fix(stage, object);
}

static void visit_solid(const Entity *entity, const Transform *parent, void *context) {
    const Visit *visit = context;
    Object object;
    if (!place_solid(visit, entity->values, parent, &object))
        return;
    object.entity = entity->index;
    *ARRAY_PUSH(visit->stage->objects[KEPT_SCENE]) = object;
}

static void visit_light(const Entity *entity, const Transform *parent, void *context) {
    const Visit *visit = context;
    *ARRAY_PUSH(visit->stage->lamps[KEPT_SCENE]) = lamp_create(entity->values, parent);
}

static void visit_emitter(const Entity *entity, const Transform *parent, void *context) {
    const Visit *visit = context;
    const Emitter *emitter = entity->values;
    Transform local = placement_transform(&emitter->placement),
              world = transform_mul(parent, &local);
    *ARRAY_PUSH(visit->stage->emitters) =
        (PlacedEmitter){*emitter, world.origin, vec3_normalize(world.basis.x)};
}

void stage_set_materials(Stage *stage, const Scene *scene) {
    for (const Entity *entity = NULL; (entity = scene_next(scene, &material_type, entity));) {
        void **known = name_map_find(&stage->materials, entity->name);
        if (known)
            *(StageMaterial *)*known = make_material(stage, scene, entity->name);
    }
}

void stage_set_scene(Stage *stage, const Scene *scene) {
    stage_set_materials(stage, scene);
    Objects objects = stage->objects[KEPT_SCENE];
    Lamps lamps = stage->lamps[KEPT_SCENE];
    stage->objects[KEPT_SCENE] = (Objects){0};
    stage->lamps[KEPT_SCENE] = (Lamps){0};
    stage->emitters.count = 0;
    Visit visit = {stage, scene};
    scene_visit(scene, &solid_type, visit_solid, &visit);
    scene_visit(scene, &light_type, visit_light, &visit);
    scene_visit(scene, &emitter_type, visit_emitter, &visit);
    light_map_note_changes(stage->light_map, stage, &objects, &lamps);
    stage->revision = ++stage->device->revisions;
    free(objects.items);
    free(lamps.items);
}

/* How far along the ray it enters the box, or INFINITY. A ray that starts inside misses it. */
static float enter_box(Bounds box, Vec3 origin, Vec3 direction) {
    Vec3 rate = {1 / direction.x, 1 / direction.y, 1 / direction.z};
    Vec3 a = vec3_mul(vec3_sub(box.low, origin), rate),
         b = vec3_mul(vec3_sub(box.high, origin), rate);
    float enter = maxf(minf(a.x, b.x), maxf(minf(a.y, b.y), minf(a.z, b.z)));
    float leave = minf(maxf(a.x, b.x), minf(maxf(a.y, b.y), maxf(a.z, b.z)));
    return enter >= 0 && enter <= leave ? enter : INFINITY;
}

const Entity *stage_pick(const Stage *stage, const Scene *scene, Vec3 origin, Vec3 direction) {
    const Entity *picked = NULL;
    float nearest = INFINITY;
    for (int i = 0; i < stage->objects[KEPT_SCENE].count; i++) {
        const Object *object = &stage->objects[KEPT_SCENE].items[i];
        Transform inverse = transform_inverse(&object->transform);
        float along = enter_box(object->geometry->bounds, transform_apply(&inverse, origin),
                                mat3_apply(&inverse.basis, direction));
        if (along < nearest) {
            nearest = along;
            picked = scene_entity(scene, object->entity);
        }
    }
    return picked;
}

void stage_report(const Stage *stage, Scene *scene) {
    for (int i = 0; i < stage->objects[KEPT_SCENE].count; i++) {
        const Object *object = &stage->objects[KEPT_SCENE].items[i];
        Solid *solid = scene_entity(scene, object->entity)->values;
        solid->distance_m = bounds_distance(object->bounds, stage->last_eye);
        solid->lod = object_level(object, solid->distance_m / stage->last_detail);
    }
}
