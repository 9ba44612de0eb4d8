/* ASE, 3DS and OBJ files refer to their nodes by name, so those of one name count as one node that
 * appears several times. What is broken in other ways is left for assimp to report. */
#include <stdio.h>
#include <string.h>

#include "client/content/census.h"
#include "common/base/limits.h"

enum { NAME_SIZE = 1024 }; /* assimp keeps no more */

static CensusNode *node_named(Census *census, const char *name, size_t length) {
    char text[NAME_SIZE];
    snprintf(text, sizeof text, "%.*s", (int)(length < NAME_SIZE ? length : NAME_SIZE), name);
    return census_node(census, text);
}

static bool starts_with(const char *text, const char *word) {
    return strncmp(text, word, strlen(word)) == 0;
}

static bool starts_with_any(const char *text, const char *const *words) {
    for (; *words; words++)
        if (starts_with(text, *words))
            return true;
    return false;
}

/* The text of an ASE keyword's value, between its quotation marks. */
static const char *ase_value(const char *keyword, size_t *length) {
    const char *quote = keyword + 1 + strcspn(keyword + 1, "\"*");
    *length = *quote == '"' ? strcspn(quote + 1, "\"") : 0;
    return quote + (*quote == '"');
}

/* Adds the object whose NODE_NAME and NODE_PARENT keywords are there; either may be NULL. */
static bool add_ase_object(Census *census, const char *name, const char *parent, Error *error) {
    size_t length;
    const char *text = ase_value(name ? name : "*", &length);
    CensusNode *node = length ? node_named(census, text, length) : census_node(census, "unnamed");
    text = ase_value(parent ? parent : "*", &length);
    CensusNode *above = node_named(census, text, length);
    /* An object may have its parent's name. assimp then gives it no children. */
    return census_link(census, above, above == node ? census_node(census, "\"leaf") : node, error);
}

bool census_ase(Census *census, Bytes file, Error *error) {
    enum { LEAST_ITEM_BYTES = 8 };
    static const char *const objects[] = {"*GEOMOBJECT", "*HELPEROBJECT", "*LIGHTOBJECT",
                                          "*CAMERAOBJECT", NULL};
    static const char *const counts[] = {"*MESH_NUM", "*MATERIAL_COUNT", "*NUMSUBMTLS", NULL};
    const char *at = (const char *)file.data, *object = NULL, *name = NULL, *parent = NULL;
    uint64_t items = 0;
    for (; (at = strchr(at, '*')); at++) {
        if (starts_with_any(at, objects)) {
            if (object && !add_ase_object(census, name, parent, error))
                return false;
            object = at;
            name = parent = NULL;
        } else if (starts_with_any(at, counts)) {
            items += (uint32_t)strtoul(at + 1 + strcspn(at + 1, " \t*"), NULL, 10);
        } else if (!name && starts_with(at, "*NODE_NAME")) {
            name = at;
        } else if (starts_with(at, "*NODE_PARENT")) {
            parent = at;
        }
    }
    if (items > file.size / LEAST_ITEM_BYTES)
        return error_set(error, "it claims more vertices, faces or materials than it holds");
    return !object || add_ase_object(census, name, parent, error);
}

enum {
    CHUNK_HEAD_BYTES = 6,
    CHUNK_FILE = 0x4d4d,
    CHUNK_OBJECTS = 0x3d3d,
    CHUNK_OBJECT = 0x4000,
    CHUNK_KEYFRAMER = 0xb000,
    CHUNK_FIRST_NODE = 0xb001,
    CHUNK_LAST_NODE = 0xb007,
    CHUNK_NODE_HEADING = 0xb010,
};

/* The numbers of a 3DS node's ancestors. Nodes come depth first, so these only rise. */
typedef struct {
    uint16_t parents[LIMIT_MODEL_DEPTH + 1];
    int depth;
} Lineage;

static bool descend(Lineage *lineage, Bytes heading, Error *error) {
    Reader reader = {heading};
    reader_take(&reader, strnlen((const char *)heading.data, heading.size) + 1);
    reader_take(&reader, 4);                                   /* flags */
    uint16_t parent = (uint16_t)(reader_uint(&reader, 2) + 1); /* none is -1 */
    while (lineage->depth > 0 && lineage->parents[lineage->depth - 1] >= parent)
        lineage->depth--;
    lineage->parents[lineage->depth++] = parent;
    return census_check_depth(lineage->depth, error);
}

/* Every node of a 3DS file draws all the objects that have its name. */
bool census_3ds(Census *census, Bytes file, Error *error) {
    CensusNode *objects = census_node(census, "\"objects"), *nodes = census_node(census, "\"nodes");
    Lineage lineage = {0};
    for (Reader reader = {file}; reader.rest.size >= CHUNK_HEAD_BYTES;) {
        uint64_t kind = reader_uint(&reader, 2), size = reader_uint(&reader, 4) - CHUNK_HEAD_BYTES;
        if (kind == CHUNK_FILE || kind == CHUNK_OBJECTS || kind == CHUNK_KEYFRAMER ||
            (kind >= CHUNK_FIRST_NODE && kind <= CHUNK_LAST_NODE))
            continue; /* into the chunks that it holds */
        Bytes body = {reader_take(&reader, size), size};
        if (!body.data)
            break;
        if (kind != CHUNK_OBJECT && kind != CHUNK_NODE_HEADING)
            continue;
        CensusNode *named = node_named(census, (const char *)body.data, size);
        named->meshes += kind == CHUNK_OBJECT;
        if (!census_link(census, kind == CHUNK_OBJECT ? objects : nodes, named, error) ||
            (kind == CHUNK_NODE_HEADING && !descend(&lineage, body, error)))
            return false;
    }
    if (nodes->children.count) /* without any, each object is drawn once */
        objects->children.count = 0;
    return true;
}

/* Nothing is shared, but assimp's time grows with the square of the objects. */
bool census_obj(Census *census, Bytes file, Error *error) {
    CensusNode *root = census_node(census, "");
    for (const char *line = (const char *)file.data; *line; line += strspn(line, "\r\n \t")) {
        size_t length = strcspn(line, "\r\n");
        CensusNode *node = *line == 'o' || *line == 'g' ? node_named(census, line, length) : NULL;
        if (node && !node->is_child && !census_link(census, root, node, error))
            return false;
        line += length;
    }
    return true;
}
