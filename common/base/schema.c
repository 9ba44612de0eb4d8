#include "common/base/schema.h"

#include <assert.h>
#include <float.h>
#include <math.h>
#include <msgpack.h>
#include <string.h>

#include "common/base/text.h"

static int append_packed(void *buffer, const char *data, size_t size) {
    buffer_append(buffer, data, size);
    return 0;
}

/* Integers of any size go through their low bytes, which come first on every supported machine. */
static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "a little-endian machine is assumed");

static void pack_struct(msgpack_packer *packer, const Schema *schema, const char *value);

static void pack_item(msgpack_packer *packer, const Field *field, const char *item) {
    uint64_t bits = 0;
    int spare_bits = 64 - 8 * (int)field->size;
    switch (field->kind) {
    case FIELD_BOOL:
        (*(const bool *)item ? msgpack_pack_true : msgpack_pack_false)(packer);
        break;
    case FIELD_INT:
        memcpy(&bits, item, field->size);
        msgpack_pack_int64(packer, (int64_t)(bits << spare_bits) >> spare_bits);
        break;
    case FIELD_UINT:
        memcpy(&bits, item, field->size);
        msgpack_pack_uint64(packer, bits);
        break;
    case FIELD_FLOAT:
        if (field->size == sizeof(float))
            msgpack_pack_float(packer, *(const float *)item);
        else
            msgpack_pack_double(packer, *(const double *)item);
        break;
    case FIELD_TEXT:
        msgpack_pack_str_with_body(packer, item, strnlen(item, field->size - 1));
        break;
    case FIELD_BINARY:
        msgpack_pack_bin_with_body(packer, item, field->size);
        break;
    case FIELD_BYTES:
        msgpack_pack_bin_with_body(packer, ((const Bytes *)item)->data,
                                   ((const Bytes *)item)->size);
        break;
    case FIELD_STRUCT:
        pack_struct(packer, field->schema, item);
        break;
    }
}

static bool is_left_out(const Field *field, const char *value) {
    if (!field->optional)
        return false;
    if (field->counted)
        return *(const int *)(value + field->count_offset) == 0;
    size_t size = field->size * (size_t)(field->capacity ? field->capacity : 1);
    for (size_t i = 0; i < size; i++)
        if (value[field->offset + i])
            return false;
    return true;
}

static void pack_struct(msgpack_packer *packer, const Schema *schema, const char *value) {
    const Field *end = schema->fields + schema->field_count;
    size_t present = 0;
    for (const Field *field = schema->fields; field < end; field++)
        present += !is_left_out(field, value);
    msgpack_pack_map(packer, present);
    for (const Field *field = schema->fields; field < end; field++) {
        if (is_left_out(field, value))
            continue;
        msgpack_pack_str_with_body(packer, field->key, strlen(field->key));
        int count = 1;
        if (field->capacity) {
            count = field->counted ? *(const int *)(value + field->count_offset) : field->capacity;
            assert(count >= 0 && count <= field->capacity);
            msgpack_pack_array(packer, (size_t)count);
        }
        for (int i = 0; i < count; i++)
            pack_item(packer, field, value + field->offset + (size_t)i * field->size);
    }
}

void schema_pack(const Schema *schema, const void *value, Buffer *out) {
    msgpack_packer packer;
    msgpack_packer_init(&packer, out, append_packed);
    pack_struct(&packer, schema, value);
}

static uint64_t read_big_endian(Reader *reader, int size) {
    return __builtin_bswap64(reader_uint(reader, size)) >> (64 - 8 * size);
}

/* Moves past one value's own bytes, and returns how many values it claims to contain. */
static uint64_t skip_value(Reader *reader) {
    int tag = (int)reader_uint(reader, 1);
    uint64_t payload = 0;
    if (tag >= 0x80 && tag <= 0x9f) /* fixmap, fixarray */
        return (uint64_t)(tag & 15) << (tag < 0x90);
    if (tag >= 0xdc && tag <= 0xdf) /* array, map */
        return read_big_endian(reader, 2 << (tag & 1)) << (tag >= 0xde);
    if (tag >= 0xa0 && tag <= 0xbf) /* fixstr */
        payload = tag & 31;
    else if (tag >= 0xc4 && tag <= 0xc9) /* bin, ext */
        payload = read_big_endian(reader, 1 << (tag - 0xc4) % 3) + (tag >= 0xc7);
    else if (tag >= 0xca && tag <= 0xd3) /* float, uint, int */
        payload = 1U << (tag & 3);
    else if (tag >= 0xd4 && tag <= 0xd8) /* fixext */
        payload = 1 + (1U << (tag - 0xd4));
    else if (tag >= 0xd9 && tag <= 0xdb) /* str */
        payload = read_big_endian(reader, 1 << (tag - 0xd9));
    reader_take(reader, payload);
    return 0;
}

/* msgpack_unpack allocates for whatever count a header claims, so check first that the values are
 * really there, and not absurdly many. */
static bool counts_are_honest(Bytes input) {
    enum { MAX_VALUES = 1 << 20 };
    Reader reader = {input};
    uint64_t values = 1;
    for (uint64_t seen = 0; seen < values && values <= MAX_VALUES && !reader.failed; seen++)
        values += skip_value(&reader);
    return !reader.failed && values <= MAX_VALUES;
}

static bool is_in_range(const Field *field, double number) {
    return (field->min == 0 && field->max == 0) || (number >= field->min && number <= field->max);
}

static bool unpack_integer(const Field *field, const msgpack_object *object, char *item) {
    bool negative = object->type == MSGPACK_OBJECT_NEGATIVE_INTEGER;
    if (negative ? field->kind == FIELD_UINT : object->type != MSGPACK_OBJECT_POSITIVE_INTEGER)
        return false;
    uint64_t largest = UINT64_MAX >> (64 - 8 * field->size + (field->kind == FIELD_INT));
    memcpy(item, &object->via.u64, field->size);
    return (negative ? ~object->via.u64 : object->via.u64) <= largest &&
           is_in_range(field, negative ? (double)object->via.i64 : (double)object->via.u64);
}

static bool unpack_float(const Field *field, const msgpack_object *object, char *item) {
    if (object->type != MSGPACK_OBJECT_FLOAT32 && object->type != MSGPACK_OBJECT_FLOAT64)
        return false;
    double number = object->via.f64;
    if (!(fabs(number) <= FLT_MAX))
        return false;
    if (field->size == sizeof(float))
        *(float *)item = (float)number;
    else
        *(double *)item = number;
    return is_in_range(field, number);
}

static bool unpack_plain(const Field *field, const msgpack_object *object, char *item) {
    switch (field->kind) {
    case FIELD_BOOL:
        *(bool *)item = object->type == MSGPACK_OBJECT_BOOLEAN && object->via.boolean;
        return object->type == MSGPACK_OBJECT_BOOLEAN;
    case FIELD_INT:
    case FIELD_UINT:
        return unpack_integer(field, object, item);
    case FIELD_FLOAT:
        return unpack_float(field, object, item);
    case FIELD_TEXT:
        if (object->type != MSGPACK_OBJECT_STR || object->via.str.size >= field->size)
            return false;
        memset(item, 0, field->size);
        if (object->via.str.size)
            memcpy(item, object->via.str.ptr, object->via.str.size);
        text_clean(item, field->size, item, field->max > 0 ? (size_t)field->max : field->size);
        return true;
    case FIELD_BINARY:
        if (object->type != MSGPACK_OBJECT_BIN || object->via.bin.size != field->size)
            return false;
        memcpy(item, object->via.bin.ptr, field->size);
        return true;
    default:
        if (object->type != MSGPACK_OBJECT_BIN)
            return false;
        *(Bytes *)item = (Bytes){(const uint8_t *)object->via.bin.ptr, object->via.bin.size};
        return true;
    }
}

static bool unpack_struct(const Schema *schema, const msgpack_object *map, char *value,
                          Error *error);

static bool unpack_field(const Field *field, const msgpack_object *object, char *value,
                         Error *error) {
    uint32_t count = 1;
    if (field->capacity) {
        if (object->type != MSGPACK_OBJECT_ARRAY)
            return error_set(error, "not an array");
        count = object->via.array.size;
        if (field->counted ? count > (uint32_t)field->capacity : count != (uint32_t)field->capacity)
            return error_set(error, "%u items where there is room for %d", count, field->capacity);
        if (field->counted)
            *(int *)(value + field->count_offset) = (int)count;
        object = object->via.array.ptr;
    }
    for (uint32_t i = 0; i < count; i++) {
        char *item = value + field->offset + i * field->size;
        if (field->kind == FIELD_STRUCT) {
            if (!unpack_struct(field->schema, &object[i], item, error))
                return false;
        } else if (!unpack_plain(field, &object[i], item)) {
            return error_set(error, "wrong type or out of range");
        }
    }
    return true;
}

static const msgpack_object *find_key(const msgpack_object_map *map, const char *key) {
    size_t length = strlen(key);
    for (uint32_t i = 0; i < map->size; i++) {
        const msgpack_object *name = &map->ptr[i].key;
        if (name->type == MSGPACK_OBJECT_STR && name->via.str.size == length &&
            memcmp(name->via.str.ptr, key, length) == 0)
            return &map->ptr[i].val;
    }
    return NULL;
}

static bool unpack_struct(const Schema *schema, const msgpack_object *map, char *value,
                          Error *error) {
    if (map->type != MSGPACK_OBJECT_MAP)
        return error_set(error, "not a MessagePack map");
    for (int i = 0; i < schema->field_count; i++) {
        const Field *field = &schema->fields[i];
        const msgpack_object *object = find_key(&map->via.map, field->key);
        if (!object && !field->optional)
            return error_set(error, "%s is missing", field->key);
        if (object && !unpack_field(field, object, value, error))
            return error_prefix(error, "%s", field->key);
    }
    return true;
}

bool schema_unpack(const Schema *schema, Bytes *input, void *value, Error *error) {
    memset(value, 0, schema->size);
    msgpack_unpacked unpacked;
    msgpack_unpacked_init(&unpacked);
    size_t used = 0;
    bool ok = counts_are_honest(*input) &&
              msgpack_unpack_next(&unpacked, (const char *)input->data, input->size, &used) ==
                  MSGPACK_UNPACK_SUCCESS;
    ok = ok ? unpack_struct(schema, &unpacked.data, value, error)
            : error_set(error, "damaged or incomplete MessagePack");
    msgpack_unpacked_destroy(&unpacked);
    if (ok)
        *input = (Bytes){input->data + used, input->size - used};
    return ok;
}
