/* Where entities stand. Any type with a Position can be placed, and with a Rotation or a Heading,
 * and a Scale, turned and scaled: its property table says so, and nothing here names a type. */
#pragma once

#include "common/scene/group.h"

typedef struct {
    bool moves;
    bool lifts; /* otherwise it stands on the ground */
    bool turns;
    bool tilts; /* otherwise it turns about z alone */
    bool scales;
    bool stretches; /* along one axis */
} Freedom;

Freedom pose_freedom(const EntityType *type);

/* In its group's axes. */
Placement pose_get(const Entity *entity);
/* Sets what the entity is free to take of it, within its ranges, and rounds what changes to figures
 * that read well in a file. */
void pose_set(Entity *entity, Placement placement);

/* The placement after a turn about an axis of length 1, through its own origin. */
Placement pose_turned(Placement placement, Vec3 axis, float radians);

/* One of the places where an entity shows. */
typedef struct {
    Entity *entity;
    Entity *top;      /* the outermost group that holds it there, or itself */
    Transform parent; /* from its group's axes to the world's */
} Appearance;

typedef ARRAY(Appearance) Appearances;

/* Lists afresh those of all entities that can be placed, with a group's members right after it.
 * `root` takes the scene's axes to the world's. */
void appearances_list(Appearances *list, const Scene *scene, const Transform *root);
/* The entity's appearance under `top`, or else its first, or NULL. */
const Appearance *appearances_find(const Appearances *list, const Entity *entity,
                                   const Entity *top);
Transform appearance_transform(const Appearance *appearance);

/* Adds a member to a group or takes it out, and leaves it where it stands in the world. */
bool pose_set_member(Scene *scene, Entity *group, Entity *member, bool is_member, Error *error);
/* Removes a group. Its members outlive it, and those that no other group holds stay where they are.
 */
bool pose_remove_group(Scene *scene, Entity *group, Error *error);
