/* Property tables. Everything configurable is a struct with a table that gives each member's name,
 * kind, default, range, unit and help. The tables alone drive scene files, command lines, --set and
 * the reference page.
 *
 *     static const Property engine_properties[] = {
 *         {"Limit", PROPERTY_FLOAT, offsetof(Engine, limit_rpm), "6000", "The highest revs",
 *          .unit = "rpm", .min = 1000, .max = 20000},
 *     };
 *     const EntityType engine_type = {"Engine", "What drives a car",
 *                                     ENTITY_TABLE(Engine, engine_properties)};
 */
#pragma once

#include "common/base/bytes.h"
#include "common/base/memory.h"
#include "common/base/vector.h"

typedef enum {
    PROPERTY_BOOL,      /* bool; written on or off */
    PROPERTY_INT,       /* int */
    PROPERTY_FLOAT,     /* float, or `columns` of them (Vec2, Vec3); one number stands for all */
    PROPERTY_COLOR,     /* Vec3 of sRGB from 0 to 1; written "1 0.5 0" or "#ff8000" */
    PROPERTY_ENUM,      /* int or enum: an index into `choices` */
    PROPERTY_TEXT,      /* const char *, never NULL */
    PROPERTY_PATH,      /* const char *: a file, to be given to path_find_content */
    PROPERTY_REFERENCE, /* const char *: the name of an entity of type `type`, or "" */
    PROPERTY_ROWS,      /* Rows; each mention of the property adds a row of `columns` numbers */
    PROPERTY_NESTED,    /* a struct described by `type` */
} PropertyKind;

/* The value of a text, path or reference property marked `list`. Each mention adds an item. */
typedef struct {
    const char **items;
    int count;
} TextList;

typedef struct {
    float *numbers; /* row after row */
    int count;      /* rows */
} Rows;

typedef struct EntityType EntityType;

typedef struct {
    const char *name; /* PascalCase; as an option, TimeLimit is --time-limit */
    PropertyKind kind;
    size_t offset;
    /* As written in a file; NULL is zero or empty. Rows and list items are separated by ";". For a
     * nested property, defaults that differ from its type's: "Radius=0.3; Grip=1.1". */
    const char *fallback;
    const char *help; /* one line */
    const char *unit;
    double min, max;            /* for numbers; both 0 means within a million either way. For
                                   text, `max` is the most characters, if it is not 0. */
    int columns;                /* numbers in a vector or a row */
    int min_columns;            /* if not 0, a row may stop here, and the rest are zero */
    const char *const *choices; /* ends with NULL */
    const EntityType *type;     /* nested, or referred to (NULL refers to any) */
    bool list;
    bool read_only;          /* shown, but neither loaded nor saved */
    const char *placeholder; /* how --help names the value: "SECONDS" */
    char letter;             /* its short option */
    const char *category;    /* in the editor, a heading for this property and those after it */
} Property;

struct EntityType {
    const char *name;
    const char *help;
    size_t size;
    const Property *properties;
    int property_count;
    bool single; /* one always exists, named after the type */
    /* Optional: refuses values that are each in range but make no sense together. */
    bool (*check)(const void *values, Error *error);
};

#define ENTITY_TABLE(Type, table) sizeof(Type), table, COUNT_OF(table)

/* Fills `values` with the type's defaults. Here and below, texts and rows live in `arena`. */
void properties_init(const EntityType *type, void *values, Arena *arena);

/* Finds a property by name in any letter case. The error suggests the nearest. */
const Property *property_find(const EntityType *type, const char *name, Error *error);

/* Sets the property in `values` from text, or changes nothing and says why not. A list or rows
 * gain an item if `append`, which must follow a call without it on the same `values`; otherwise
 * they are replaced by that item, or by nothing if `text` is empty. */
bool property_parse(const Property *property, void *values, const char *text, bool append,
                    Arena *arena, Error *error);

/* The same for a dotted name that may lead through nested properties: "Engine.Limit". Rows and
 * list items are separated by ";". */
bool properties_set(const EntityType *type, void *values, const char *name, const char *text,
                    Arena *arena, Error *error);

/* The nearest number within the property's range. */
double property_clamp(const Property *property, double number);

/* How many items a list or rows have; 1 for any other property. */
int property_item_count(const Property *property, const void *values);

/* One item of a text, a path or a reference. */
const char *property_text(const Property *property, const void *values, int item);

/* Appends one item as property_parse reads it. Not for nested properties. */
void property_format(const Property *property, const void *values, int item, Buffer *out);

/* Whether the property has one value in the structs `a` and `b`. */
bool property_equal(const Property *property, const void *a, const void *b);

/* The choices of an enum, as "dry|wet". */
void property_write_choices(const Property *property, Buffer *out);

/* Copies one property's value. Texts and rows are then shared. */
void property_copy(const Property *property, void *to, const void *from);
