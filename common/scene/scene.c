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
        assert(scene->types.count < SCENE_MAX_TYPES);
        *ARRAY_PUSH(scene->defaults) = defaults;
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
    free(scene->defaults.items);
    free(scene->entities.items);
    free(scene->by_name);
    free(scene);
}

int scene_type_index(const Scene *scene, const EntityType *type) {
    int index = type_index(scene, type);
    assert(index >= 0);
    return index;
}

static const void *scene_defaults(const Scene *scene, const EntityType *type) {
    return scene->defaults.items[scene_type_index(scene, type)];
}

/* The slot that holds the name, or the empty one where it belongs. The scene's address seeds the
 * hash, so that no file can be made of names that all want one slot. */
static Entity **name_slot(const Scene *scene, const char *name) {
    uint64_t hash = hash_bytes(HASH_START ^ (uintptr_t)scene, name, strlen(name));
    for (size_t i = (size_t)(hash ^ hash >> 32);; i++) {
        Entity **slot = &scene->by_name[i & (scene->slot_count - 1)];
        if (!*slot || strcmp((*slot)->name, name) == 0)
            return slot;
    }
}

void scene_reindex(Scene *scene) {
    while (2 * (size_t)scene->entities.count > scene->slot_count)
        scene->slot_count *= 2;
    free(scene->by_name);
    scene->by_name = memory_alloc(scene->slot_count, sizeof(Entity *));
    for (int i = 0; i < scene->entities.count; i++) {
        Entity *entity = scene->entities.items[i];
        entity->index = i;
        if (entity->name)
            *name_slot(scene, entity->name) = entity;
    }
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
        scene_reindex(scene);
    return entity;
}

bool scene_name_is_free(const Scene *scene, const char *name, Error *error) {
    if (!name[0] || strlen(name) > ENTITY_NAME_MAX_BYTES)
        return error_set(error, "a name must be 1 to %d bytes long", ENTITY_NAME_MAX_BYTES);
    const Entity *other = scene_find(scene, name);
    return !other ||
           error_set(error, "there is already a %s named \"%s\"", other->type->name, name);
}

bool scene_name(Scene *scene, Entity *entity, const char *prefix, const char *name, Error *error) {
    char whole[4 * ENTITY_NAME_MAX_BYTES];
    if (name)
        snprintf(whole, sizeof whole, "%s%s", prefix, name);
    for (bool taken = !name; taken; taken = scene_find(scene, whole))
        snprintf(whole, sizeof whole, "%s%s.%d", prefix, entity->type->name,
                 ++scene->last_numbers[scene_type_index(scene, entity->type)]);
    text_clean(whole, sizeof whole, whole, sizeof whole);
    if (!scene_name_is_free(scene, whole, error))
        return false;
    entity->name = arena_text(&scene->arena, whole, strlen(whole));
    *name_slot(scene, whole) = entity;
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

bool scene_holds(const Scene *scene, const Entity *entity) {
    return entity->index < scene_count(scene) && scene_entity(scene, entity->index) == entity;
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

const void *scene_base_values(const Scene *scene, const Entity *entity) {
    return entity->owner    ? entity->loaded_values
           : entity->source ? entity->source->values
                            : scene_defaults(scene, entity->type);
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
