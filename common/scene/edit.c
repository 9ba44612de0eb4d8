#include "common/scene/edit.h"

#include <string.h>

#include "common/base/path.h"
#include "common/base/text.h"
#include "common/scene/group.h"
#include "common/scene/history.h"
#include "common/scene/references.h"
#include "common/scene/store.h"

typedef struct {
    const char *name;
    bool found;
} Search;

static const char *search_name(const Property *property, const char *name, void *context) {
    (void)property;
    Search *search = context;
    search->found |= strcmp(name, search->name) == 0;
    return name;
}

Entity *scene_next_user(const Scene *scene, const Entity *entity, const Entity *previous) {
    for (int i = previous ? previous->index + 1 : 0; i < scene_count(scene); i++) {
        Entity *other = scene_entity(scene, i);
        Search search = {entity->name, other->source == entity};
        references_map(other->type, other->values, search_name, &search, NULL);
        if (search.found)
            return other;
    }
    return NULL;
}

static bool is_within(const Entity *entity, const Entity *group) {
    while (entity && entity != group)
        entity = entity->owner;
    return entity != NULL;
}

static bool may_restructure(const Entity *entity, Error *error) {
    if (entity->owner)
        return error_set(error, "\"%s\" belongs to the file of the group \"%s\"", entity->name,
                         entity->owner->name);
    return !entity->type->single || error_set(error, "there is always one %s", entity->name);
}

/* Takes `entity`, and those from its file, to a new name; or away, if that is NULL. */
typedef struct {
    Scene *scene;
    const Entity *entity;
    const char *name;
} Move;

static const char *moved_name(const Property *property, const char *name, void *context) {
    (void)property;
    const Move *move = context;
    if (!is_within(scene_find(move->scene, name), move->entity))
        return name;
    if (!move->name)
        return "";
    Path moved = path_format("%s%s", move->name, name + strlen(move->entity->name));
    return arena_text(&move->scene->arena, moved.text, strlen(moved.text));
}

static void move_values(Move *move, const EntityType *type, void *values) {
    references_map(type, values, moved_name, move, &move->scene->arena);
    if (type == &group_type)
        references_map_list(NULL, &((Group *)values)->file_members, moved_name, move,
                            &move->scene->arena);
}

static void move_references(Move *move) {
    for (int i = 0; i < scene_count(move->scene); i++) {
        Entity *entity = scene_entity(move->scene, i);
        size_t size = entity->type->size;
        move_values(move, entity->type, entity->values);
        if (entity->owner) {
            void *loaded =
                memcpy(arena_alloc(&move->scene->arena, size), entity->loaded_values, size);
            move_values(move, entity->type, loaded);
            entity->loaded_values = loaded;
        }
    }
}

/* A reference in a group's file could not follow its target: the file is not saved. */
static bool may_move(const Scene *scene, const Entity *entity, Error *error) {
    if (!may_restructure(entity, error))
        return false;
    for (int i = 0; i < scene_count(scene); i++) {
        const Entity *target = scene_entity(scene, i);
        if (!target->owner || is_within(target, entity))
            continue;
        Search search = {entity->name};
        references_map(target->type, (void *)target->loaded_values, search_name, &search, NULL);
        if (search.found)
            return error_set(error, "%s refers to \"%s\"", target->file, entity->name);
    }
    return true;
}

bool scene_rename(Scene *scene, Entity *entity, const char *name, Error *error) {
    char *clean = arena_text(&scene->arena, name, strlen(name));
    text_clean(clean, strlen(name) + 1, clean, strlen(name));
    if (strcmp(clean, entity->name) == 0)
        return true;
    if (!may_move(scene, entity, error))
        return false;
    Move move = {scene, entity, clean};
    const char **names = memory_alloc((size_t)scene_count(scene), sizeof *names);
    bool ok = true;
    for (int i = 0; ok && i < scene_count(scene); i++) {
        const char *old = scene_entity(scene, i)->name;
        names[i] = moved_name(NULL, old, &move);
        ok = names[i] == old || scene_name_is_free(scene, names[i], error);
    }
    if (ok) {
        move_references(&move);
        for (int i = 0; i < scene_count(scene); i++)
            scene_entity(scene, i)->name = names[i];
        scene_reindex(scene);
    }
    free(names);
    return ok;
}

bool scene_remove(Scene *scene, Entity *entity, Error *error) {
    if (!may_move(scene, entity, error))
        return false;
    move_references(&(Move){scene, entity});
    int kept = 0;
    for (int i = 0; i < scene_count(scene); i++) {
        Entity *other = scene_entity(scene, i);
        if (is_within(other, entity))
            continue;
        while (other->source && is_within(other->source, entity))
            other->source = other->source->source;
        Group *group = other->type == &group_type ? other->values : NULL;
        if (group && group->loader && is_within(group->loader, entity))
            *group = (Group){group->placement, "", group->members};
        scene->entities.items[kept++] = other;
    }
    scene->entities.count = kept;
    scene_reindex(scene);
    return true;
}

Entity *scene_add_file(Scene *scene, const char *path, Error *error) {
    Buffer text = {0};
    buffer_printf(&text, "Group { File ");
    scene_write_quoted(&text, path_absolute(path).text);
    buffer_printf(&text, " }");
    int first = scene_count(scene);
    SceneHistory *history = history_create(scene);
    bool ok = scene_load_text(scene, buffer_bytes(&text), "", error);
    if (!ok)
        history_discard(history);
    history_free(history);
    buffer_free(&text);
    return ok ? scene_entity(scene, first) : NULL;
}

bool scene_set_member(Scene *scene, Entity *group, const Entity *member, bool is_member,
                      Error *error) {
    TextList *members = &((Group *)group->values)->members, old = *members;
    *members = (TextList){arena_alloc(&scene->arena, ((size_t)old.count + 1) * sizeof *old.items)};
    for (int i = 0; i < old.count; i++)
        if (strcmp(old.items[i], member->name) != 0)
            members->items[members->count++] = old.items[i];
    if (is_member)
        members->items[members->count++] = member->name;
    if (scene_check_groups(scene, error))
        return true;
    *members = old;
    return false;
}

typedef struct {
    const Scene *scene;
    bool *wanted;
    ARRAY(Entity *) pending;
} Gathering;

static const char *gather(const Property *property, const char *name, void *context) {
    (void)property;
    Gathering *gathering = context;
    Entity *entity = scene_find(gathering->scene, name);
    if (entity && !entity->type->single && !gathering->wanted[entity->index]) {
        gathering->wanted[entity->index] = true;
        *ARRAY_PUSH(gathering->pending) = entity;
    }
    return name;
}

bool scene_save_group(const Scene *scene, const Entity *group, const char *path, Error *error) {
    Gathering gathering = {scene, memory_alloc((size_t)scene_count(scene), sizeof(bool))};
    for (const Entity *next = group; next;
         next = gathering.pending.count ? gathering.pending.items[--gathering.pending.count] : NULL)
        references_map(next->type, next->values, gather, &gathering, NULL);
    Scene *part = scene_create(scene_types(scene));
    for (int i = 0; i < scene_count(scene); i++) {
        const Entity *entity = scene_entity(scene, i);
        const Entity *source = entity->source ? scene_find(part, entity->source->name) : NULL;
        Entity *copy =
            gathering.wanted[i] ? scene_add(part, entity->type, entity->name, source, error) : NULL;
        if (copy)
            memcpy(copy->values, entity->values, entity->type->size);
        if (copy && copy->type == &group_type)
            ((Group *)copy->values)->file = "";
    }
    bool ok = scene_save(part, path, error);
    scene_free(part);
    free(gathering.wanted);
    free(gathering.pending.items);
    return ok;
}

void scene_edit_rows(Scene *scene, const Property *property, Rows *rows, int index, int change) {
    size_t columns = (size_t)maxi(property->columns, 1), row_size = columns * sizeof(float);
    Rows edited = {arena_alloc(&scene->arena, (size_t)(rows->count + change) * row_size),
                   rows->count + change};
    for (int from = 0; from < rows->count; from++)
        if (from != index || change >= 0)
            memcpy(edited.numbers + columns * (size_t)(from < index ? from : from + change),
                   rows->numbers + columns * (size_t)from, row_size);
    *rows = edited;
}
