/* A file's comments and blank lines, each tied to what it stands by, so that saving puts them
 * back. For this folder alone. */
#pragma once

#include "common/scene/scene.h"

/* Besides these, a spot is twice the offset of a property within the entity's values, plus one
 * unless the property is nested. */
enum { SPOT_ENTITY = -3, SPOT_NAME = -2, SPOT_BLOCK_END = -1 };

typedef struct {
    int spot;
    int item;      /* of a list or rows */
    bool trailing; /* at the end of that line, rather than on lines above it */
} Anchor;

/* `offset` is that of the struct which holds the property. */
static inline int property_spot(const Property *property, size_t offset) {
    return 2 * (int)(offset + property->offset) + (property->kind != PROPERTY_NESTED);
}

/* `text` is whole lines, each ending in a newline. */
void comments_add(Entity *entity, Anchor anchor, const char *text, Arena *arena);

/* One entity's comments, sorted for look-up. Release with free(index.items). */
typedef ARRAY(const struct Comment *) CommentIndex;

CommentIndex comments_index(const Entity *entity);

/* Appends the lines of those at a spot, from item `anchor.item` to `last_item`, each after a
 * newline and `indent` spaces. If `in_line` is set, the first goes on the current line instead.
 * Returns whether there were any. */
bool comments_write(const CommentIndex *index, Anchor anchor, int last_item, int indent,
                    bool in_line, Buffer *out);
