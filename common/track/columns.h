/* Arrays of structs as compressible bytes: one member at a time, rounded to whole steps, and
 * written as the differences between neighbours. */
#pragma once

#include "common/base/bytes.h"

typedef enum { COLUMN_FLOAT, COLUMN_INT, COLUMN_BOOL } ColumnKind; /* an enum is an int */

typedef struct {
    size_t offset;
    ColumnKind kind;
    int steps; /* to a unit; a power of two, so that rounding twice changes nothing */
    /* Values are clamped to these when written, and refused beyond them when read. */
    float low, high;
    int order; /* how many times differences are taken */
} Column;

typedef struct {
    const Column *columns;
    int column_count;
    size_t item_size;
} Table;

/* With a `row_length` that is not 0, differences are also taken from row to row. */
void table_write(const Table *table, const void *items, int count, int row_length, Buffer *out);

/* Returns the items, with one spare at the end; if the input is bad, `reader` has failed. */
void *table_read(const Table *table, int count, int row_length, Reader *reader);
