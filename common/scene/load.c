/* Loads a scene: its file, the files that its groups name, and the references between them. */
#include <string.h>

#include "common/base/file.h"
#include "common/base/limits.h"
#include "common/scene/group.h"
#include "common/scene/loading.h"

const char *source_keep(const Source *source, const char *text) {
    return arena_text(&source->load->scene->arena, text, strlen(text));
}

/* Thousands of entities may name one file, and a search may have to list folders. */
const char *source_find_file(Source *source, const char *name) {
    void **known = name_map_find(&source->files, name);
    if (known)
        return *known ? *known : name;
    Path found;
    if (path_find(path_folder(source->path).text, name, &found))
        return name_map_add(&source->files, name,
                            source_keep(source, path_absolute(found.text).text));
    name_map_add(&source->files, name, NULL);
    return name;
}

/* Makes members of those entities from the group's file that no group there has claimed. */
static void adopt_members(Load *load, Entity *entity) {
    Scene *scene = load->scene;
    int first = entity->index + 1, count = scene_count(scene) - first;
    bool *claimed = memory_alloc((size_t)count, sizeof *claimed);
    for (const Entity *inner = entity; (inner = scene_next(scene, &group_type, inner));) {
        const TextList *members = &((const Group *)inner->values)->members;
        for (int i = 0; inner->owner == entity && i < mini(members->count, count); i++) {
            const Entity *member = scene_find(scene, members->items[i]);
            if (member && member->index >= first)
                claimed[member->index - first] = true;
        }
    }
    Group *group = entity->values;
    const char **names =
        arena_alloc(&scene->arena, (size_t)(group->members.count + count) * sizeof *names);
    int total = 0;
    for (; total < group->members.count; total++)
        names[total] = group->members.items[total];
    for (int i = 0; i < count; i++) {
        Entity *inner = scene_entity(scene, first + i);
        if (inner->owner == entity && !claimed[i])
            names[total++] = inner->name;
        if (!entity->owner)
            inner->loaded_values = memcpy(arena_alloc(&scene->arena, inner->type->size),
                                          inner->values, inner->type->size);
    }
    group->file_members = (TextList){names + group->members.count, total - group->members.count};
    group->members = (TextList){names, total};
    group->loader = entity;
    free(claimed);
}

/* Gives `source` the path and the identity of its group's file, if that may be loaded. */
static bool find_group_file(Source *source) {
    Error *error = source->load->error;
    const char *name = ((const Group *)source->group->values)->file;
    Path found;
    if (source->load->packed)
        return error_set(error, "a scene from elsewhere cannot load files");
    if (!path_find_content(name, NULL, &found) || stat(found.text, &source->status) != 0)
        return error_set(error, "cannot find the file \"%s\"", name);
    source->path = source_keep(source, found.text);
    for (const Source *outer = source->parent; outer; outer = outer->parent)
        if (outer->status.st_ino == source->status.st_ino &&
            outer->status.st_dev == source->status.st_dev)
            return error_set(error, "%s would load itself", path_name(name));
    return source->depth <= LIMIT_SCENE_DEPTH ||
           error_set(error, "files are nested more than the limit of %d levels deep",
                     LIMIT_SCENE_DEPTH);
}

static bool read_group_file(Source *source) {
    Load *load = source->load;
    Buffer text = {0};
    bool ok = file_read_text(source->path, LIMIT_SCENE_BYTES, &text, load->error);
    load->total_bytes += text.size;
    if (ok && load->total_bytes > SCENE_MAX_TOTAL_BYTES)
        ok = error_set(load->error, "%s: the scene's files come to more than the limit of %d MiB",
                       source->path, SCENE_MAX_TOTAL_BYTES >> 20);
    /* Its numbered names must not depend on the scene around it, which may refer to them. */
    int outer_numbers[SCENE_MAX_TYPES];
    memcpy(outer_numbers, load->scene->last_numbers, sizeof outer_numbers);
    memset(load->scene->last_numbers, 0, sizeof outer_numbers);
    ok = ok && parse_source(source, buffer_bytes(&text));
    memcpy(load->scene->last_numbers, outer_numbers, sizeof outer_numbers);
    buffer_free(&text);
    return ok;
}

bool source_load_group(const Source *source, Entity *group) {
    Load *load = source->load;
    Source inner = {load, source, group, source->depth + 1};
    if (!find_group_file(&inner) ||
        (!group->name && !scene_name(load->scene, group, source->prefix, NULL, load->error)))
        return entity_blame(group, load->error);
    inner.prefix = source_keep(source, path_format("%s/", group->name).text);
    if (!read_group_file(&inner))
        return false;
    adopt_members(load, group);
    return true;
}

/* Looks in the name's own file, then in each file that loaded it, dropping a prefix each time. */
static bool resolve(const Scene *scene, const Reference *reference, Error *error) {
    char *name = reference->name;
    size_t length = reference->prefix_length;
    while (length > 0 && !scene_find(scene, name)) {
        size_t outer = length - 1;
        while (outer > 0 && name[outer - 1] != '/')
            outer--;
        memmove(name + outer, name + length, strlen(name + length) + 1);
        length = outer;
    }
    return scene_require(scene, reference->type, name, error) ||
           error_prefix(error, "%s:%d:%d", reference->file, reference->place.line,
                        reference->place.column);
}

static bool finish(Load *load, bool ok) {
    for (int i = 0; ok && i < load->references.count; i++)
        ok = resolve(load->scene, &load->references.items[i], load->error);
    free(load->references.items);
    for (int i = 0; ok && i < scene_count(load->scene); i++) {
        const Entity *entity = scene_entity(load->scene, i);
        ok = !entity->type->check || entity->type->check(entity->values, load->error) ||
             entity_blame(entity, load->error);
    }
    return ok && scene_check_groups(load->scene, load->error);
}

bool scene_load_text(Scene *scene, Bytes text, const char *path, Error *error) {
    Load load = {scene, .total_bytes = text.size, .error = error};
    Source source = {&load, .prefix = "", .keeps_comments = !scene->folder && path[0]};
    source.path = source_keep(&source, path);
    if (stat(path, &source.status) != 0)
        source.status = (struct stat){0};
    if (source.keeps_comments)
        scene->folder = source_keep(&source, path_folder(path_absolute(path).text).text);
    return finish(&load, parse_source(&source, text));
}

bool scene_load(Scene *scene, const char *path, Error *error) {
    Buffer text = {0};
    bool ok = file_read_text(path, LIMIT_SCENE_BYTES, &text, error) &&
              scene_load_text(scene, buffer_bytes(&text), path, error);
    buffer_free(&text);
    return ok;
}

bool scene_load_packed(Scene *scene, Bytes text, const char *label, Error *error) {
    if (text.size > SCENE_MAX_TOTAL_BYTES)
        return error_set(error, "%s: larger than the limit of %d MiB", label,
                         SCENE_MAX_TOTAL_BYTES >> 20);
    Load load = {scene, .packed = true, .error = error};
    Source source = {&load, .prefix = ""};
    source.path = source_keep(&source, label);
    return finish(&load, parse_source(&source, text));
}
