/* Reads the .scene format into a scene. */
#include <stdio.h>
#include <string.h>

#include "common/base/file.h"
#include "common/base/limits.h"
#include "common/base/text.h"
#include "common/scene/comments.h"
#include "common/scene/group.h"
#include "common/scene/lexer.h"
#include "common/scene/store.h"

enum {
    MAX_PROPERTIES = 128,                    /* in one table */
    MAX_TOTAL_BYTES = 4 * LIMIT_SCENE_BYTES, /* of a file and all that it loads */
};

/* A name that is looked up once everything is read, so that it may come before its entity. */
typedef struct {
    char *name; /* the property's own value, which starts out with its file's prefix */
    size_t prefix_length;
    const EntityType *type;
    const char *file;
    TextPlace place;
} Reference;

typedef struct {
    Scene *scene;
    bool packed;
    size_t total_bytes;
    ARRAY(Reference) references;
    Error *error;
} Load;

/* One file of a load. */
typedef struct Source {
    Load *load;
    const struct Source *parent;
    const Entity *group; /* that named this file, or NULL */
    int depth;
    const char *path;
    const char *prefix; /* of its entities' names: "" or "GROUP/" */
    Lexer lexer;
    bool keeps_comments; /* only a scene's own file is ever saved */
    Buffer comments;     /* that wait for something to stand above */
    Entity *entity;      /* being read */
} Source;

/* What the outermost braces of an entity said, besides values. */
typedef struct {
    const char *name;
    TextPlace name_place;
    bool mentioned[MAX_PROPERTIES];
} Block;

static bool load_file(const Source *parent, const Entity *group, const char *path);

static bool blame(const Source *source, TextPlace place) {
    return error_prefix(source->load->error, "%s:%d:%d", source->path, place.line, place.column);
}

/* Moves past a token. If it ends what `anchor` names, a comment on its line belongs to that. */
static bool advance_past(Source *source, const Anchor *anchor) {
    Lexer *lexer = &source->lexer;
    if (!lexer_next(lexer, source->load->error))
        return blame(source, lexer->place);
    if (!source->keeps_comments)
        return true;
    if (anchor)
        comments_add(source->entity, (Anchor){anchor->spot, anchor->item, true},
                     buffer_text(&lexer->trailing), &source->load->scene->arena);
    else
        buffer_append(&source->comments, lexer->trailing.data, lexer->trailing.size);
    buffer_append(&source->comments, lexer->above.data, lexer->above.size);
    return true;
}

static bool advance(Source *source) {
    return advance_past(source, NULL);
}

static void place_comments(Source *source, Anchor anchor) {
    comments_add(source->entity, anchor, buffer_text(&source->comments),
                 &source->load->scene->arena);
    source->comments.size = 0;
}

static bool refuse_token(const Source *source, const char *expected) {
    if (source->lexer.kind == TOKEN_END)
        error_format(source->load->error, "expected %s but the file ends", expected);
    else
        error_format(source->load->error, "expected %s but found \"%.64s\"", expected,
                     source->lexer.text);
    return blame(source, source->lexer.place);
}

static bool is_value(const Lexer *lexer) {
    return lexer->kind == TOKEN_WORD || lexer->kind == TOKEN_STRING;
}

static const char *keep(const Source *source, const char *text) {
    return arena_text(&source->load->scene->arena, text, strlen(text));
}

static bool parse_value(Source *source, const Property *property, char *values, bool append) {
    Load *load = source->load;
    const char *text = source->lexer.text;
    Path found;
    if (property->kind == PROPERTY_PATH && text[0]) {
        if (load->packed && !path_is_confined(text))
            return error_set(load->error, "\"%s\" leads outside the content folders", text);
        if (!load->packed && path_find(path_folder(source->path).text, text, &found)) {
            found = path_absolute(found.text);
            text = found.text;
        }
    }
    bool is_reference = property->kind == PROPERTY_REFERENCE && text[0];
    if (is_reference) {
        found = path_format("%s%.*s", source->prefix, ENTITY_NAME_MAX_BYTES + 1, text);
        text = found.text;
    }
    if (!property_parse(property, values, text, append, &load->scene->arena, load->error))
        return false;
    if (is_reference && property_item_count(property, values) > 0) {
        const TextList *list = (const TextList *)(values + property->offset);
        const char *name = property->list ? list->items[list->count - 1]
                                          : *(const char **)(values + property->offset);
        *ARRAY_PUSH(load->references) =
            (Reference){(char *)name, strlen(source->prefix), property->type, source->path,
                        source->lexer.place};
    }
    return true;
}

static bool parse_block(Source *source, const EntityType *type, char *values, Block *block,
                        Anchor anchor);

static bool parse_property(Source *source, const EntityType *type, char *values, Block *block) {
    const Lexer *lexer = &source->lexer;
    Error *error = source->load->error;
    const Property *property = property_find(type, lexer->text, error);
    if (property && property->read_only)
        error_format(error, "%s is read-only", property->name);
    if (!property || property->read_only)
        return blame(source, lexer->place);
    if (!advance(source))
        return false;
    Anchor anchor = {property_spot(property, (size_t)(values - (char *)source->entity->values))};
    if (property->kind == PROPERTY_NESTED)
        return parse_block(source, property->type, values + property->offset, &(Block){0}, anchor);
    if (!is_value(lexer))
        return refuse_token(source, "a value");
    bool *mentioned = &block->mentioned[property - type->properties];
    if (!parse_value(source, property, values, *mentioned)) {
        error_add_context(error, "%s", property->name);
        return blame(source, lexer->place);
    }
    *mentioned = true;
    anchor.item = maxi(property_item_count(property, values) - 1, 0);
    place_comments(source, anchor);
    return advance_past(source, &anchor);
}

static bool parse_name(Source *source, Block *block) {
    if (!advance(source))
        return false;
    if (!is_value(&source->lexer))
        return refuse_token(source, "a name");
    block->name = keep(source, source->lexer.text);
    block->name_place = source->lexer.place;
    place_comments(source, (Anchor){SPOT_NAME});
    return advance_past(source, &(Anchor){SPOT_NAME});
}

static bool parse_block(Source *source, const EntityType *type, char *values, Block *block,
                        Anchor anchor) {
    const Lexer *lexer = &source->lexer;
    TextPlace opening = lexer->place;
    bool outermost = anchor.spot == SPOT_ENTITY;
    place_comments(source, anchor);
    if (lexer->kind != TOKEN_OPEN)
        return refuse_token(source, "\"{\"");
    if (!advance(source))
        return false;
    while (lexer->kind == TOKEN_WORD) {
        /* A type that is never named may have a Name among its properties. */
        bool is_name = outermost && strcasecmp(lexer->text, "Name") == 0 &&
                       !(type->single && property_find(type, "Name", &(Error){0}));
        if (!(is_name ? parse_name(source, block) : parse_property(source, type, values, block)))
            return false;
    }
    if (lexer->kind == TOKEN_END) {
        error_format(source->load->error, "this \"{\" is never closed");
        return blame(source, opening);
    }
    if (outermost)
        place_comments(source, (Anchor){SPOT_BLOCK_END});
    return lexer->kind == TOKEN_CLOSE ? advance_past(source, &anchor)
                                      : refuse_token(source, "a property or \"}\"");
}

static bool parse_entity(Source *source, Entity *entity, Block *block) {
    source->entity = entity;
    return parse_block(source, entity->type, entity->values, block, (Anchor){SPOT_ENTITY});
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

static bool may_load(const Source *source, const char *name, Path *found) {
    Error *error = source->load->error;
    if (source->load->packed)
        return error_set(error, "a scene from elsewhere cannot load files");
    if (!path_find_content(name, NULL, found))
        return error_set(error, "cannot find the file \"%s\"", name);
    for (const Source *outer = source; outer; outer = outer->parent)
        if (strcmp(path_absolute(outer->path).text, path_absolute(found->text).text) == 0)
            return error_set(error, "%s would load itself", path_name(name));
    return source->depth < LIMIT_SCENE_DEPTH ||
           error_set(error, "files are nested more than the limit of %d levels deep",
                     LIMIT_SCENE_DEPTH);
}

static bool mentions(const Block *block, const Entity *entity, const char *name) {
    Error unused;
    return entity->type == &group_type &&
           block->mentioned[property_find(&group_type, name, &unused) - group_type.properties];
}

static bool load_group_file(Source *source, Entity *entity, const Block *block) {
    Load *load = source->load;
    Group *group = entity->values;
    Path found;
    if (!may_load(source, group->file, &found) ||
        (!entity->name && !scene_name(load->scene, entity, source->prefix, NULL, load->error)))
        return entity_blame(entity, load->error);
    if (!mentions(block, entity, "Member"))
        group->members = (TextList){0};
    if (!load_file(source, entity, found.text))
        return false;
    adopt_members(load, entity);
    return true;
}

static bool parse_new_entity(Source *source, const EntityType *type, const Entity *original,
                             TextPlace place) {
    Load *load = source->load;
    Entity *entity = scene_append(load->scene, type, original, load->error);
    if (!entity)
        return blame(source, place);
    entity->owner = source->group;
    entity->file = source->path;
    entity->line = place.line;
    entity->column = place.column;
    Block block = {0};
    if (!parse_entity(source, entity, &block))
        return false;
    if (block.name && !scene_name(load->scene, entity, source->prefix, block.name, load->error))
        return blame(source, block.name_place);
    bool has_file = mentions(&block, entity, "File") && ((const Group *)entity->values)->file[0];
    return !has_file || load_group_file(source, entity, &block);
}

static bool parse_change(Source *source, Entity *entity, TextPlace place) {
    Block block = {0};
    if (!parse_entity(source, entity, &block))
        return false;
    if (entity->type->single) {
        entity->file = source->path;
        entity->line = place.line;
        entity->column = place.column;
    }
    if (!block.name && !mentions(&block, entity, "File"))
        return true;
    error_format(source->load->error, "the %s of \"%s\" cannot be changed",
                 block.name ? "Name" : "File", entity->name);
    return blame(source, block.name ? block.name_place : place);
}

/* The entity of this file that the current token names. */
static Entity *parse_existing(Source *source, const EntityType *type) {
    if (!is_value(&source->lexer)) {
        refuse_token(source, "the name of the entity to clone");
        return NULL;
    }
    Path name = path_format("%s%s", source->prefix, source->lexer.text);
    Entity *entity = scene_require(source->load->scene, type, name.text, source->load->error);
    if (!entity)
        blame(source, source->lexer.place);
    return entity && advance(source) ? entity : NULL;
}

static const EntityType *find_type(const Scene *scene, const char *name, Error *error) {
    for (const EntityType *const *type = scene_types(scene); *type; type++)
        if (strcasecmp((*type)->name, name) == 0)
            return *type;
    Suggestion suggestion = {name};
    for (const EntityType *const *type = scene_types(scene); *type; type++)
        suggestion_consider(&suggestion, (*type)->name);
    error_format(error, "\"%.64s\" is not a type of entity here", name);
    suggestion_offer(&suggestion, error);
    return NULL;
}

static bool parse_version(Source *source) {
    double version = 0;
    if (!advance(source))
        return false;
    if (!text_read_number(source->lexer.text, &version))
        return refuse_token(source, "a version number");
    if (version <= SCENE_VERSION)
        return advance(source);
    error_format(source->load->error,
                 "this scene is of version %g, but this Chicane reads only up to %d", version,
                 SCENE_VERSION);
    return blame(source, source->lexer.place);
}

static bool parse_statement(Source *source) {
    const Lexer *lexer = &source->lexer;
    Scene *scene = source->load->scene;
    TextPlace place = lexer->place;
    if (lexer->kind != TOKEN_WORD)
        return refuse_token(source, "a type of entity");
    if (strcasecmp(lexer->text, "Version") == 0)
        return parse_version(source);
    const EntityType *type = find_type(scene, lexer->text, source->load->error);
    if (!type)
        return blame(source, place);
    if (!advance(source))
        return false;
    if (type->single)
        return parse_change(source, scene_find(scene, type->name), place);
    if (lexer->kind == TOKEN_COLON) {
        const Entity *original = advance(source) ? parse_existing(source, type) : NULL;
        return original && parse_new_entity(source, type, original, place);
    }
    if (lexer->kind != TOKEN_STRING)
        return parse_new_entity(source, type, NULL, place);
    Entity *entity = parse_existing(source, type);
    return entity && parse_change(source, entity, place);
}

/* Comments at the top are the whole file's if a blank line or the version follows them. */
static void keep_opening_comments(Source *source) {
    char *text = buffer_text(&source->comments), *gap = strstr(text, "\n\n");
    size_t size = strcasecmp(source->lexer.text, "Version") == 0 ? source->comments.size
                  : gap                                          ? (size_t)(gap - text) + 2
                                                                 : 0;
    source->load->scene->opening_comments = arena_text(&source->load->scene->arena, text, size);
    source->comments.size -= size;
    memmove(text, text + size, source->comments.size);
}

static bool parse_text(Source *source, Bytes text) {
    Scene *scene = source->load->scene;
    int first = scene_count(scene);
    source->lexer = lexer_create(text);
    bool ok = advance(source);
    if (source->keeps_comments)
        keep_opening_comments(source);
    while (ok && source->lexer.kind != TOKEN_END)
        ok = parse_statement(source);
    if (source->keeps_comments)
        scene->closing_comments = keep(source, buffer_text(&source->comments));
    buffer_free(&source->comments);
    lexer_free(&source->lexer);
    /* Numbered names come last, so that they never take one which the file goes on to use. */
    for (int i = first; ok && i < scene_count(scene); i++) {
        Entity *entity = scene_entity(scene, i);
        ok = entity->name || scene_name(scene, entity, source->prefix, NULL, source->load->error) ||
             entity_blame(entity, source->load->error);
    }
    return ok;
}

static bool load_file(const Source *parent, const Entity *group, const char *path) {
    Load *load = parent->load;
    Source source = {load, parent, group, parent->depth + 1};
    source.path = keep(&source, path);
    source.prefix = keep(&source, path_format("%s/", group->name).text);
    Buffer text = {0};
    bool ok = file_read(path, LIMIT_SCENE_BYTES, &text, load->error);
    load->total_bytes += text.size;
    if (ok && load->total_bytes > MAX_TOTAL_BYTES)
        ok = error_set(load->error, "%s: the scene's files come to more than %d MiB", path,
                       MAX_TOTAL_BYTES >> 20);
    /* Its numbered names must not depend on the scene around it, which may refer to them. */
    int outer_numbers[SCENE_MAX_TYPES];
    memcpy(outer_numbers, load->scene->last_numbers, sizeof outer_numbers);
    memset(load->scene->last_numbers, 0, sizeof outer_numbers);
    ok = ok && parse_text(&source, buffer_bytes(&text));
    memcpy(load->scene->last_numbers, outer_numbers, sizeof outer_numbers);
    buffer_free(&text);
    return ok;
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
    source.path = keep(&source, path);
    if (source.keeps_comments) {
        Path folder = path_folder(path_absolute(path).text);
        scene->folder = arena_text(&scene->arena, folder.text, strlen(folder.text));
    }
    return finish(&load, parse_text(&source, text));
}

bool scene_load(Scene *scene, const char *path, Error *error) {
    Buffer text = {0};
    bool ok = file_read(path, LIMIT_SCENE_BYTES, &text, error) &&
              scene_load_text(scene, buffer_bytes(&text), path, error);
    buffer_free(&text);
    return ok;
}

bool scene_load_packed(Scene *scene, Bytes text, const char *label, Error *error) {
    if (text.size > MAX_TOTAL_BYTES)
        return error_set(error, "%s: larger than the limit of %d MiB", label,
                         MAX_TOTAL_BYTES >> 20);
    Load load = {scene, .packed = true, .error = error};
    Source source = {&load, .prefix = ""};
    source.path = keep(&source, label);
    return finish(&load, parse_text(&source, text));
}
