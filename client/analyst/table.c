#include "client/analyst/table.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "common/base/scalar.h"
#include "common/base/text.h"

enum { GUTTER = 2 };

Table table_start(const char *alignments, const char *headings) {
    Table table = {alignments};
    for (size_t column = 0; column < strlen(alignments); column++) {
        int length = (int)strcspn(headings, "|");
        table_cell(&table, "%.*s", length, headings);
        headings += length + (headings[length] != 0);
    }
    return table;
}

void table_cell(Table *table, const char *format, ...) {
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    int *width = &table->widths[(size_t)table->cells.count % strlen(table->alignments)];
    *width = maxi(*width, text_width(text));
    *ARRAY_PUSH(table->cells) = arena_text(&table->arena, text, strlen(text));
}

void table_time(Table *table, int time_ms) {
    table_cell(table, "%s", time_ms ? text_time(time_ms).text : "-");
}

void table_finish(Table *table) {
    int columns = (int)strlen(table->alignments);
    int spaces = 0; /* owed, and paid only before more text, so that no line ends in them */
    for (int i = 0; i < table->cells.count; i++) {
        const char *text = table->cells.items[i];
        int column = i % columns, padding = table->widths[column] - text_width(text);
        bool right = table->alignments[column] == 'r';
        spaces += right ? padding : 0;
        if (text[0]) {
            printf("%*s%s", spaces, "", text);
            spaces = 0;
        }
        spaces += GUTTER + (right ? 0 : padding);
        if (column == columns - 1) {
            putchar('\n');
            spaces = 0;
        }
    }
    free(table->cells.items);
    arena_free(&table->arena);
}
