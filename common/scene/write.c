/* Writes a scene in the .scene format. */
#include <string.h>

#include "common/base/file.h"
#include "common/scene/group.h"
#include "common/scene/store.h"

enum { LINE_WIDTH = 100, INDENT = 4 };

typedef struct {
    const Scene *scene;
    const char *folder; /* that paths are relative to; NULL when packing */
    Buffer *out;
    Buffer value;
} Writer;

static void write_quoted(Buffer *out, const char *text) {
    buffer_append(out, "\"", 1);
    for (; *text; text++) {
        buffer_append(out, "\\", *text == '"' || *text == '\\');
        buffer_append(out, text, 1);
    }
    buffer_append(out, "\"", 1);
}

/* A packed path says nothing of this machine's folders. */
static Path packed_path(const Scene *scene, const char *path) {
    const Path roots[] = {path_assets(), path_data(""),
                          path_format("%s", scene->folder ? scene->folder : path_data("").text)};
    for (int i = 0; path[0] == '/' && i < COUNT_OF(roots); i++) {
        Path relative = path_relative(roots[i].text, path);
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
        write_quoted(writer->out, packed_path(writer->scene, text).text);
    else if (property->kind == PROPERTY_PATH && text[0] == '/')
        write_quoted(writer->out, path_relative(writer->folder, text).text);
    else
        write_quoted(writer->out, text);
}

/* Closes the block whose "{" is the last byte before `body`, on one line if that fits. */
static void close_block(Buffer *out, size_t body, int indent) {
    size_t line_start = body;
    while (line_start > 0 && out->data[line_start - 1] != '\n')
        line_start--;
    char line[LINE_WIDTH];
    size_t length = 0,
           room = LINE_WIDTH - 2 - (size_t)mini((int)(body - line_start), LINE_WIDTH - 2);
    const char *text = buffer_text(out) + body;
    for (; *text && length + 3 < room; text++) {
        if (*text == '\n') {
            text += strspn(text + 1, " ");
            memset(line + length, ' ', 2);
            length += length ? 2 : 1;
        } else {
            line[length++] = *text;
        }
    }
    if (*text) {
        buffer_printf(out, "\n%*s}", indent, "");
    } else {
        out->size = body;
        buffer_printf(out, "%.*s }", (int)length, line);
    }
}

/* Writes the properties that differ from `base`, or all of them if that is NULL. */
static void write_properties(Writer *writer, const EntityType *type, const char *values,
                             const char *base, int indent) {
    for (int i = 0; i < type->property_count; i++) {
        const Property *property = &type->properties[i];
        if (property->read_only || (base && property_equal(property, values, base)))
            continue;
        int count = property_item_count(property, values);
        for (int item = 0; item < maxi(count, 1); item++) {
            buffer_printf(writer->out, "\n%*s%s ", indent, "", property->name);
            if (property->kind == PROPERTY_NESTED) {
                buffer_append(writer->out, "{", 1);
                size_t body = writer->out->size;
                write_properties(writer, property->type, values + property->offset,
                                 base ? base + property->offset : NULL, indent + INDENT);
                close_block(writer->out, body, indent);
            } else if (count == 0) {
                write_quoted(writer->out, "");
            } else {
                write_value(writer, property, values, item);
            }
        }
    }
}

static void write_definition(Writer *writer, const Entity *entity, const void *values,
                             const void *base) {
    Buffer *out = writer->out;
    buffer_printf(out, "%s ", entity->type->name);
    if (entity->source) {
        buffer_printf(out, ": ");
        write_quoted(out, entity->source->name);
        buffer_append(out, " ", 1);
    }
    buffer_append(out, "{", 1);
    size_t body = out->size;
    buffer_printf(out, "\n%*sName ", INDENT, "");
    write_quoted(out, entity->name);
    write_properties(writer, entity->type, values, base, INDENT);
    close_block(out, body, 0);
    buffer_append(out, "\n", 1);
}

/* Writes nothing if nothing changed. */
static void write_change(Writer *writer, const Entity *entity, const void *base) {
    Buffer *out = writer->out;
    size_t start = out->size;
    buffer_printf(out, "%s ", entity->type->name);
    if (!entity->type->single) {
        write_quoted(out, entity->name);
        buffer_append(out, " ", 1);
    }
    buffer_append(out, "{", 1);
    size_t body = out->size;
    write_properties(writer, entity->type, entity->values, base, INDENT);
    if (out->size == body) {
        out->size = start;
        return;
    }
    close_block(out, body, 0);
    buffer_append(out, "\n", 1);
}

/* A group that loads a file gets its members from there; any other list is a change after that. */
static void write_file_group(Writer *writer, const Entity *entity, Group base) {
    Group group = *(const Group *)entity->values;
    base.file = "";
    base.members = group.members;
    write_definition(writer, entity, &group, &base);
    group.members = group.file_members;
    write_change(writer, entity, &group);
}

static void write_entity(Writer *writer, const Entity *entity) {
    const void *base =
        entity->source ? entity->source->values : scene_defaults(writer->scene, entity->type);
    if (entity->owner)
        write_change(writer, entity, entity->loaded_values);
    else if (entity->type->single)
        write_change(writer, entity, base);
    else if (entity->type == &group_type && ((const Group *)entity->values)->loader == entity)
        write_file_group(writer, entity, *(const Group *)base);
    else
        write_definition(writer, entity, entity->values, base);
}

void scene_write(const Scene *scene, const char *folder, Buffer *out) {
    Writer writer = {scene, folder, out};
    buffer_printf(out, "Version %d\n", SCENE_VERSION);
    for (int i = 0; i < scene_count(scene); i++)
        write_entity(&writer, scene_entity(scene, i));
    buffer_free(&writer.value);
}

bool scene_save(const Scene *scene, const char *path, Error *error) {
    Buffer text = {0};
    scene_write(scene, path_folder(path).text, &text);
    bool ok = file_write(path, buffer_bytes(&text), error);
    buffer_free(&text);
    return ok;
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
    write_definition(writer, entity, &group, NULL);
    free(members);
}

void scene_pack(const Scene *scene, const EntityType *omit, Buffer *out) {
    Writer writer = {scene, NULL, out};
    buffer_printf(out, "Version %d\n", SCENE_VERSION);
    for (int i = 0; i < scene_count(scene); i++) {
        const Entity *entity = scene_entity(scene, i);
        if (entity->type == omit)
            continue;
        if (entity->type->single)
            write_change(&writer, entity, NULL);
        else if (entity->type == &group_type)
            pack_group(&writer, entity, omit);
        else
            write_definition(&writer, entity, entity->values,
                             entity->source ? entity->source->values : NULL);
    }
    buffer_free(&writer.value);
}
