/* The entropy coder of snapshots: an adaptive binary range coder, in integers only. One set of
 * calls both writes and reads, so that a format is described once. */
#pragma once

#include "common/base/bytes.h"

typedef struct {
    uint32_t low, high; /* the interval that the bits so far leave open */
    Buffer *out;        /* NULL when reading */
    size_t start;       /* of this coder's bytes in `out` */
    Reader in;
    uint32_t window; /* the four bytes being read */
} RangeCoder;

/* The chance that a bit is 1, which follows the bits seen. */
typedef struct {
    uint16_t chance; /* in 65,536ths */
    uint16_t weight; /* how many bits it is worth */
} BitModel;

enum { NUMBER_MODEL_LENGTHS = 12 };

/* Signed numbers, by the bit length of their magnitude. Item i is the chance that a length known
 * to be at least i is greater; the last serves all further lengths. */
typedef struct {
    BitModel longer[NUMBER_MODEL_LENGTHS];
} NumberModel;

/* A model that expects `nonzero_percent` (1 to 99) of its numbers not to be zero, and those to have
 * about `length` bits. */
NumberModel number_model(int nonzero_percent, int length);

/* Appends to `out`, until range_coder_finish. */
RangeCoder range_coder_writer(Buffer *out);
void range_coder_finish(RangeCoder *coder);

/* Reads any bytes at all, as if endless zeros followed them. */
RangeCoder range_coder_reader(Bytes in);

/* Writes `value` and returns it; or ignores it, and returns the number read. */
int32_t range_coder_number(RangeCoder *coder, NumberModel *model, int32_t value);
