/* A scene's insides, for the files of this folder alone. */
#pragma once

#include "common/base/limits.h"
#include "common/scene/scene.h"

enum {
    SCENE_VERSION = 1,
    SCENE_MAX_TYPES = 64,
    SCENE_MAX_TOTAL_BYTES = 4 * LIMIT_SCENE_BYTES, /* of a file and all that it loads */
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

/* Adds an entity that has no name yet. */
Entity *scene_append(Scene *scene, const EntityType *type, const Entity *source, Error *error);

/* Names such an entity `prefix` followed by `name`, or by a numbered name if that is NULL. */
bool scene_name(Scene *scene, Entity *entity, const char *prefix, const char *name, Error *error);

/* A type's place among the scene's, which must have it. */
int scene_type_index(const Scene *scene, const EntityType *type);

/* Numbers the entities and indexes their names afresh. */
void scene_reindex(Scene *scene);

/* Refuses a name that is empty, too long or taken. */
bool scene_name_is_free(const Scene *scene, const char *name, Error *error);

/* Gives the clones of changed entities their new values wherever they had the old ones. `befores`
 * holds those by index, with NULL for an entity that is unchanged, and is spoilt by the call. */
void scene_pass_on(Scene *scene, const void **befores);

/* Appends text as a string of the format. */
void scene_write_quoted(Buffer *out, const char *text);

/* The entity of that name and type (NULL for any). The error suggests the nearest name. */
Entity *scene_require(const Scene *scene, const EntityType *type, const char *name, Error *error);
