/* Tables for people, whose columns line up in a terminal whatever script the names are in. */
#pragma once

#include "common/base/error.h"
#include "common/base/memory.h"

enum { TABLE_MAX_COLUMNS = 12 };

typedef struct {
    const char *alignments; /* 'l' or 'r' for each column */
    ARRAY(const char *) cells;
    int widths[TABLE_MAX_COLUMNS];
    Arena arena;
} Table;

/* `headings` has one for each column, separated by "|". */
Table table_start(const char *alignments, const char *headings);

/* Fills the next cell, row after row. */
void table_cell(Table *table, const char *format, ...) PRINTF_LIKE(2);

/* A cell with a lap time, or a dash for 0. */
void table_time(Table *table, int time_ms);

/* Prints the table on standard output, and frees it. */
void table_finish(Table *table);
