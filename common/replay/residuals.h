/* A slice's residuals as bytes. Most are zero and the rest small, so a token tells of a run of
 * zeros and the value that ends it, and deflate's Huffman codes then fit the tokens. */
#pragma once

#include "common/base/bytes.h"

typedef struct {
    int32_t *values;
    int capacity;
    int next; /* to put or to get */
    struct ResidualStreams *streams;
} Residuals;

/* Room for the `capacity` residuals of one slice. */
Residuals *residuals_create(int capacity);
void residuals_free(Residuals *residuals);

static inline void residuals_put(Residuals *residuals, int32_t value) {
    residuals->values[residuals->next++] = value;
}

/* Appends those put so far, and forgets them. */
void residuals_deflate(Residuals *residuals, Buffer *out);

/* Reads untrusted bytes, refusing any that tell of more residuals than there is room for. Those
 * after the last that they tell of are zero. */
bool residuals_inflate(Residuals *residuals, Bytes deflated);

static inline int32_t residuals_get(Residuals *residuals) {
    return residuals->values[residuals->next++];
}
