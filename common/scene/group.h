/* Placing entities in the world, directly or through nested groups. */
#pragma once

#include "common/scene/scene.h"

typedef struct {
    Vec3 position;
    Vec3 rotation_deg; /* about x, then y, then z */
    Vec3 scale;
} Placement;

/* The rows of a property table for a Placement member. */
// clang-format off
#define PLACEMENT_PROPERTIES(Type, member) \
    {"Position", PROPERTY_FLOAT, offsetof(Type, member) + offsetof(Placement, position), "0 0 0", \
     "East, north and up from its group's origin", .unit = "m", .columns = 3, \
     .category = "Placement"}, \
    {"Rotation", PROPERTY_FLOAT, offsetof(Type, member) + offsetof(Placement, rotation_deg), "0 0 0", \
     "Turns about x, then y, then z", .unit = "degrees", .min = -360, .max = 360, .columns = 3}, \
    {"Scale", PROPERTY_FLOAT, offsetof(Type, member) + offsetof(Placement, scale), "1 1 1", \
     "Size along each of its own axes", .min = 0.0001, .max = 10000, .columns = 3}
// clang-format on

/* From the entity's own axes to its group's. */
Transform placement_transform(const Placement *placement);

/* An entity that is a member of groups appears once for each appearance of those groups, and not
 * on its own. So a clone of a group shows the same members in a second place. */
typedef struct {
    Placement placement;
    const char *file;
    TextList members;
    const Entity *loader;  /* the group that loaded `file`: this one, unless it is a clone */
    TextList file_members; /* the members that came from it */
} Group;

extern const EntityType group_type;

/* `parent` takes the entity's own placement to the world. */
typedef void SceneVisitor(const Entity *entity, const Transform *parent, void *context);

/* Calls `visit` for each appearance of each entity of `type` (NULL for any), in a fixed order, with
 * a group's members right after it. */
void scene_visit(const Scene *scene, const EntityType *type, SceneVisitor *visit, void *context);

/* How many calls that makes for all types. */
int scene_count_appearances(const Scene *scene);

/* Refuses groups that contain themselves, nest too deeply or multiply past the entity limit. */
bool scene_check_groups(const Scene *scene, Error *error);
