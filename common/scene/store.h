/* A scene's insides, for the files of this folder alone. */
#pragma once

#include "common/scene/scene.h"

enum {
    SCENE_VERSION = 1,
    ENTITY_NAME_MAX_BYTES = 255,
};

typedef struct {
    const void *defaults;
    int last_number; /* of the names that the scene made up */
} TypeState;

struct Scene {
    Arena arena;
    ARRAY(const EntityType *) types; /* a NULL follows the last */
    ARRAY(TypeState) type_states;
    ARRAY(Entity *) entities;
    Entity **by_name; /* open addressing, at most half full */
    size_t slot_count;
    const char *folder; /* of the first file loaded, or NULL */
};

const void *scene_defaults(const Scene *scene, const EntityType *type);

/* Adds an entity that has no name yet. */
Entity *scene_append(Scene *scene, const EntityType *type, const Entity *source, Error *error);

/* Names such an entity `prefix` followed by `name`, or by a numbered name if that is NULL. */
bool scene_name(Scene *scene, Entity *entity, const char *prefix, const char *name, Error *error);

/* The entity of that name and type (NULL for any). The error suggests the nearest name. */
Entity *scene_require(const Scene *scene, const EntityType *type, const char *name, Error *error);
