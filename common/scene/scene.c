#include "common/scene/scene.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "common/base/limits.h"
#include "common/base/text.h"
#include "common/scene/car_types.h"
#include "common/scene/store.h"
#include "common/scene/track_types.h"
#include "common/scene/visual_types.h"

static int type_index(const Scene *scene, const EntityType *type) {
    for (int i = 0; i < scene->types.count; i++)
        if (scene->types.items[i] == type)
            return i;
    return -1;
}

void scene_add_types(Scene *scene, const EntityType *const *types) {
    for (; *types; types++) {
        if (type_index(scene, *types) >= 0)
            continue;
        void *defaults = arena_alloc(&scene->arena, (*types)->size);
        properties_init(*types, defaults, &scene->arena);
        *ARRAY_PUSH(scene->type_states) = (TypeState){defaults};
        *ARRAY_PUSH(scene->types) = *types;
        Error error;
        if ((*types)->single)
            scene_add(scene, *types, (*types)->name, NULL, &error);
    }
    *ARRAY_PUSH(scene->types) = NULL;
    scene->types.count--;
}

Scene *scene_create(const EntityType *const *types) {
    Scene *scene = memory_alloc(1, sizeof *scene);
    scene->slot_count = 64;
    scene->by_name = memory_alloc(scene->slot_count, sizeof(Entity *));
    scene_add_types(scene, types);
    return scene;
}

Scene *scene_create_content(void) {
    Scene *scene = scene_create((const EntityType *const[]){&group_type, NULL});
    scene_add_types(scene, track_types);
    scene_add_types(scene, car_types);
    scene_add_types(scene, visual_types);
    return scene;
}

void scene_free(Scene *scene) {
    if (!scene)
        return;
    arena_free(&scene->arena);
    free(scene->types.items);
    free(scene->type_states.items);
    free(scene->entities.items);
    free(scene->by_name);
    free(scene);
}

static TypeState *type_state(const Scene *scene, const EntityType *type) {
    int index = type_index(scene, type);
    assert(index >= 0);
    return &scene->type_states.items[index];
}

const void *scene_defaults(const Scene *scene, const EntityType *type) {
    return type_state(scene, type)->defaults;
}

/* The slot that holds the name, or the empty one where it belongs. */
static Entity **name_slot(const Scene *scene, const char *name) {
    uint64_t hash = hash_bytes(HASH_START, name, strlen(name));
    for (size_t i = (size_t)(hash ^ hash >> 32);; i++) {
        Entity **slot = &scene->by_name[i & (scene->slot_count - 1)];
        if (!*slot || strcmp((*slot)->name, name) == 0)
            return slot;
    }
}

static void grow_name_index(Scene *scene) {
    free(scene->by_name);
    scene->slot_count *= 2;
    scene->by_name = memory_alloc(scene->slot_count, sizeof(Entity *));
    for (int i = 0; i < scene->entities.count; i++)
        if (scene->entities.items[i]->name)
            *name_slot(scene, scene->entities.items[i]->name) = scene->entities.items[i];
}

Entity *scene_append(Scene *scene, const EntityType *type, const Entity *source, Error *error) {
    if (scene->entities.count == LIMIT_SCENE_ENTITIES) {
        error_format(error, "the scene has more than the limit of %d entities",
                     LIMIT_SCENE_ENTITIES);
        return NULL;
    }
    Entity *entity = arena_alloc(&scene->arena, sizeof *entity);
    *entity = (Entity){.type = type, .source = source, .index = scene->entities.count};
    entity->values = memcpy(arena_alloc(&scene->arena, type->size),
                            source ? source->values : scene_defaults(scene, type), type->size);
    *ARRAY_PUSH(scene->entities) = entity;
    if (2 * (size_t)scene->entities.count > scene->slot_count)
        grow_name_index(scene);
    return entity;
}

bool scene_name(Scene *scene, Entity *entity, const char *prefix, const char *name, Error *error) {
    char whole[ENTITY_NAME_MAX_BYTES + 1];
    int length;
    do {
        length = name ? snprintf(whole, sizeof whole, "%s%s", prefix, name)
                      : snprintf(whole, sizeof whole, "%s%s.%d", prefix, entity->type->name,
                                 ++type_state(scene, entity->type)->last_number);
        if (length > ENTITY_NAME_MAX_BYTES)
            return error_set(error, "a name may be at most %d bytes long", ENTITY_NAME_MAX_BYTES);
    } while (!name && scene_find(scene, whole));
    text_clean(whole, sizeof whole, whole, sizeof whole);
    if (strlen(whole) <= strlen(prefix))
        return error_set(error, "a name cannot be empty");
    Entity **slot = name_slot(scene, whole);
    if (*slot)
        return error_set(error, "there is already a %s named \"%s\"", (*slot)->type->name, whole);
    entity->name = arena_text(&scene->arena, whole, strlen(whole));
    *slot = entity;
    return true;
}

Entity *scene_add(Scene *scene, const EntityType *type, const char *name, const Entity *source,
                  Error *error) {
    Entity *entity = scene_append(scene, type, source, error);
    if (!entity || scene_name(scene, entity, "", name, error))
        return entity;
    scene->entities.count--;
    return NULL;
}

int scene_count(const Scene *scene) {
    return scene->entities.count;
}

Entity *scene_entity(const Scene *scene, int index) {
    return scene->entities.items[index];
}

Entity *scene_next(const Scene *scene, const EntityType *type, const Entity *previous) {
    for (int i = previous ? previous->index + 1 : 0; i < scene->entities.count; i++)
        if (scene->entities.items[i]->type == type)
            return scene->entities.items[i];
    return NULL;
}

Entity *scene_find(const Scene *scene, const char *name) {
    return *name_slot(scene, name);
}

Entity *scene_require(const Scene *scene, const EntityType *type, const char *name, Error *error) {
    Entity *entity = scene_find(scene, name);
    if (entity && (!type || entity->type == type))
        return entity;
    if (entity) {
        error_format(error, "\"%s\" is a %s, not a %s", name, entity->type->name, type->name);
        return NULL;
    }
    Suggestion suggestion = {name};
    for (int i = 0; i < scene->entities.count; i++) {
        const Entity *other = scene->entities.items[i];
        if (other->name && (!type || other->type == type))
            suggestion_consider(&suggestion, other->name);
    }
    error_format(error, "there is no %s named \"%.255s\"", type ? type->name : "entity", name);
    suggestion_offer(&suggestion, error);
    return NULL;
}

void *scene_values(const Scene *scene, const EntityType *type, const char *name) {
    const Entity *entity = scene_find(scene, name);
    return entity && entity->type == type ? entity->values : NULL;
}

void *scene_first(const Scene *scene, const EntityType *type) {
    const Entity *entity = scene_next(scene, type, NULL);
    return entity ? entity->values : NULL;
}

const EntityType *const *scene_types(const Scene *scene) {
    return scene->types.items;
}

Arena *scene_arena(Scene *scene) {
    return &scene->arena;
}

bool entity_blame(const Entity *entity, Error *error) {
    return entity->file
               ? error_prefix(error, "%s:%d:%d", entity->file, entity->line, entity->column)
               : error_prefix(error, "%s", entity->name);
}

static bool check_references(const Scene *scene, const EntityType *type, const char *values,
                             Error *error) {
    Buffer name = {0};
    bool ok = true;
    for (int i = 0; ok && i < type->property_count; i++) {
        const Property *property = &type->properties[i];
        if (property->kind == PROPERTY_NESTED)
            ok = check_references(scene, property->type, values + property->offset, error);
        int count =
            property->kind == PROPERTY_REFERENCE ? property_item_count(property, values) : 0;
        for (int item = 0; ok && item < count; item++, name.size = 0) {
            property_format(property, values, item, &name);
            ok = !name.size || scene_require(scene, property->type, buffer_text(&name), error);
        }
    }
    buffer_free(&name);
    return ok;
}

bool scene_set(Scene *scene, Entity *entity, const char *property, const char *text, Error *error) {
    const EntityType *type = entity->type;
    void *before = memcpy(memory_alloc(1, type->size), entity->values, type->size);
    bool ok = properties_set(type, entity->values, property, text, &scene->arena, error) &&
              check_references(scene, type, entity->values, error) &&
              (!type->check || type->check(entity->values, error)) &&
              (type != &group_type || scene_check_groups(scene, error));
    if (!ok)
        memcpy(entity->values, before, type->size);
    free(before);
    return ok;
}

/* A `single` entity answers to its name in any letter case, as its type does. */
static Entity *find_assigned(const Scene *scene, const char *name) {
    for (int i = 0; i < scene->types.count; i++)
        if (scene->types.items[i]->single && strcasecmp(scene->types.items[i]->name, name) == 0)
            return scene_find(scene, scene->types.items[i]->name);
    return scene_find(scene, name);
}

bool scene_assign(Scene *scene, const char *assignment, Error *error) {
    char *text = arena_text(&scene->arena, assignment, strlen(assignment));
    char *target = strsep(&text, "=");
    if (!text || !strchr(target, '.'))
        return error_set(error, "\"%s\" is not of the form Entity.Property=VALUE", assignment);
    /* Names may hold dots themselves, so the longest one that exists wins. */
    for (size_t dot = strlen(target); dot-- > 0;) {
        if (target[dot] != '.')
            continue;
        target[dot] = 0;
        Entity *entity = find_assigned(scene, target);
        if (entity)
            return scene_set(scene, entity, target + dot + 1, text, error);
        target[dot] = '.';
    }
    scene_require(scene, NULL, strsep(&target, "."), error);
    return false;
}
