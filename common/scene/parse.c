/* The grammar of the .scene format. */
#include <assert.h>
#include <string.h>

#include "common/base/limits.h"
#include "common/base/path.h"
#include "common/base/text.h"
#include "common/scene/comments.h"
#include "common/scene/group.h"
#include "common/scene/loading.h"

enum {
    MAX_PROPERTIES = 128, /* in one table */
    MAX_REFERENCES = 8 * LIMIT_SCENE_ENTITIES,
};

/* What the outermost braces of an entity said, besides values. */
typedef struct {
    const char *name;
    TextPlace name_place;
    bool mentioned[MAX_PROPERTIES];
} Block;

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

static bool parse_path(Source *source, const Property *property, char *values, bool append) {
    Load *load = source->load;
    const char *name = source->lexer.text;
    if (load->packed && !path_is_confined(name))
        return error_set(load->error, "\"%s\" leads outside the content folders", name);
    return property_parse(property, values, load->packed ? name : source_find_file(source, name),
                          append, &load->scene->arena, load->error);
}

static bool parse_reference(Source *source, const Property *property, char *values, bool append) {
    Load *load = source->load;
    if (load->references.count == MAX_REFERENCES)
        return error_set(load->error, "the scene has more than the limit of %d references",
                         MAX_REFERENCES);
    Path whole =
        path_format("%s%.*s", source->prefix, ENTITY_NAME_MAX_BYTES + 1, source->lexer.text);
    if (!property_parse(property, values, whole.text, append, &load->scene->arena, load->error))
        return false;
    int count = property_item_count(property, values);
    if (count > 0)
        *ARRAY_PUSH(load->references) =
            (Reference){(char *)property_text(property, values, count - 1), strlen(source->prefix),
                        property->type, source->path, source->lexer.place};
    return true;
}

static bool parse_value(Source *source, const Property *property, char *values, bool append) {
    const char *text = source->lexer.text;
    if (property->kind == PROPERTY_PATH && text[0])
        return parse_path(source, property, values, append);
    if (property->kind == PROPERTY_REFERENCE && text[0])
        return parse_reference(source, property, values, append);
    return property_parse(property, values, text, append, &source->load->scene->arena,
                          source->load->error);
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
    assert(type->property_count <= MAX_PROPERTIES);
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
    block->name = source_keep(source, source->lexer.text);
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
        /* A single entity is named after its type, which may have a Name of its own. */
        bool is_name = outermost && !type->single && strcasecmp(lexer->text, "Name") == 0;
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

static bool group_mentions(const Block *block, const Entity *entity, const char *name) {
    Error unused;
    return entity->type == &group_type &&
           block->mentioned[property_find(&group_type, name, &unused) - group_type.properties];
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
    Group *group = entity->values;
    if (!group_mentions(&block, entity, "File") || !group->file[0])
        return true;
    if (!group_mentions(&block, entity, "Member"))
        group->members = (TextList){0};
    return source_load_group(source, entity);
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
    if (!block.name && !group_mentions(&block, entity, "File"))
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

bool parse_source(Source *source, Bytes text) {
    Scene *scene = source->load->scene;
    int first = scene_count(scene);
    source->lexer = lexer_create(text);
    bool ok = advance(source);
    if (source->keeps_comments)
        keep_opening_comments(source);
    while (ok && source->lexer.kind != TOKEN_END)
        ok = parse_statement(source);
    if (source->keeps_comments)
        scene->closing_comments = source_keep(source, buffer_text(&source->comments));
    buffer_free(&source->comments);
    name_map_free(&source->files);
    lexer_free(&source->lexer);
    /* Numbered names come last, so that they never take one which the file goes on to use. */
    for (int i = first; ok && i < scene_count(scene); i++) {
        Entity *entity = scene_entity(scene, i);
        ok = entity->name || scene_name(scene, entity, source->prefix, NULL, source->load->error) ||
             entity_blame(entity, source->load->error);
    }
    return ok;
}
