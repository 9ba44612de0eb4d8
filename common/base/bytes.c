#include "common/base/bytes.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

uint8_t *buffer_extend(Buffer *buffer, size_t size) {
    if (!buffer->data || buffer->capacity - buffer->size <= size) {
        size_t needed = buffer->size + size + 1;
        buffer->capacity = needed > 2 * buffer->capacity ? needed + 64 : 2 * buffer->capacity;
        buffer->data = realloc(buffer->data, buffer->capacity); // NOLINT: failure aborts
        if (!buffer->data)
            abort();
    }
    buffer->size += size;
    return buffer->data + buffer->size - size;
}

void buffer_append(Buffer *buffer, const void *data, size_t size) {
    if (size)
        memcpy(buffer_extend(buffer, size), data, size);
}

void buffer_printf(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    char *end = (char *)buffer_extend(buffer, 0);
    size_t room = buffer->capacity - buffer->size;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(end, room, format, arguments);
    va_end(arguments);
    end = (char *)buffer_extend(buffer, length);
    if (length >= room) {
        va_start(arguments, format);
        vsnprintf(end, length + 1, format, arguments);
        va_end(arguments);
    }
}

void buffer_put_uint(Buffer *buffer, uint64_t value, int size) {
    uint8_t *out = buffer_extend(buffer, (size_t)size);
    for (int i = 0; i < size; i++)
        out[i] = (uint8_t)(value >> (8 * i));
}

void buffer_put_float(Buffer *buffer, float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    buffer_put_uint(buffer, bits, 4);
}

void buffer_put_varint(Buffer *buffer, uint64_t value) {
    for (; value >= 0x80; value >>= 7)
        *buffer_extend(buffer, 1) = (uint8_t)(value | 0x80);
    *buffer_extend(buffer, 1) = (uint8_t)value;
}

char *buffer_text(Buffer *buffer) {
    *buffer_extend(buffer, 0) = 0;
    return (char *)buffer->data;
}

void buffer_free(Buffer *buffer) {
    free(buffer->data);
    *buffer = (Buffer){0};
}

const uint8_t *reader_take(Reader *reader, size_t size) {
    if (reader->failed || size > reader->rest.size) {
        reader->failed = true;
        return NULL;
    }
    const uint8_t *data = reader->rest.data;
    if (size)
        reader->rest = (Bytes){data + size, reader->rest.size - size};
    return data;
}

uint64_t reader_uint(Reader *reader, int size) {
    const uint8_t *data = reader_take(reader, (size_t)size);
    uint64_t value = 0;
    for (int i = 0; data && i < size; i++)
        value |= (uint64_t)data[i] << (8 * i);
    return value;
}

float reader_float(Reader *reader) {
    uint32_t bits = (uint32_t)reader_uint(reader, 4);
    float value;
    memcpy(&value, &bits, sizeof value);
    reader->failed |= !isfinite(value);
    return reader->failed ? 0 : value;
}

uint64_t reader_varint(Reader *reader) {
    uint64_t value = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        const uint8_t *byte = reader_take(reader, 1);
        if (!byte)
            return 0;
        value |= (uint64_t)(*byte & 0x7f) << shift;
        if (*byte < 0x80)
            return value;
    }
    reader->failed = true;
    return 0;
}

uint64_t hash_bytes(uint64_t hash, const void *data, size_t size) {
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const uint8_t *)data)[i]) * UINT64_C(0x100000001b3);
    return hash;
}
