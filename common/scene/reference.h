/* The reference page, from the property tables. */
#pragma once

#include "common/scene/property.h"

/* Appends a section for each type (a list that ends with NULL), in Markdown that also reads well
 * in a terminal. */
void reference_write(const EntityType *const *types, Buffer *out);

/* Appends what a property accepts: "3 numbers, 0 to 10 m". */
void reference_write_kind(const Property *property, Buffer *out);
