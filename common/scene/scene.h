/* A scene: named entities, each a struct described by a property table. docs/scenes.md gives the
 * file format. */
#pragma once

#include "common/scene/property.h"

typedef struct Scene Scene;

typedef struct Entity {
    const EntityType *type;
    const char *name;
    void *values;                /* the type's struct */
    const struct Entity *source; /* what it is a clone of, or NULL */
    const struct Entity *owner;  /* the group whose file it came from, or NULL */
    const void *loaded_values;   /* if it has an owner: its values as that file left them */
    const char *file;            /* where it was defined, for errors */
    int line, column;
    int index;                      /* in the scene */
    const struct Comment *comments; /* that stand by it in the file */
} Entity;

/* A scene of the given types (a list that ends with NULL), holding only the `single` ones. */
Scene *scene_create(const EntityType *const *types);
/* Allows more types. */
void scene_add_types(Scene *scene, const EntityType *const *types);
/* A scene of every type that a track or a car may hold. */
Scene *scene_create_content(void);
/* Frees the scene, its entities and their texts. NULL is allowed. */
void scene_free(Scene *scene);

/* Adds a file's entities and changes. An error gives file, line, column and cause, and leaves the
 * scene fit only to be freed. */
bool scene_load(Scene *scene, const char *path, Error *error);

/* The same for text, as if it were in the file `path`. */
bool scene_load_text(Scene *scene, Bytes text, const char *path, Error *error);

/* The same for untrusted text from a server or a recording; errors call it `label`. It reads no
 * files, and refuses paths that could leave the content folders. */
bool scene_load_packed(Scene *scene, Bytes text, const char *label, Error *error);

/* Appends the scene as a file in `folder` would hold it: only what differs from each default or
 * from the entity cloned, and the comments that were loaded with it. */
void scene_write(const Scene *scene, const char *folder, Buffer *out);
/* Writes that to a file, atomically, unless it could not be loaded again. */
bool scene_save(const Scene *scene, const char *path, Error *error);

/* A copy, made as if it were saved in `folder` and loaded again. NULL on failure. */
Scene *scene_copy(const Scene *scene, const char *folder, Error *error);

/* Appends the scene for scene_load_packed, dependent on no file and no default: groups' files are
 * inlined, the first entity of each type has every property and the rest are clones, and paths are
 * relative to the content folders. Entities of type `omit`, if not NULL, are left out. Like
 * scene_write, it stops once the text is too large to be loaded. */
void scene_pack(const Scene *scene, const EntityType *omit, Buffer *out);

/* Sets one property (see properties_set), or changes nothing if the entity would then be invalid or
 * refer to something that does not exist. Its clones follow, unless they override it. */
bool scene_set(Scene *scene, Entity *entity, const char *property, const char *text, Error *error);

/* The same for all its values at once, such as a copy from entity_copy_values (free() that). */
bool scene_set_values(Scene *scene, Entity *entity, const void *values, Error *error);
void *entity_copy_values(const Entity *entity);

/* Applies "Entity.Property=VALUE", as --set takes it. */
bool scene_assign(Scene *scene, const char *assignment, Error *error);

/* Adds an entity with its type's defaults, or a clone of `source` if that is not NULL. A NULL name
 * gives it a numbered one. Returns NULL if the name is taken or the scene is full. */
Entity *scene_add(Scene *scene, const EntityType *type, const char *name, const Entity *source,
                  Error *error);

/* Entities in the order of their creation. Pointers stay valid until the scene is freed. */
int scene_count(const Scene *scene);
Entity *scene_entity(const Scene *scene, int index);
/* Whether it has not been removed. */
bool scene_holds(const Scene *scene, const Entity *entity);
/* The first entity of a type after `previous` (NULL to start), or NULL. */
Entity *scene_next(const Scene *scene, const EntityType *type, const Entity *previous);
/* By exact name, or NULL. */
Entity *scene_find(const Scene *scene, const char *name);
/* The values of the entity that a reference names, or NULL if it is empty or of another type. */
void *scene_values(const Scene *scene, const EntityType *type, const char *name);
/* The values of the first entity of a type, or NULL; for `single` types there always is one. */
void *scene_first(const Scene *scene, const EntityType *type);

/* What an entity's values are saved against: those of its source, its file, or its type. */
const void *scene_base_values(const Scene *scene, const Entity *entity);

/* The scene's types, ending with NULL. */
const EntityType *const *scene_types(const Scene *scene);
/* Where values set by hand keep their texts and rows. */
Arena *scene_arena(Scene *scene);

/* Puts an entity's file, line and column before the error. Returns false. */
bool entity_blame(const Entity *entity, Error *error);
