#include "common/scene/group.h"

#include "common/base/limits.h"

#define MOST_SCALE 1e6f

static const Property group_properties[] = {
    PLACEMENT_PROPERTIES(Group, placement),
    {"File", PROPERTY_PATH, offsetof(Group, file), NULL,
     "A scene whose entities become members, named GROUP/NAME", .category = "Contents"},
    {"Member", PROPERTY_REFERENCE, offsetof(Group, members), NULL,
     "An entity that is placed with the group", .list = true},
};

const EntityType group_type = {"Group", "Entities that are placed, moved and cloned together",
                               ENTITY_TABLE(Group, group_properties)};

Transform placement_transform(const Placement *placement) {
    Mat3 turn = mat3_from_quat(quat_from_euler(vec3_scale(placement->rotation_deg, DEGREE)));
    Vec3 scale = placement->scale;
    return (Transform){
        {vec3_scale(turn.x, scale.x), vec3_scale(turn.y, scale.y), vec3_scale(turn.z, scale.z)},
        placement->position};
}

/* One flag for each entity; free() it. */
static bool *find_members(const Scene *scene) {
    bool *is_member = memory_alloc((size_t)scene_count(scene), sizeof *is_member);
    for (const Entity *entity = NULL; (entity = scene_next(scene, &group_type, entity));) {
        const Group *group = entity->values;
        for (int i = 0; i < group->members.count; i++) {
            const Entity *member = scene_find(scene, group->members.items[i]);
            if (member)
                is_member[member->index] = true;
        }
    }
    return is_member;
}

typedef struct {
    const Scene *scene;
    const EntityType *type;
    SceneVisitor *visit;
    void *context;
} Visit;

/* Nested scales multiply, and far enough down would leave the range of a float. */
static Vec3 held_in_range(Vec3 axis) {
    float length = vec3_length(axis), held = clampf(length, 1 / MOST_SCALE, MOST_SCALE);
    return length > 0 ? vec3_scale(axis, held / length) : axis;
}

static void visit_entity(const Visit *visit, const Entity *entity, const Transform *parent) {
    if (!visit->type || entity->type == visit->type)
        visit->visit(entity, parent, visit->context);
    if (entity->type != &group_type)
        return;
    const Group *group = entity->values;
    Transform own = placement_transform(&group->placement), world = transform_mul(parent, &own);
    world.basis = (Mat3){held_in_range(world.basis.x), held_in_range(world.basis.y),
                         held_in_range(world.basis.z)};
    for (int i = 0; i < group->members.count; i++) {
        const Entity *member = scene_find(visit->scene, group->members.items[i]);
        if (member)
            visit_entity(visit, member, &world);
    }
}

void scene_visit(const Scene *scene, const EntityType *type, SceneVisitor *visit, void *context) {
    bool *is_member = find_members(scene);
    for (int i = 0; i < scene_count(scene); i++)
        if (!is_member[i])
            visit_entity(&(Visit){scene, type, visit, context}, scene_entity(scene, i),
                         &TRANSFORM_IDENTITY);
    free(is_member);
}

static void count_appearance(const Entity *entity, const Transform *parent, void *count) {
    (void)entity, (void)parent;
    ++*(int *)count;
}

int scene_count_appearances(const Scene *scene) {
    int count = 0;
    scene_visit(scene, NULL, count_appearance, &count);
    return count;
}

/* What one appearance of an entity amounts to. */
typedef struct {
    int entities; /* 0 until measured */
    int levels;
    bool open; /* being measured, further up the stack */
} Extent;

static bool refuse_depth(const Entity *entity, Error *error) {
    error_format(error, "groups are nested more than the limit of %d levels deep",
                 LIMIT_SCENE_DEPTH);
    return entity_blame(entity, error);
}

static bool refuse_count(const Entity *entity, Error *error) {
    error_format(error, "groups and their clones make more than the limit of %d entities",
                 LIMIT_SCENE_ENTITIES);
    return entity_blame(entity, error);
}

static bool measure(const Scene *scene, const Entity *entity, int depth, Extent *extents,
                    Error *error) {
    Extent *extent = &extents[entity->index];
    if (extent->open) {
        error_format(error, "the group \"%s\" contains itself", entity->name);
        return entity_blame(entity, error);
    }
    if (extent->entities)
        return true;
    *extent = (Extent){.entities = 1};
    if (entity->type != &group_type)
        return true;
    if (depth >= LIMIT_SCENE_DEPTH)
        return refuse_depth(entity, error);
    const Group *group = entity->values;
    extent->open = true;
    for (int i = 0; i < group->members.count; i++) {
        const Entity *member = scene_find(scene, group->members.items[i]);
        if (!member)
            continue;
        if (!measure(scene, member, depth + 1, extents, error))
            return false;
        const Extent *inner = &extents[member->index];
        extent->entities += inner->entities;
        extent->levels = maxi(extent->levels, inner->levels);
        if (extent->entities > LIMIT_SCENE_ENTITIES)
            return refuse_count(entity, error);
    }
    extent->open = false;
    return ++extent->levels <= LIMIT_SCENE_DEPTH || refuse_depth(entity, error);
}

bool scene_check_groups(const Scene *scene, Error *error) {
    /* Clones share their lists of members, so a short file can hold very many memberships. */
    int memberships = 0;
    for (const Entity *entity = NULL; (entity = scene_next(scene, &group_type, entity));) {
        memberships += ((const Group *)entity->values)->members.count;
        if (memberships > LIMIT_SCENE_ENTITIES)
            return refuse_count(entity, error);
    }
    Extent *extents = memory_alloc((size_t)scene_count(scene), sizeof *extents);
    bool *is_member = find_members(scene), ok = true;
    for (int i = 0, total = 0; ok && i < scene_count(scene); i++) {
        ok = measure(scene, scene_entity(scene, i), 0, extents, error);
        total += is_member[i] ? 0 : extents[i].entities;
        ok = ok && (total <= LIMIT_SCENE_ENTITIES || refuse_count(scene_entity(scene, i), error));
    }
    free(is_member);
    free(extents);
    return ok;
}
