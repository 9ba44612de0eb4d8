/* Structs as MessagePack maps. A table describes each field once, with its range, and drives both
 * directions:
 *
 *     static const Field lap_fields[] = {
 *         {FIELD(Lap, car, FIELD_INT), .min = 0, .max = LIMIT_CARS - 1},
 *         {FIELD_ARRAY(Lap, sectors_ms, FIELD_INT)},
 *     };
 *     const Schema lap_schema = SCHEMA(Lap, lap_fields);
 *
 * Keys are the members' names. A reader skips keys that it does not know. */
#pragma once

#include "common/base/bytes.h"
#include "common/base/memory.h"

typedef enum {
    FIELD_BOOL,
    FIELD_INT,    /* a signed integer of any size, or an enum */
    FIELD_UINT,   /* an unsigned integer of any size */
    FIELD_FLOAT,  /* float or double; must be finite */
    FIELD_TEXT,   /* char[N]; passed through text_clean when read, to `max` characters if set */
    FIELD_BINARY, /* uint8_t[N], exactly */
    FIELD_BYTES,  /* Bytes; when read it points into the input */
    FIELD_STRUCT, /* described by `schema` */
} FieldKind;

typedef struct Schema Schema;

typedef struct {
    const char *key;
    FieldKind kind;
    size_t offset, size; /* `size` is that of one item */
    int capacity;        /* items in an array; 0 for a single value */
    bool counted;        /* the int at `count_offset` says how many are in use */
    size_t count_offset;
    double min, max; /* for numbers; both 0 allows whatever the member can hold */
    const Schema *schema;
    bool optional; /* left out when all zero, and zero when left out */
} Field;

struct Schema {
    size_t size;
    const Field *fields;
    int field_count;
};

// clang-format off
#define FIELD(Type, member, field_kind) \
    .key = #member, .kind = (field_kind), .offset = offsetof(Type, member), \
    .size = sizeof(((Type *)0)->member)
/* An array member, all of it. */
#define FIELD_ARRAY(Type, member, field_kind) \
    .key = #member, .kind = (field_kind), .offset = offsetof(Type, member), \
    .size = sizeof(((Type *)0)->member[0]), .capacity = COUNT_OF(((Type *)0)->member)
/* An array member of which the int member `count` says how much is in use. */
#define FIELD_LIST(Type, member, count, field_kind) \
    FIELD_ARRAY(Type, member, field_kind), .counted = true, .count_offset = offsetof(Type, count)
#define SCHEMA(Type, field_table) {sizeof(Type), field_table, COUNT_OF(field_table)}
// clang-format on

/* Appends `value` as one map. */
void schema_pack(const Schema *schema, const void *value, Buffer *out);

/* Reads one map from the front of `input`, which is untrusted, and moves past it. `value` is zeroed
 * first, and is meaningless after a failure. Allocates nothing that outlives the call. */
bool schema_unpack(const Schema *schema, Bytes *input, void *value, Error *error);
