/* Walking the references in an entity's values, nested ones included. For this folder alone. */
#pragma once

#include "common/scene/property.h"

/* Gives the name that should stand in place of `name`: that very pointer for no change, or "" to
 * drop it. */
typedef const char *ReferenceMap(const Property *property, const char *name, void *context);

/* Calls `map` for each reference that is not empty. Lists that change are copied into `arena`
 * first, since they may be shared. */
void references_map(const EntityType *type, void *values, ReferenceMap *map, void *context,
                    Arena *arena);

/* The same for one list. */
void references_map_list(const Property *property, TextList *list, ReferenceMap *map, void *context,
                         Arena *arena);
