/* Byte buffers: growing ones to write, and bounded ones to read. Numbers are little-endian. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "common/base/error.h"

/* Bytes that belong to someone else. */
typedef struct {
    const uint8_t *data;
    size_t size;
} Bytes;

/* Owned bytes; all zero is empty. Set `size` to 0 to reuse the memory. */
typedef struct {
    uint8_t *data;
    size_t size, capacity;
} Buffer;

/* Adds `size` bytes for the caller to fill. There is always room for one more after them. */
uint8_t *buffer_extend(Buffer *buffer, size_t size) __attribute__((returns_nonnull));
void buffer_append(Buffer *buffer, const void *data, size_t size);
void buffer_printf(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2);
/* The low `size` bytes of `value`. */
void buffer_put_uint(Buffer *buffer, uint64_t value, int size);
void buffer_put_float(Buffer *buffer, float value);
/* Seven bits to a byte, low bits first. */
void buffer_put_varint(Buffer *buffer, uint64_t value);
/* The contents as a terminated string, valid until the next write. */
char *buffer_text(Buffer *buffer);
void buffer_free(Buffer *buffer);

static inline Bytes buffer_bytes(const Buffer *buffer) {
    return (Bytes){buffer->data, buffer->size};
}

/* Reading past the end gives zeros and sets `failed`, so that one check can follow many reads. */
typedef struct {
    Bytes rest;
    bool failed;
} Reader;

/* The next `size` bytes, or NULL. */
const uint8_t *reader_take(Reader *reader, size_t size);
uint64_t reader_uint(Reader *reader, int size);
/* Fails on a NaN or an infinity. */
float reader_float(Reader *reader);
uint64_t reader_varint(Reader *reader);

/* Maps 0, -1, 1, -2 ... to 0, 1, 2, 3 ..., so that small values of either sign stay small. */
static inline uint32_t zigzag_encode(int32_t value) {
    return ((uint32_t)value << 1) ^ (value < 0 ? UINT32_MAX : 0);
}

static inline int32_t zigzag_decode(uint32_t value) {
    return (int32_t)((value >> 1) ^ (0 - (value & 1)));
}

#define HASH_START UINT64_C(0xcbf29ce484222325)

/* FNV-1a, continued from `hash`: the same on every machine, and no defence against forgery. */
uint64_t hash_bytes(uint64_t hash, const void *data, size_t size);
