#include "common/base/name_map.h"

#include <search.h>
#include <string.h>

#include "common/base/memory.h"

/* Its own name follows it in memory. */
typedef struct {
    const char *name;
    void *value;
} Entry;

static int compare_entries(const void *a, const void *b) {
    return strcmp(((const Entry *)a)->name, ((const Entry *)b)->name);
}

void **name_map_find(const NameMap *map, const char *name) {
    Entry **entry = tfind(&(Entry){name}, &map->tree, compare_entries);
    return entry ? &(*entry)->value : NULL;
}

void *name_map_add(NameMap *map, const char *name, const void *value) {
    size_t size = strlen(name) + 1;
    Entry *entry = memory_alloc(1, sizeof *entry + size);
    *entry = (Entry){memcpy(entry + 1, name, size), (void *)value};
    if (!tsearch(entry, &map->tree, compare_entries))
        abort(); /* out of memory */
    return entry->value;
}

void name_map_free(NameMap *map) {
    tdestroy(map->tree, free);
    map->tree = NULL;
}
