#include "client/editor/tree.h"

#include <string.h>

#include "common/base/text.h"

static void list_type(Tree *tree, const Scene *scene, const EntityType *type, bool folded) {
    bool all = strcasestr(type->name, tree->search);
    int heading = tree->lines.count, count = 0;
    *ARRAY_PUSH(tree->lines) = (TreeLine){type, .folded = folded};
    for (Entity *entity = NULL; (entity = scene_next(scene, type, entity));) {
        if (!all && !strcasestr(entity->name, tree->search))
            continue;
        count++;
        if (!folded)
            *ARRAY_PUSH(tree->lines) = (TreeLine){type, entity};
    }
    tree->lines.items[heading].count = count;
    tree->lines.count -= count == 0;
}

void tree_update(Tree *tree, const Scene *scene, int revision) {
    if (tree->revision == revision)
        return;
    tree->revision = revision;
    tree->lines.count = 0;
    const EntityType *const *types = scene_types(scene);
    for (int i = 0; types[i]; i++)
        list_type(tree, scene, types[i], !tree->search[0] && (tree->folded >> i & 1));
}

void tree_search(Tree *tree, const char *text) {
    text_clean(tree->search, sizeof tree->search, text, LIMIT_NAME_CHARS);
    tree->revision = 0;
}

int tree_type_index(const Scene *scene, const EntityType *type) {
    int index = 0;
    while (scene_types(scene)[index] != type)
        index++;
    return index;
}

void tree_fold(Tree *tree, const Scene *scene, const EntityType *type, bool folded) {
    int index = tree_type_index(scene, type);
    tree->folded = (tree->folded & ~(UINT64_C(1) << index)) | (uint64_t)folded << index;
    tree->revision = 0;
}

int tree_find(const Tree *tree, const Entity *entity) {
    for (int i = 0; entity && i < tree->lines.count; i++)
        if (tree->lines.items[i].entity == entity)
            return i;
    return -1;
}

void tree_free(Tree *tree) {
    free(tree->lines.items);
    *tree = (Tree){0};
}
