/* A CSV file as spreadsheets save it: commas, semicolons or tabs between cells, decimal points or
 * commas. */
#pragma once

#include "common/base/bytes.h"
#include "common/base/memory.h"

enum { SHEET_MAX_BYTES = 32 << 20 };

typedef struct {
    int line;              /* in the file, from 1 */
    int first_cell, cells; /* without the empty ones at its end */
} SheetRow;

typedef struct {
    ARRAY(SheetRow) rows; /* without the empty ones */
    ARRAY(int) cells;     /* where each starts in `text` */
    Buffer text;
    char decimal_mark;
} Sheet;

/* Refuses more than `max_rows`. The sheet must be all zero, and be freed either way. */
bool sheet_parse(Sheet *sheet, Bytes file, int max_rows, Error *error);
void sheet_free(Sheet *sheet);

/* Empty past the end of the row. */
const char *sheet_cell(const Sheet *sheet, int row, int column);

/* Reads a cell as a number, whose thousands may be grouped. */
bool sheet_is_number(const Sheet *sheet, int row, int column, double *value);

/* The same, with an error that gives the line and column. */
bool sheet_number(const Sheet *sheet, int row, int column, double *value, Error *error);
