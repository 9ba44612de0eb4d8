/* A scene's insides, for the files of this folder alone. */
#pragma once

#include "common/scene/scene.h"

enum {
    SCENE_VERSION = 1,
    SCENE_MAX_TYPES = 64,
    ENTITY_NAME_MAX_BYTES = 255,
};

struct Scene {
    Arena arena;
    ARRAY(const EntityType *) types;   /* a NULL follows the last */
    ARRAY(const void *) defaults;      /* by type */
    int last_numbers[SCENE_MAX_TYPES]; /* likewise, of the names made up for the file in hand */
    ARRAY(Entity *) entities;
    Entity **by_name; /* open addressing, at most half full */
    size_t slot_count;
    const char *folder;                              /* of the first file loaded, or NULL */
    const char *opening_comments, *closing_comments; /* whole lines, or NULL */
};

const void *scene_defaults(const Scene *scene, const EntityType *type);

/* Adds an entity that has no name yet. */
Entity *scene_append(Scene *scene, const EntityType *type, const Entity *source, Error *error);

/* Numbers the entities and indexes their names afresh. */
void scene_reindex(Scene *scene);

/* Refuses a name that is empty, too long or taken. */
bool scene_name_is_free(const Scene *scene, const char *name, Error *error);

/* Gives an entity's clones its new values wherever they had its old ones, `before`. */
void scene_pass_on(Scene *scene, const Entity *entity, const void *before);

void scene_write_quoted(Buffer *out, const char *text);

/* Names such an entity `prefix` followed by `name`, or by a numbered name if that is NULL. */
bool scene_name(Scene *scene, Entity *entity, const char *prefix, const char *name, Error *error);

/* The entity of that name and type (NULL for any). The error suggests the nearest name. */
Entity *scene_require(const Scene *scene, const EntityType *type, const char *name, Error *error);
