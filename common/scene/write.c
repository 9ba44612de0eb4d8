/* Writes a scene in the .scene format. */
#include <limits.h>
#include <string.h>

#include "common/base/file.h"
#include "common/scene/comments.h"
#include "common/scene/group.h"
#include "common/scene/lexer.h"
#include "common/scene/store.h"

enum { LINE_WIDTH = 100, INDENT = 4 };

typedef struct {
    const Scene *scene;
    const char *folder; /* that paths are relative to; NULL when packing */
    Buffer *out;
    Buffer value;
    CommentIndex comments; /* of the entity being written */
    size_t comment_end;    /* where in `out` the last one ended */
    Path roots[3];         /* when packing, the content folders */
} Writer;

void scene_write_quoted(Buffer *out, const char *text) {
    buffer_append(out, "\"", 1);
    for (; *text; text++) {
        buffer_append(out, "\\", *text == '"' || *text == '\\');
        buffer_append(out, text, 1);
    }
    buffer_append(out, "\"", 1);
}

/* A packed path says nothing of this machine's folders. */
static Path packed_path(const Writer *writer, const char *path) {
    for (int i = 0; path[0] == '/' && i < COUNT_OF(writer->roots); i++) {
        Path relative = path_relative(writer->roots[i].text, path);
        if (path_is_confined(relative.text))
            return relative;
    }
    while (!path_is_confined(path))
        path += strcspn(path, "/\\") + (strpbrk(path, "/\\") != NULL);
    return path_format("%s", path);
}

static void write_value(Writer *writer, const Property *property, const void *values, int item) {
    writer->value.size = 0;
    property_format(property, values, item, &writer->value);
    const char *text = buffer_text(&writer->value);
    bool is_bare = property->kind == PROPERTY_BOOL || property->kind == PROPERTY_INT ||
                   (property->kind == PROPERTY_FLOAT && property->columns <= 1) ||
                   (property->kind == PROPERTY_ENUM && text[0] && !strpbrk(text, " #:{}"));
    if (is_bare)
        buffer_printf(writer->out, "%s", text);
    else if (property->kind == PROPERTY_PATH && !writer->folder)
        scene_write_quoted(writer->out, packed_path(writer, text).text);
    else if (property->kind == PROPERTY_PATH && text[0] == '/')
        scene_write_quoted(writer->out, path_relative(writer->folder, text).text);
    else
        scene_write_quoted(writer->out, text);
}

/* The comments on lines above an item, or after it. `last` takes in those of any later items. */
static void write_comments(Writer *writer, Anchor anchor, bool last, int indent, bool in_line) {
    if (comments_write(&writer->comments, anchor, last ? INT_MAX / 2 : anchor.item, indent, in_line,
                       writer->out))
        writer->comment_end = writer->out->size;
}

/* Those of something that is not written stand on lines of their own. */
static void write_stray_comments(Writer *writer, int spot, int indent) {
    write_comments(writer, (Anchor){spot}, true, indent, false);
    write_comments(writer, (Anchor){spot, .trailing = true}, true, indent, false);
}

/* Closes the block whose "{" is the last byte before `body`, on one line if that fits. */
static void close_block(Writer *writer, size_t body, int indent) {
    Buffer *out = writer->out;
    const uint8_t *newline = memrchr(out->data, '\n', body);
    size_t column = body - (size_t)(newline - out->data);
    char line[LINE_WIDTH];
    size_t length = 0;
    const char *text = buffer_text(out) + body;
    for (; *text && column + length + 4 < LINE_WIDTH; text++) {
        if (*text == '\n') {
            text += strspn(text + 1, " ");
            memset(line + length, ' ', 2);
            length += length ? 2 : 1;
        } else {
            line[length++] = *text;
        }
    }
    if (*text || writer->comment_end > body) {
        buffer_printf(out, "\n%*s}", indent, "");
    } else {
        out->size = body;
        buffer_printf(out, "%.*s }", (int)length, line);
    }
}

/* Some or all of an entity's values, and those that they are written against. */
typedef struct {
    const EntityType *type;
    const char *values;
    const char *base; /* NULL to write everything */
    size_t offset;    /* of this part within the entity */
} Part;

static Part nested_part(Part part, const Property *property) {
    size_t at = property->offset;
    return (Part){property->type, part.values + at, part.base ? part.base + at : NULL,
                  part.offset + at};
}

static void write_properties(Writer *writer, Part part, int indent);

static void write_property(Writer *writer, Part part, const Property *property, int indent) {
    int count = property_item_count(property, part.values),
        spot = property_spot(property, part.offset);
    for (int item = 0; item < maxi(count, 1); item++) {
        write_comments(writer, (Anchor){spot, item}, item + 1 >= count, indent, false);
        buffer_printf(writer->out, "\n%*s%s ", indent, "", property->name);
        if (property->kind == PROPERTY_NESTED) {
            buffer_append(writer->out, "{", 1);
            size_t body = writer->out->size;
            write_properties(writer, nested_part(part, property), indent + INDENT);
            close_block(writer, body, indent);
        } else if (count == 0) {
            scene_write_quoted(writer->out, "");
        } else {
            write_value(writer, property, part.values, item);
        }
        write_comments(writer, (Anchor){spot, item, true}, item + 1 >= count, indent, true);
    }
}

static void write_properties(Writer *writer, Part part, int indent) {
    for (int i = 0; i < part.type->property_count; i++) {
        const Property *property = &part.type->properties[i];
        if (property->read_only)
            continue;
        if (!part.base || !property_equal(property, part.values, part.base)) {
            write_property(writer, part, property, indent);
        } else if (writer->comments.count) {
            write_stray_comments(writer, property_spot(property, part.offset), indent);
            if (property->kind == PROPERTY_NESTED)
                write_properties(writer, nested_part(part, property), indent);
        }
    }
}

/* A definition, as a clone of the entity's source if it has one; or else a change, which is left
 * out if it would be empty. */
static void write_block(Writer *writer, const Entity *entity, const void *values, const void *base,
                        bool defines) {
    Buffer *out = writer->out;
    write_comments(writer, (Anchor){SPOT_ENTITY}, true, 0, false);
    size_t start = out->size;
    buffer_printf(out, "\n%s ", entity->type->name);
    const Entity *named = defines ? entity->source : entity->type->single ? NULL : entity;
    if (named) {
        buffer_printf(out, "%s", defines ? ": " : "");
        scene_write_quoted(out, named->name);
        buffer_append(out, " ", 1);
    }
    buffer_append(out, "{", 1);
    size_t body = out->size;
    if (defines) {
        write_comments(writer, (Anchor){SPOT_NAME}, true, INDENT, false);
        buffer_printf(out, "\n%*sName ", INDENT, "");
        scene_write_quoted(out, entity->name);
        write_comments(writer, (Anchor){SPOT_NAME, .trailing = true}, true, INDENT, true);
    }
    write_properties(writer, (Part){entity->type, values, base}, INDENT);
    write_stray_comments(writer, SPOT_BLOCK_END, INDENT);
    bool is_empty = out->size == body;
    if (is_empty)
        out->size = start;
    else
        close_block(writer, body, 0);
    write_comments(writer, (Anchor){SPOT_ENTITY, .trailing = true}, true, 0, !is_empty);
}

/* A group that loads a file gets its members from there; any other list is a change after that. */
static void write_file_group(Writer *writer, const Entity *entity, Group base) {
    Group group = *(const Group *)entity->values;
    base.file = "";
    base.members = group.members;
    write_block(writer, entity, &group, &base, true);
    writer->comments.count = 0;
    group.members = group.file_members;
    write_block(writer, entity, entity->values, &group, false);
}

static void write_entity(Writer *writer, const Entity *entity) {
    const void *base = scene_base_values(writer->scene, entity);
    bool defines = !entity->owner && !entity->type->single;
    writer->comments = comments_index(entity);
    if (defines && entity->type == &group_type && ((const Group *)entity->values)->loader == entity)
        write_file_group(writer, entity, *(const Group *)base);
    else
        write_block(writer, entity, entity->values, base, defines);
    free(writer->comments.items);
}

void scene_write(const Scene *scene, const char *folder, Buffer *out) {
    Writer writer = {scene, folder, out};
    buffer_printf(out, "%sVersion %d", scene->opening_comments ? scene->opening_comments : "",
                  SCENE_VERSION);
    for (int i = 0; i < scene_count(scene) && out->size <= SCENE_MAX_TOTAL_BYTES; i++)
        write_entity(&writer, scene_entity(scene, i));
    buffer_printf(out, "\n%s", scene->closing_comments ? scene->closing_comments : "");
    buffer_free(&writer.value);
}

/* Saving must never replace a good file with one that cannot be loaded. */
static bool check_loadable(Bytes text, Error *error) {
    if (text.size > LIMIT_SCENE_BYTES)
        return error_set(error, "it would be larger than the limit of %d MiB",
                         LIMIT_SCENE_BYTES >> 20);
    Lexer lexer = lexer_create(text);
    bool ok;
    do
        ok = lexer_next(&lexer, error);
    while (ok && lexer.kind != TOKEN_END);
    if (!ok)
        error_format(error, "the name of the file that starts \"%s\" is not plain UTF-8; rename it",
                     lexer.text);
    lexer_free(&lexer);
    return ok;
}

bool scene_save(const Scene *scene, const char *path, Error *error) {
    Buffer text = {0};
    scene_write(scene, path_folder(path).text, &text);
    bool ok = (check_loadable(buffer_bytes(&text), error) || error_prefix(error, "%s", path)) &&
              file_write(path, buffer_bytes(&text), error);
    buffer_free(&text);
    return ok;
}

Scene *scene_copy(const Scene *scene, const char *folder, Error *error) {
    Buffer text = {0};
    Scene *copy = scene_create(scene_types(scene));
    scene_write(scene, folder, &text);
    bool ok = scene_load_text(copy, buffer_bytes(&text), path_join(folder, "copy").text, error);
    buffer_free(&text);
    if (ok)
        return copy;
    scene_free(copy);
    return NULL;
}

static void pack_group(Writer *writer, const Entity *entity, const EntityType *omit) {
    Group group = *(const Group *)entity->values;
    const char **members = memory_alloc((size_t)group.members.count, sizeof *members);
    int count = 0;
    for (int i = 0; i < group.members.count; i++)
        if (!scene_values(writer->scene, omit, group.members.items[i]))
            members[count++] = group.members.items[i];
    group.members = (TextList){members, count};
    group.file = "";
    write_block(writer, entity, &group, NULL, true);
    free(members);
}

/* Entities of a type are mostly alike, so one with no source is written as a clone of `*like`, the
 * last such. Only the first then needs every property. */
static void pack_entity(Writer *writer, const Entity *entity, const Entity **like) {
    Entity clone = *entity;
    if (!entity->source) {
        clone.source = *like;
        *like = entity;
    }
    write_block(writer, &clone, entity->values, clone.source ? clone.source->values : NULL, true);
}

void scene_pack(const Scene *scene, const EntityType *omit, Buffer *out) {
    Path data = path_data("");
    Writer writer = {
        scene, NULL, out,
        .roots = {path_assets(), data, scene->folder ? path_format("%s", scene->folder) : data}};
    const Entity *likes[SCENE_MAX_TYPES] = {0};
    size_t start = out->size;
    buffer_printf(out, "Version %d", SCENE_VERSION);
    for (int i = 0; i < scene_count(scene) && out->size - start <= SCENE_MAX_TOTAL_BYTES; i++) {
        const Entity *entity = scene_entity(scene, i);
        if (entity->type == omit)
            continue;
        if (entity->type->single)
            write_block(&writer, entity, entity->values, NULL, false);
        else if (entity->type == &group_type)
            pack_group(&writer, entity, omit);
        else
            pack_entity(&writer, entity, &likes[scene_type_index(scene, entity->type)]);
    }
    buffer_append(out, "\n", 1);
    buffer_free(&writer.value);
}
