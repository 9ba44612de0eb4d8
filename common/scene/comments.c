#include "common/scene/comments.h"

#include <string.h>

typedef struct Comment {
    const struct Comment *earlier;
    int number; /* in the order read */
    Anchor anchor;
    const char *text;
} Comment;

void comments_add(Entity *entity, Anchor anchor, const char *text, Arena *arena) {
    if (!text[0])
        return;
    Comment *comment = arena_alloc(arena, sizeof *comment);
    *comment = (Comment){entity->comments, entity->comments ? entity->comments->number + 1 : 0,
                         anchor, arena_text(arena, text, strlen(text))};
    entity->comments = comment;
}

static int compare_anchors(Anchor a, Anchor b) {
    return a.spot != b.spot           ? a.spot - b.spot
           : a.trailing != b.trailing ? a.trailing - b.trailing
                                      : a.item - b.item;
}

static int compare_comments(const void *a, const void *b) {
    const Comment *left = *(const Comment *const *)a, *right = *(const Comment *const *)b;
    int order = compare_anchors(left->anchor, right->anchor);
    return order ? order : left->number - right->number;
}

CommentIndex comments_index(const Entity *entity) {
    CommentIndex index = {0};
    for (const Comment *comment = entity->comments; comment; comment = comment->earlier)
        *ARRAY_PUSH(index) = comment;
    if (index.count)
        qsort(index.items, (size_t)index.count, sizeof(const Comment *), compare_comments);
    return index;
}

bool comments_write(const CommentIndex *index, Anchor anchor, int last_item, int indent,
                    bool in_line, Buffer *out) {
    int first = 0;
    for (int end = index->count; first < end;) {
        int middle = (first + end) / 2;
        if (compare_anchors(index->items[middle]->anchor, anchor) < 0)
            first = middle + 1;
        else
            end = middle;
    }
    size_t start = out->size;
    anchor.item = last_item;
    for (int i = first; i < index->count && compare_anchors(index->items[i]->anchor, anchor) <= 0;
         i++) {
        for (const char *line = index->items[i]->text; *line; line += strcspn(line, "\n") + 1) {
            int length = (int)strcspn(line, "\n");
            if (in_line && out->size == start)
                buffer_printf(out, "  %.*s", length, line);
            else
                buffer_printf(out, "\n%*s%.*s", length ? indent : 0, "", length, line);
        }
    }
    return out->size > start;
}
