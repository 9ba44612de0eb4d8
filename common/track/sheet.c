#include "common/track/sheet.h"

#include <csv.h>
#include <string.h>

#include "common/base/text.h"

enum { MAX_CELLS = 4 << 20 };

typedef struct {
    Sheet *sheet;
    SheetRow row;
    int column;
} Parsing;

static void take_cell(void *text, size_t size, void *context) {
    Parsing *parsing = context;
    Sheet *sheet = parsing->sheet;
    if (sheet->cells.count > MAX_CELLS)
        return;
    if (parsing->column++ == 0)
        parsing->row.first_cell = sheet->cells.count;
    if (size)
        parsing->row.cells = parsing->column;
    *ARRAY_PUSH(sheet->cells) = (int)sheet->text.size;
    buffer_append(&sheet->text, text, size);
    buffer_put_uint(&sheet->text, 0, 1);
}

static void take_row(int terminator, void *context) {
    (void)terminator;
    Parsing *parsing = context;
    if (parsing->row.cells)
        *ARRAY_PUSH(parsing->sheet->rows) = parsing->row;
    parsing->row.cells = parsing->column = 0;
}

/* A comma may be a decimal mark, so another separator wins if it is at least half as common. */
static char find_separator(Bytes file) {
    size_t counts[256] = {0};
    for (size_t i = 0; i < file.size; i++)
        counts[file.data[i]]++;
    unsigned char other = counts[';'] > counts['\t'] ? ';' : '\t';
    return counts[other] && 3 * counts[other] >= counts[','] ? (char)other : ',';
}

/* Whichever mark comes last in more of the numbers. */
static char find_decimal_mark(const Sheet *sheet) {
    int commas = 0;
    for (int i = 0; i < sheet->cells.count; i++) {
        const char *cell = (const char *)sheet->text.data + sheet->cells.items[i];
        const char *point = strrchr(cell, '.'), *comma = strrchr(cell, ',');
        if (point || comma)
            commas += !point || (comma && comma > point) ? 1 : -1;
    }
    return commas > 0 ? ',' : '.';
}

static size_t line_length(Bytes rest) {
    size_t length = 0;
    while (length < rest.size && rest.data[length] != '\n' && rest.data[length] != '\r')
        length++;
    if (length + 1 < rest.size && rest.data[length] == '\r' && rest.data[length + 1] == '\n')
        length++;
    return length + (length < rest.size);
}

bool sheet_parse(Sheet *sheet, Bytes file, int max_rows, Error *error) {
    if (file.size && memchr(file.data, 0, file.size))
        return error_set(error, "not UTF-8 text; save it as CSV UTF-8");
    struct csv_parser parser;
    csv_init(&parser, 0);
    csv_set_delim(&parser, (unsigned char)find_separator(file));
    csv_set_blk_size(&parser, 1 << 16);
    Parsing parsing = {sheet};
    /* A line at a time, so that rows know their line and a huge file is refused early. */
    while (file.size && sheet->rows.count <= max_rows && sheet->cells.count <= MAX_CELLS) {
        size_t length = line_length(file);
        parsing.row.line++;
        csv_parse(&parser, file.data, length, take_cell, take_row, &parsing);
        file = (Bytes){file.data + length, file.size - length};
    }
    csv_fini(&parser, take_cell, take_row, &parsing);
    csv_free(&parser);
    if (sheet->rows.count > max_rows || sheet->cells.count > MAX_CELLS)
        return error_set(error, "more than the limit of %d rows or %d cells", max_rows, MAX_CELLS);
    sheet->decimal_mark = find_decimal_mark(sheet);
    return true;
}

void sheet_free(Sheet *sheet) {
    free(sheet->rows.items);
    free(sheet->cells.items);
    buffer_free(&sheet->text);
}

const char *sheet_cell(const Sheet *sheet, int row, int column) {
    const SheetRow *at = &sheet->rows.items[row];
    if (column >= at->cells)
        return "";
    return (const char *)sheet->text.data + sheet->cells.items[at->first_cell + column];
}

/* How many bytes of `text` are a mark between thousands: one that three digits follow. */
static size_t grouping_length(const char *text) {
    static const char *const marks[] = {",", ".", " ", "'", "\u00a0", "\u202f", "\u2019"};
    for (int i = 0; i < COUNT_OF(marks); i++) {
        size_t length = strlen(marks[i]);
        if (strncmp(text, marks[i], length) == 0)
            return strspn(text + length, "0123456789") == 3 ? length : 0;
    }
    return 0;
}

bool sheet_is_number(const Sheet *sheet, int row, int column, double *value) {
    static const char minus[] = "\u2212";
    const char *cell = sheet_cell(sheet, row, column);
    char plain[64];
    size_t length = 0;
    if (strncmp(cell, minus, strlen(minus)) == 0) {
        plain[length++] = '-';
        cell += strlen(minus);
    }
    for (bool whole = true; *cell && length + 1 < sizeof plain; cell++) {
        bool is_digit = *cell >= '0' && *cell <= '9';
        if (*cell == sheet->decimal_mark) {
            plain[length++] = '.';
            whole = false;
        } else if (!is_digit && whole && length && grouping_length(cell)) {
            cell += grouping_length(cell) - 1;
        } else if (*cell == '.') {
            return false;
        } else {
            plain[length++] = *cell;
        }
    }
    plain[length] = '\0';
    const char *rest = text_read_number(plain, value);
    return rest && !*rest && !*cell;
}

bool sheet_number(const Sheet *sheet, int row, int column, double *value, Error *error) {
    if (sheet_is_number(sheet, row, column, value))
        return true;
    const char *cell = sheet_cell(sheet, row, column);
    int line = sheet->rows.items[row].line;
    if (!*cell)
        return error_set(error, "line %d: column %d is empty", line, column + 1);
    return error_set(error, "line %d: \"%.40s\" in column %d is not a number", line, cell,
                     column + 1);
}
