/* The lines of the entity tree: a heading for each type, and under it the entities that match the
 * search. They are listed again only when something has changed. */
#pragma once

#include "common/base/limits.h"
#include "common/scene/scene.h"

typedef struct {
    const EntityType *type;
    Entity *entity; /* NULL for a heading */
    int count;      /* of the entities under a heading */
    bool folded;
} TreeLine;

/* All zero is an empty tree. */
typedef struct {
    ARRAY(TreeLine) lines;
    char search[NAME_BYTES];
    uint64_t folded; /* a bit for each of the scene's types */
    int revision;    /* of the scene as it was listed; 0 to list it again */
} Tree;

void tree_update(Tree *tree, const Scene *scene, int revision);
/* Keeps the entities whose name or type holds the text, in any letter case. */
void tree_search(Tree *tree, const char *text);
/* The place of a type's heading among those of all the scene's types. */
int tree_type_index(const Scene *scene, const EntityType *type);
/* A search shows what it finds even under a folded heading. */
void tree_fold(Tree *tree, const Scene *scene, const EntityType *type, bool folded);
/* The entity's line, or -1. */
int tree_find(const Tree *tree, const Entity *entity);
void tree_free(Tree *tree);
