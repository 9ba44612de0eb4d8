#include "common/replay/residuals.h"

#include <assert.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

#include "common/base/memory.h"
#include "common/base/scalar.h"

/* A token is a varint: a zigzag value above RUN_BITS bits that count the zeros before it. With a
 * value of zero, those bits k stand for SHORT_RUN << k zeros alone. */
enum {
    RUN_BITS = 3,
    SHORT_RUN = 1 << RUN_BITS,
    LONGEST_TOKEN_BYTES = 5,
    RAW_WINDOW_BITS = -15,
};

/* zlib's state is set up at first use and then reused, since setting it up costs more than a slice.
 */
struct ResidualStreams {
    z_stream deflater, inflater;
    Buffer tokens;
};

Residuals *residuals_create(int capacity) {
    Residuals *residuals = memory_alloc(1, sizeof *residuals);
    residuals->values = memory_alloc((size_t)capacity, sizeof(int32_t));
    residuals->capacity = capacity;
    residuals->streams = memory_alloc(1, sizeof(struct ResidualStreams));
    return residuals;
}

void residuals_free(Residuals *residuals) {
    deflateEnd(&residuals->streams->deflater);
    inflateEnd(&residuals->streams->inflater);
    buffer_free(&residuals->streams->tokens);
    free(residuals->streams);
    free(residuals->values);
    free(residuals);
}

static void write_tokens(const int32_t *values, int count, Buffer *tokens) {
    int zeros = 0;
    for (int i = 0; i < count; i++) {
        if (values[i] == 0) {
            zeros++;
            continue;
        }
        while (zeros >= SHORT_RUN) {
            int doublings = mini(31 - __builtin_clz((unsigned)zeros) - RUN_BITS, SHORT_RUN - 1);
            buffer_put_varint(tokens, (uint64_t)doublings);
            zeros -= SHORT_RUN << doublings;
        }
        buffer_put_varint(tokens, (uint64_t)zigzag_encode(values[i]) << RUN_BITS | (uint64_t)zeros);
        zeros = 0;
    }
}

void residuals_deflate(Residuals *residuals, Buffer *out) {
    enum { SMALL_WINDOW_BITS = -10, MEMORY_LEVEL = 6 };
    Buffer *tokens = &residuals->streams->tokens;
    z_stream *stream = &residuals->streams->deflater;
    tokens->size = 0;
    write_tokens(residuals->values, residuals->next, tokens);
    residuals->next = 0;

    int status = stream->state ? deflateReset(stream)
                               : deflateInit2(stream, Z_BEST_SPEED, Z_DEFLATED, SMALL_WINDOW_BITS,
                                              MEMORY_LEVEL, Z_HUFFMAN_ONLY);
    assert(status == Z_OK);
    stream->next_in = tokens->data;
    stream->avail_in = (uInt)tokens->size;
    stream->avail_out = (uInt)deflateBound(stream, tokens->size);
    stream->next_out = buffer_extend(out, stream->avail_out);
    status = deflate(stream, Z_FINISH);
    assert(status == Z_STREAM_END);
    out->size -= stream->avail_out;
}

static bool read_tokens(Bytes tokens, int32_t *values, int capacity) {
    memset(values, 0, (size_t)capacity * sizeof *values);
    Reader reader = {tokens};
    for (int next = 0; reader.rest.size;) {
        uint64_t token = reader_varint(&reader), value = token >> RUN_BITS;
        int run = (int)(token % SHORT_RUN);
        next += value ? run : SHORT_RUN << run;
        if (reader.failed || value > UINT32_MAX || next >= capacity)
            return false;
        if (value)
            values[next++] = zigzag_decode((uint32_t)value);
    }
    return true;
}

bool residuals_inflate(Residuals *residuals, Bytes deflated) {
    Buffer *tokens = &residuals->streams->tokens;
    z_stream *stream = &residuals->streams->inflater;
    int status = stream->state ? inflateReset(stream) : inflateInit2(stream, RAW_WINDOW_BITS);
    assert(status == Z_OK);
    tokens->size = 0;
    stream->next_in = deflated.data;
    stream->avail_in = (uInt)deflated.size;
    stream->avail_out = (uInt)residuals->capacity * LONGEST_TOKEN_BYTES;
    stream->next_out = buffer_extend(tokens, stream->avail_out);
    residuals->next = 0;
    return inflate(stream, Z_FINISH) == Z_STREAM_END &&
           read_tokens((Bytes){tokens->data, stream->total_out}, residuals->values,
                       residuals->capacity);
}
