#include "common/scene/references.h"

#include <string.h>

void references_map_list(const Property *property, TextList *list, ReferenceMap *map, void *context,
                         Arena *arena) {
    const TextList old = *list;
    list->count = 0;
    for (int i = 0; i < old.count; i++) {
        const char *name = map(property, old.items[i], context);
        size_t size = (size_t)old.count * sizeof *old.items;
        if (name != old.items[i] && list->items == old.items)
            list->items = memcpy(arena_alloc(arena, size), old.items, size);
        if (name[0] && list->items != old.items)
            list->items[list->count] = name;
        list->count += name[0] != 0;
    }
}

void references_map(const EntityType *type, void *values, ReferenceMap *map, void *context,
                    Arena *arena) {
    for (int i = 0; i < type->property_count; i++) {
        const Property *property = &type->properties[i];
        void *value = (char *)values + property->offset;
        if (property->kind == PROPERTY_NESTED)
            references_map(property->type, value, map, context, arena);
        else if (property->kind == PROPERTY_REFERENCE && property->list)
            references_map_list(property, value, map, context, arena);
        else if (property->kind == PROPERTY_REFERENCE && **(const char **)value)
            *(const char **)value = map(property, *(const char **)value, context);
    }
}
