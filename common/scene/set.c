/* Changes one property of an entity, and of the clones that follow it. */
#include <string.h>

#include "common/scene/group.h"
#include "common/scene/references.h"
#include "common/scene/store.h"

static bool inherit(const EntityType *type, char *values, const char *before, const char *after) {
    bool changed = false;
    for (int i = 0; i < type->property_count; i++) {
        const Property *property = &type->properties[i];
        size_t at = property->offset;
        if (property->kind == PROPERTY_NESTED) {
            changed |= inherit(property->type, values + at, before + at, after + at);
        } else if (!property->read_only && !property_equal(property, before, after) &&
                   property_equal(property, values, before)) {
            property_copy(property, values, after);
            changed = true;
        }
    }
    return changed;
}

/* Only its members can take a group past a limit, which spares a check of the whole scene for each
 * clone that merely moves. */
static bool has_new_members(const Group *group, const Group *before) {
    return group->members.items != before->members.items;
}

/* Gives a clone its source's changes, unless that would leave it invalid. `old` is its own values.
 */
static void follow_source(const Scene *scene, Entity *clone, const void *source_before,
                          const void *old) {
    const EntityType *type = clone->type;
    Error unused;
    if (!inherit(type, clone->values, source_before, clone->source->values))
        return;
    if ((type->check && !type->check(clone->values, &unused)) ||
        (type == &group_type && has_new_members(clone->values, old) &&
         !scene_check_groups(scene, &unused)))
        memcpy(clone->values, old, type->size);
}

/* A clone always comes after its source, so one pass reaches clones of clones. */
void scene_pass_on(Scene *scene, const void **befores) {
    Arena arena = {0};
    for (int i = 0; i < scene_count(scene); i++) {
        Entity *clone = scene_entity(scene, i);
        const EntityType *type = clone->type;
        const void *source_before = clone->source ? befores[clone->source->index] : NULL;
        if (!source_before ||
            (type == &group_type && ((const Group *)clone->values)->loader == clone))
            continue;
        void *old = memcpy(arena_alloc(&arena, type->size), clone->values, type->size);
        follow_source(scene, clone, source_before, old);
        if (!befores[i])
            befores[i] = old;
    }
    arena_free(&arena);
}

typedef struct {
    const Scene *scene;
    Error *error;
    bool ok;
} Check;

static const char *check_reference(const Property *property, const char *name, void *context) {
    Check *check = context;
    check->ok = check->ok && scene_require(check->scene, property->type, name, check->error);
    return name;
}

static bool check_entity(const Scene *scene, const Entity *entity, const void *before,
                         Error *error) {
    const EntityType *type = entity->type;
    Check check = {scene, error, true};
    references_map(type, entity->values, check_reference, &check, NULL);
    if (!check.ok || (type->check && !type->check(entity->values, error)))
        return false;
    if (type != &group_type)
        return true;
    if (((const Group *)entity->values)->file != ((const Group *)before)->file)
        return error_set(error, "a group's File cannot be changed");
    return scene_check_groups(scene, error);
}

void *entity_copy_values(const Entity *entity) {
    return memcpy(memory_alloc(1, entity->type->size), entity->values, entity->type->size);
}

bool scene_set_values(Scene *scene, Entity *entity, const void *values, Error *error) {
    void *before = entity_copy_values(entity);
    memcpy(entity->values, values, entity->type->size);
    bool ok = check_entity(scene, entity, before, error);
    if (ok) {
        const void **befores = memory_alloc((size_t)scene_count(scene), sizeof *befores);
        befores[entity->index] = before;
        scene_pass_on(scene, befores);
        free(befores);
    } else {
        memcpy(entity->values, before, entity->type->size);
    }
    free(before);
    return ok;
}

bool scene_set(Scene *scene, Entity *entity, const char *property, const char *text, Error *error) {
    void *values = entity_copy_values(entity);
    bool ok = properties_set(entity->type, values, property, text, &scene->arena, error) &&
              scene_set_values(scene, entity, values, error);
    free(values);
    return ok;
}

/* A `single` entity answers to its name in any letter case, as its type does. */
static Entity *find_assigned(const Scene *scene, const char *name) {
    for (int i = 0; i < scene->types.count; i++)
        if (scene->types.items[i]->single && strcasecmp(scene->types.items[i]->name, name) == 0)
            return scene_find(scene, scene->types.items[i]->name);
    return scene_find(scene, name);
}

bool scene_assign(Scene *scene, const char *assignment, Error *error) {
    char *text = arena_text(&scene->arena, assignment, strlen(assignment));
    char *target = strsep(&text, "=");
    if (!text || !strchr(target, '.'))
        return error_set(error, "\"%s\" is not of the form Entity.Property=VALUE", assignment);
    /* Names may hold dots themselves, so the longest one that exists wins. */
    for (size_t dot = strlen(target); dot-- > 0;) {
        if (target[dot] != '.')
            continue;
        target[dot] = 0;
        Entity *entity = find_assigned(scene, target);
        if (entity)
            return scene_set(scene, entity, target + dot + 1, text, error);
        target[dot] = '.';
    }
    scene_require(scene, NULL, strsep(&target, "."), error);
    return false;
}
