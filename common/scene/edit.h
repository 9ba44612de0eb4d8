/* Changes to a scene's structure, for the editor. Each either succeeds or changes nothing. An
 * entity that came from a group's file can be changed, but neither renamed nor removed. */
#pragma once

#include "common/scene/scene.h"

/* The next entity after `previous` (NULL to start) that names `entity` in a property, or is a clone
 * of it. */
Entity *scene_next_user(const Scene *scene, const Entity *entity, const Entity *previous);

/* References follow, and so do the names of a group's own entities. */
bool scene_rename(Scene *scene, Entity *entity, const char *name, Error *error);

/* References to it are cleared, and its clones keep their values. A group takes the entities from
 * its file with it. Pointers to removed entities stay safe to read. */
bool scene_remove(Scene *scene, Entity *entity, Error *error);

/* Adds a group that loads a file. NULL on failure. */
Entity *scene_add_file(Scene *scene, const char *path, Error *error);

/* Adds a member to a group or takes it out. */
bool scene_set_member(Scene *scene, Entity *group, const Entity *member, bool is_member,
                      Error *error);

/* Writes a group's members, and everything that they refer to, as a scene for a group to load. */
bool scene_save_group(const Scene *scene, const Entity *group, const char *path, Error *error);

/* Rows may be shared with clones and with the history. This gives `rows` numbers of its own, which
 * may be written until the next history step. A zeroed row is inserted before `index` if `change`
 * is 1, and that row is taken out if it is -1. */
void scene_edit_rows(Scene *scene, const Property *property, Rows *rows, int index, int change);
