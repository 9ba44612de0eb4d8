#include "client/content/census.h"

#include <string.h>

#include "common/base/limits.h"
#include "common/base/scalar.h"

static bool check_parts(int64_t parts, Error *error) {
    return parts <= LIMIT_MODEL_PARTS ||
           error_set(error,
                     "it has more than the limit of %d parts, counting a node or a mesh "
                     "wherever it appears",
                     LIMIT_MODEL_PARTS);
}

bool census_check_depth(int depth, Error *error) {
    return depth <= LIMIT_MODEL_DEPTH ||
           error_set(error, "its nodes are nested more than the limit of %d deep",
                     LIMIT_MODEL_DEPTH);
}

CensusNode *census_node(Census *census, const char *name) {
    void **known = name_map_find(&census->by_name, name);
    if (known)
        return *known;
    CensusNode *node = arena_alloc(&census->arena, sizeof *node);
    node->name = arena_text(&census->arena, name, strlen(name));
    *ARRAY_PUSH(census->nodes) = node;
    return name_map_add(&census->by_name, name, node);
}

bool census_link(Census *census, CensusNode *parent, CensusNode *child, Error *error) {
    *ARRAY_PUSH(parent->children) = child;
    child->is_child = true;
    return check_parts(++census->links, error);
}

/* The top is the file's root or its scene, which is no part. */
static bool walk(Census *census, CensusNode *node, int depth, Error *error) {
    if (node->is_open)
        return error_set(error, "its nodes form a cycle: node \"%s\" is inside itself", node->name);
    census->parts += depth > 0 ? maxi(node->meshes, 1) : 0;
    node->is_walked = node->is_open = true;
    bool ok = census_check_depth(depth, error) && check_parts(census->parts, error);
    for (int i = 0; ok && i < node->children.count; i++)
        ok = walk(census, node->children.items[i], depth + 1, error);
    node->is_open = false;
    return ok;
}

/* What no walk from a top has reached is in a cycle, or below one. */
static bool walk_all(Census *census, Error *error) {
    bool ok = true;
    for (int i = 0; ok && i < census->nodes.count; i++)
        ok = census->nodes.items[i]->is_child || walk(census, census->nodes.items[i], 0, error);
    for (int i = 0; ok && i < census->nodes.count; i++)
        ok = census->nodes.items[i]->is_walked || walk(census, census->nodes.items[i], 0, error);
    return ok;
}

bool census_file(CensusFormat *format, Buffer *file, Error *error) {
    Census census = {0};
    const char *text = buffer_text(file);
    bool ok = format(&census, (Bytes){(const uint8_t *)text, file->size}, error) &&
              walk_all(&census, error);
    for (int i = 0; i < census.nodes.count; i++)
        free(census.nodes.items[i]->children.items);
    free(census.nodes.items);
    name_map_free(&census.by_name);
    arena_free(&census.arena);
    return ok;
}
