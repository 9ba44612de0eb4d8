#include "client/editor/pose.h"

#include <string.h>

#include "common/scene/edit.h"

typedef struct {
    const Property *position, *rotation, *scale;
} PoseProperties;

static PoseProperties find_properties(const EntityType *type) {
    PoseProperties found = {0};
    for (int i = 0; i < type->property_count; i++) {
        const Property *property = &type->properties[i];
        if (property->kind != PROPERTY_FLOAT)
            continue;
        if (strcmp(property->name, "Position") == 0)
            found.position = property;
        else if (strcmp(property->name, "Rotation") == 0 || strcmp(property->name, "Heading") == 0)
            found.rotation = property;
        else if (strcmp(property->name, "Scale") == 0)
            found.scale = property;
    }
    return found;
}

static int columns_of(const Property *property) {
    return property ? clampi(property->columns, 1, 3) : 0;
}

Freedom pose_freedom(const EntityType *type) {
    PoseProperties has = find_properties(type);
    return (Freedom){has.position, columns_of(has.position) == 3,
                     has.rotation, columns_of(has.rotation) == 3,
                     has.scale,    columns_of(has.scale) == 3};
}

static Vec3 read_vector(const Entity *entity, const Property *property, float absent) {
    float numbers[3] = {absent, absent, absent};
    if (property)
        memcpy(numbers, (const char *)entity->values + property->offset,
               (size_t)columns_of(property) * sizeof(float));
    return (Vec3){numbers[0], numbers[1], numbers[2]};
}

Placement pose_get(const Entity *entity) {
    PoseProperties has = find_properties(entity->type);
    Placement pose = {read_vector(entity, has.position, 0), read_vector(entity, has.rotation, 0),
                      read_vector(entity, has.scale, 1)};
    if (columns_of(has.rotation) == 1)
        pose.rotation_deg = (Vec3){0, 0, pose.rotation_deg.x};
    if (columns_of(has.scale) == 1)
        pose.scale.y = pose.scale.z = pose.scale.x;
    return pose;
}

static void write_vector(Entity *entity, const Property *property, Vec3 vector, double per_unit) {
    const float wanted[] = {vector.x, vector.y, vector.z};
    for (int i = 0; i < COUNT_OF(wanted) && i < columns_of(property); i++) {
        float *number = (float *)((char *)entity->values + property->offset) + i;
        if (wanted[i] != *number && isfinite(wanted[i]))
            *number = (float)property_clamp(property, round(wanted[i] * per_unit) / per_unit + 0.0);
    }
}

void pose_set(Entity *entity, Placement placement) {
    PoseProperties has = find_properties(entity->type);
    if (columns_of(has.rotation) == 1)
        placement.rotation_deg.x = placement.rotation_deg.z;
    write_vector(entity, has.position, placement.position, 100);
    write_vector(entity, has.rotation, placement.rotation_deg, 10);
    write_vector(entity, has.scale, placement.scale, placement.scale.x < 0.1f ? 1e5 : 100);
}

/* From a transform in its group's axes. Any shear is lost. */
static void set_transform(Entity *entity, const Transform *transform) {
    const Mat3 *basis = &transform->basis;
    Vec3 x = vec3_normalize(basis->x), y = vec3_normalize(basis->y), z = vec3_normalize(basis->z);
    float level = vec2_length(vec3_xy(x));
    /* With x upright, roll and yaw are the same turn. */
    Vec3 radians = level < 1e-3f ? (Vec3){0, atan2f(-x.z, level), atan2f(-y.x, y.y)}
                                 : (Vec3){atan2f(y.z, z.z), atan2f(-x.z, level), atan2f(x.y, x.x)};
    pose_set(entity,
             (Placement){transform->origin,
                         vec3_scale(radians, 1 / DEGREE),
                         {vec3_length(basis->x), vec3_length(basis->y), vec3_length(basis->z)}});
}

Placement pose_turned(Placement placement, Vec3 axis, float radians) {
    Quat before = quat_from_euler(vec3_scale(placement.rotation_deg, DEGREE));
    Quat after = quat_mul(quat_from_axis(axis, radians), before);
    placement.rotation_deg = vec3_scale(quat_to_euler(after), 1 / DEGREE);
    return placement;
}

typedef struct {
    Appearances *list;
    const Transform *root;
    Entity *top;
    int members_to_come; /* of the top group */
    const EntityType *last_type;
    bool last_moves;
} Listing;

static void list_appearance(const Entity *entity, const Transform *parent, void *context) {
    Listing *listing = context;
    if (listing->members_to_come)
        listing->members_to_come--;
    else
        listing->top = (Entity *)entity;
    if (entity->type == &group_type)
        listing->members_to_come += ((const Group *)entity->values)->members.count;
    if (entity->type != listing->last_type)
        listing->last_moves = pose_freedom(entity->type).moves;
    listing->last_type = entity->type;
    if (listing->last_moves)
        *ARRAY_PUSH(*listing->list) =
            (Appearance){(Entity *)entity, listing->top, transform_mul(listing->root, parent)};
}

void appearances_list(Appearances *list, const Scene *scene, const Transform *root) {
    list->count = 0;
    scene_visit(scene, NULL, list_appearance, &(Listing){list, root});
}

const Appearance *appearances_find(const Appearances *list, const Entity *entity,
                                   const Entity *top) {
    const Appearance *found = NULL;
    for (int i = 0; i < list->count; i++)
        if (list->items[i].entity == entity && (!found || list->items[i].top == top))
            found = &list->items[i];
    return found;
}

Transform appearance_transform(const Appearance *appearance) {
    Placement pose = pose_get(appearance->entity);
    Transform own = placement_transform(&pose);
    return transform_mul(&appearance->parent, &own);
}

static void change_axes(Entity *entity, const Transform *change) {
    Transform moved = appearance_transform(&(Appearance){entity, .parent = *change});
    set_transform(entity, &moved);
}

bool pose_set_member(Scene *scene, Entity *group, Entity *member, bool is_member, Error *error) {
    Appearances list = {0};
    appearances_list(&list, scene, &TRANSFORM_IDENTITY);
    const Appearance *holder = appearances_find(&list, group, NULL);
    const Appearance *held = appearances_find(&list, member, NULL);
    /* One that stays in another group keeps the place that it has there. */
    bool was_free = held && held->top == member;
    Transform frame = holder ? appearance_transform(holder) : TRANSFORM_IDENTITY;
    bool ok = scene_set_member(scene, group, member, is_member, error);
    appearances_list(&list, scene, &TRANSFORM_IDENTITY);
    held = appearances_find(&list, member, NULL);
    if (ok && held && was_free != (held->top == member)) {
        Transform change = is_member ? transform_inverse(&frame) : frame;
        change_axes(member, &change);
    }
    free(list.items);
    return ok;
}

static int by_address(const void *a, const void *b) {
    uintptr_t first = *(const uintptr_t *)a, second = *(const uintptr_t *)b;
    return (first > second) - (first < second);
}

bool pose_remove_group(Scene *scene, Entity *group, Error *error) {
    Appearances list = {0};
    appearances_list(&list, scene, &TRANSFORM_IDENTITY);
    const Appearance *holder = appearances_find(&list, group, NULL);
    Transform frame = holder ? appearance_transform(holder) : TRANSFORM_IDENTITY;
    const TextList *names = &((const Group *)group->values)->members;
    size_t count = (size_t)names->count;
    uintptr_t *members = memory_alloc(count, sizeof *members);
    for (size_t i = 0; i < count; i++)
        members[i] = (uintptr_t)scene_find(scene, names->items[i]);
    qsort(members, count, sizeof *members, by_address);

    bool ok = scene_remove(scene, group, error);
    appearances_list(&list, scene, &TRANSFORM_IDENTITY);
    for (const Appearance *place = list.items; ok && place < list.items + list.count; place++) {
        uintptr_t address = (uintptr_t)place->entity;
        if (place->top == place->entity &&
            bsearch(&address, members, count, sizeof *members, by_address))
            change_axes(place->entity, &frame);
    }
    free(members);
    free(list.items);
    return ok;
}
