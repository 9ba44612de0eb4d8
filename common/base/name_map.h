/* Pointers by name. A look-up is logarithmic whatever the names, so they may come from anywhere. */
#pragma once

/* All zero is empty. */
typedef struct {
    void *tree;
} NameMap;

/* Where the pointer of that name is kept, until the map is freed; NULL if there is none. */
void **name_map_find(const NameMap *map, const char *name);

/* Keeps a copy of `name`, which is not yet in the map. Returns `value`, which may be NULL. */
void *name_map_add(NameMap *map, const char *name, const void *value);

/* Frees the names, but not what they stand for. */
void name_map_free(NameMap *map);
