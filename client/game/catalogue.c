#include "client/game/catalogue.h"

#include <string.h>
#include <strings.h>

#include "common/base/path.h"

static void add_name(const char *name, void *context) {
    Catalogue *catalogue = context;
    *ARRAY_PUSH(catalogue->names) = arena_text(&catalogue->arena, name, strlen(name));
}

Catalogue catalogue_list(const char *kind) {
    Catalogue catalogue = {0};
    path_each_named(kind, add_name, &catalogue);
    return catalogue;
}

void catalogue_free(Catalogue *catalogue) {
    free(catalogue->names.items);
    arena_free(&catalogue->arena);
}

const char *catalogue_step(const Catalogue *catalogue, const char *name, int step) {
    int count = catalogue->names.count;
    for (int i = 0; i < count; i++)
        if (strcasecmp(catalogue->names.items[i], name) == 0)
            return catalogue->names.items[(i + step + count) % count];
    return count ? catalogue->names.items[0] : name;
}
