/* The tracks or cars that are installed, or among the user's content. */
#pragma once

#include "common/base/memory.h"

/* All zero is empty. */
typedef struct {
    ARRAY(const char *) names;
    Arena arena;
} Catalogue;

/* `kind` is "tracks" or "cars". */
Catalogue catalogue_list(const char *kind);
void catalogue_free(Catalogue *catalogue);

/* The name `step` places on from this one, going round. Letter case does not matter. */
const char *catalogue_step(const Catalogue *catalogue, const char *name, int step);
