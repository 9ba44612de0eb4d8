/* Allocation. Sizes that come from outside are checked against a limit before they get here, so
 * running out of memory is not an error to handle: it aborts. Release with free(). */
#pragma once

#include <stddef.h>
#include <stdlib.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* `count` zeroed items. Never NULL, even for none. */
void *memory_alloc(size_t count, size_t size) __attribute__((returns_nonnull, malloc));

/* The slow part of memory_reserve. */
void *memory_grow(void *items, int *capacity, int needed, size_t size)
    __attribute__((returns_nonnull));

/* Makes room for `needed` items, doubling. New items are zeroed. Returns the array. */
static inline void *memory_reserve(void *items, int *capacity, int needed, size_t size) {
    return items && needed <= *capacity ? items : memory_grow(items, capacity, needed, size);
}

/* A growable array; all zero is empty. Release with free(array.items). */
#define ARRAY(Type)                                                                                \
    struct {                                                                                       \
        Type *items; /* NOLINT(bugprone-macro-parentheses) */                                      \
        int count, capacity;                                                                       \
    }

/* Appends items and gives a pointer to the first, valid until the next are appended. */
#define ARRAY_EXTEND(array, more)                                                                  \
    ((array).items = memory_reserve((array).items, &(array).capacity, (array).count + (more),      \
                                    sizeof(__typeof__(*(array).items))),                           \
     &(array).items[((array).count += (more)) - (more)])
#define ARRAY_PUSH(array) ARRAY_EXTEND(array, 1)

/* Many small allocations that are freed together. All zero is empty. */
typedef struct {
    struct ArenaBlock *blocks;
} Arena;

/* Zeroed and aligned for any type. */
void *arena_alloc(Arena *arena, size_t size) __attribute__((returns_nonnull));
/* A terminated copy of `length` bytes. */
char *arena_text(Arena *arena, const char *text, size_t length);
void arena_free(Arena *arena);
