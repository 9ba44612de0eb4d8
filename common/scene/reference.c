#include "common/scene/reference.h"

#include <stdio.h>

void reference_write_kind(const Property *property, Buffer *out) {
    static const char *const words[PROPERTY_NESTED + 1] = {
        [PROPERTY_BOOL] = "on|off",  [PROPERTY_INT] = "whole number", [PROPERTY_FLOAT] = "number",
        [PROPERTY_COLOR] = "colour", [PROPERTY_TEXT] = "text",        [PROPERTY_PATH] = "file",
        [PROPERTY_ROWS] = "number",  [PROPERTY_NESTED] = "nested"};
    if (property->kind == PROPERTY_ENUM)
        property_write_choices(property, out);
    else if (property->kind == PROPERTY_REFERENCE)
        buffer_printf(out, "name of %s%s", property->type ? "a " : "",
                      property->type ? property->type->name : "an entity");
    else if (property->min_columns)
        buffer_printf(out, "%d to %d numbers", property->min_columns, property->columns);
    else if (property->columns > 1)
        buffer_printf(out, "%d numbers", property->columns);
    else
        buffer_printf(out, "%s", words[property->kind]);
    bool has_range = property->min != 0 || property->max != 0;
    if (has_range && property->kind == PROPERTY_TEXT)
        buffer_printf(out, ", at most %g characters", property->max);
    else if (has_range)
        buffer_printf(out, ", %.10g to %.10g", property->min, property->max);
    if (property->unit)
        buffer_printf(out, "%s %s", has_range ? "" : ",", property->unit);
    if (property->list || property->kind == PROPERTY_ROWS)
        buffer_printf(out, ", repeatable");
    if (property->read_only)
        buffer_printf(out, ", read-only");
}

static void write_default(const Property *property, const void *defaults, Buffer *out) {
    Buffer text = {0};
    for (int item = 0; !property->read_only && item < property_item_count(property, defaults);
         item++) {
        buffer_append(&text, "; ", item ? 2 : 0);
        property_format(property, defaults, item, &text);
    }
    if (text.size)
        buffer_printf(out, "; default `%s`", buffer_text(&text));
    buffer_free(&text);
}

static void write_properties(const EntityType *type, const char *defaults, int indent,
                             Buffer *out) {
    for (int i = 0; i < type->property_count; i++) {
        const Property *property = &type->properties[i];
        buffer_printf(out, "%*s- `%s`", indent, "", property->name);
        if (property->kind == PROPERTY_NESTED) {
            buffer_printf(out, ": %s\n", property->help);
            write_properties(property->type, defaults + property->offset, indent + 2, out);
            continue;
        }
        buffer_printf(out, " (");
        reference_write_kind(property, out);
        write_default(property, defaults, out);
        buffer_printf(out, "): %s\n", property->help);
    }
}

void reference_write(const EntityType *const *types, Buffer *out) {
    Arena arena = {0};
    for (; *types; types++) {
        void *defaults = arena_alloc(&arena, (*types)->size);
        properties_init(*types, defaults, &arena);
        buffer_printf(out, "## %s\n\n%s.%s\n\n", (*types)->name, (*types)->help,
                      (*types)->single ? " There is always exactly one." : "");
        write_properties(*types, defaults, 0, out);
        buffer_printf(out, "\n");
    }
    arena_free(&arena);
}
