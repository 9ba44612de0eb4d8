#include "common/scene/property.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "common/base/limits.h"
#include "common/base/text.h"

enum { MAX_COLUMNS = 16, MAX_TEXT_BYTES = 4095, MAX_ROWS = LIMIT_TRACK_POINTS };
#define UNSTATED_RANGE 1e6

static const char *const bool_words[] = {"off", "on", "false", "true", "no", "yes", "0", "1", NULL};

static int column_count(const Property *property) {
    return property->kind == PROPERTY_COLOR ? 3 : maxi(property->columns, 1);
}

const Property *property_find(const EntityType *type, const char *name, Error *error) {
    for (int i = 0; i < type->property_count; i++)
        if (strcasecmp(type->properties[i].name, name) == 0)
            return &type->properties[i];
    Suggestion suggestion = {name};
    for (int i = 0; i < type->property_count; i++)
        suggestion_consider(&suggestion, type->properties[i].name);
    error_format(error, "%s has no property \"%.64s\"", type->name, name);
    suggestion_offer(&suggestion, error);
    return NULL;
}

void property_write_choices(const Property *property, Buffer *out) {
    for (int i = 0; property->choices[i]; i++)
        buffer_printf(out, "%s%s", i ? "|" : "", property->choices[i]);
}

static int find_word(const char *const *words, const char *text) {
    for (int i = 0; words[i]; i++)
        if (strcasecmp(words[i], text) == 0)
            return i;
    return -1;
}

static bool parse_enum(const Property *property, const char *text, int *value, Error *error) {
    int index = find_word(property->choices, text);
    if (index >= 0) {
        *value = index;
        return true;
    }
    Buffer choices = {0};
    property_write_choices(property, &choices);
    error_format(error, "\"%.64s\" is not one of %s", text, buffer_text(&choices));
    buffer_free(&choices);
    Suggestion suggestion = {text};
    for (int i = 0; property->choices[i]; i++)
        suggestion_consider(&suggestion, property->choices[i]);
    return suggestion_offer(&suggestion, error);
}

double property_clamp(const Property *property, double number) {
    if (property->min != 0 || property->max != 0)
        return fmin(fmax(number, property->min), property->max);
    return property->kind == PROPERTY_COLOR ? fmin(fmax(number, 0), 1)
                                            : fmin(fmax(number, -UNSTATED_RANGE), UNSTATED_RANGE);
}

static bool check_range(const Property *property, double number, Error *error) {
    double min = property_clamp(property, -INFINITY), max = property_clamp(property, INFINITY);
    /* A float at the very end of its range is written with digits that may lie just outside it. */
    double slack = property->kind == PROPERTY_INT ? 0 : 1e-7 * fabs(number);
    if (number + slack >= min && number - slack <= max)
        return true;
    return error_set(error, "%.10g is outside the range %.10g to %.10g%s%s", number, min, max,
                     property->unit ? " " : "", property->unit ? property->unit : "");
}

/* Reads numbers that are separated by spaces, or by commas and spaces. */
static bool parse_numbers(const Property *property, const char *text, double *numbers, int *count,
                          Error *error) {
    *count = 0;
    for (const char *rest = text + strspn(text, " \t"); *rest; rest += strspn(rest, " \t")) {
        double number;
        const char *end = text_read_number(rest, &number);
        if (end && end[0] == ',' && isdigit((unsigned char)end[1]))
            return error_set(error,
                             "\"%.64s\" has a comma inside a number; write decimals with a "
                             "point, and put spaces between numbers",
                             text);
        end = end && *end == ',' ? end + 1 : end;
        if (!end || (*end && *end != ' ' && *end != '\t'))
            return error_set(error, "\"%.*s\" is not a number", mini((int)strcspn(rest, " \t"), 64),
                             rest);
        if (!check_range(property, number, error))
            return false;
        if (*count < MAX_COLUMNS)
            numbers[*count] = number;
        ++*count;
        rest = end;
    }
    return true;
}

static bool parse_int(const Property *property, const char *text, int *value, Error *error) {
    double numbers[MAX_COLUMNS];
    int count;
    if (!parse_numbers(property, text, numbers, &count, error))
        return false;
    if (count != 1 || numbers[0] != floor(numbers[0]))
        return error_set(error, "\"%.64s\" is not a whole number", text);
    *value = (int)(int64_t)numbers[0];
    return true;
}

static bool parse_floats(const Property *property, const char *text, float *values, Error *error) {
    double numbers[MAX_COLUMNS] = {0};
    int count, columns = column_count(property);
    int least = property->min_columns ? property->min_columns : columns;
    if (!parse_numbers(property, text, numbers, &count, error))
        return false;
    bool stands_for_all = count == 1 && property->kind != PROPERTY_ROWS && least > 1;
    if (!stands_for_all && (count < least || count > columns))
        return least == columns ? error_set(error, "expected %d number%s but found %d", columns,
                                            columns == 1 ? "" : "s", count)
                                : error_set(error, "expected %d to %d numbers but found %d", least,
                                            columns, count);
    for (int i = 0; i < columns; i++)
        values[i] = (float)numbers[stands_for_all ? 0 : i];
    return true;
}

static bool parse_hex_color(const char *text, float *rgb, Error *error) {
    if (strlen(text) != 7 || strspn(text + 1, "0123456789abcdefABCDEF") != 6)
        return error_set(error, "\"%.64s\" is not a colour such as \"#ff8000\"", text);
    unsigned long bits = strtoul(text + 1, NULL, 16);
    for (int i = 0; i < 3; i++)
        rgb[i] = (float)(bits >> (16 - 8 * i) & 255) / 255;
    return true;
}

/* Lists are built one item at a time, and hold room for the next power of two. */
static void *grow_list(void *items, int count, size_t size, Arena *arena) {
    if (count & (count - 1))
        return items;
    void *larger = arena_alloc(arena, (size_t)maxi(2 * count, 1) * size);
    return count ? memcpy(larger, items, (size_t)count * size) : larger;
}

static bool parse_row(const Property *property, const char *text, bool append, Rows *rows,
                      Arena *arena, Error *error) {
    float row[MAX_COLUMNS];
    if (text[0] && !parse_floats(property, text, row, error))
        return false;
    if (!append)
        *rows = (Rows){0};
    if (text[0] && rows->count >= MAX_ROWS)
        return error_set(error, "there are more than the limit of %d", MAX_ROWS);
    if (text[0]) {
        size_t columns = (size_t)column_count(property);
        rows->numbers = grow_list(rows->numbers, rows->count, columns * sizeof(float), arena);
        memcpy(rows->numbers + columns * (size_t)rows->count++, row, columns * sizeof(float));
    }
    return true;
}

static bool parse_text(const Property *property, const char *text, bool append, void *value,
                       Arena *arena, Error *error) {
    size_t length = strlen(text);
    if (length > MAX_TEXT_BYTES)
        return error_set(error, "longer than the limit of %d bytes", MAX_TEXT_BYTES);
    char *copy = arena_text(arena, text, length);
    size_t characters =
        property->kind == PROPERTY_PATH ? 0 : text_clean(copy, length + 1, copy, length);
    if (property->max > 0 && (double)characters > property->max)
        return error_set(error, "%zu characters is more than the limit of %g", characters,
                         property->max);
    if (!property->list) {
        *(const char **)value = copy;
        return true;
    }
    TextList *list = value;
    if (!append)
        *list = (TextList){0};
    if (copy[0]) {
        list->items = grow_list(list->items, list->count, sizeof *list->items, arena);
        list->items[list->count++] = copy;
    }
    return true;
}

bool property_parse(const Property *property, void *values, const char *text, bool append,
                    Arena *arena, Error *error) {
    void *value = (char *)values + property->offset;
    switch (property->kind) {
    case PROPERTY_BOOL: {
        int word = find_word(bool_words, text);
        if (word < 0)
            return error_set(error, "\"%.64s\" is neither on nor off", text);
        *(bool *)value = word & 1;
        return true;
    }
    case PROPERTY_INT:
        return parse_int(property, text, value, error);
    case PROPERTY_FLOAT:
        return parse_floats(property, text, value, error);
    case PROPERTY_COLOR:
        return text[0] == '#' ? parse_hex_color(text, value, error)
                              : parse_floats(property, text, value, error);
    case PROPERTY_ENUM:
        return parse_enum(property, text, value, error);
    case PROPERTY_ROWS:
        return parse_row(property, text, append, value, arena, error);
    case PROPERTY_NESTED:
        return error_set(error, "it has properties of its own, such as %s",
                         property->type->properties[0].name);
    default:
        return parse_text(property, text, append, value, arena, error);
    }
}

static char *trim(char *text) {
    text += strspn(text, " ");
    for (size_t length = strlen(text); length && text[length - 1] == ' '; length--)
        text[length - 1] = 0;
    return text;
}

/* Sets a property from text in which ";" separates rows, list items or nested assignments. */
static bool parse_items(const Property *property, void *values, const char *text, Arena *arena,
                        Error *error) {
    bool nested = property->kind == PROPERTY_NESTED && strchr(text, '=');
    if (!nested && !property->list && property->kind != PROPERTY_ROWS)
        return property_parse(property, values, text, false, arena, error);
    char *rest = arena_text(arena, text, strlen(text));
    for (bool append = false; rest; append = true) {
        char *item = trim(strsep(&rest, ";")), *name = nested ? trim(strsep(&item, "=")) : NULL;
        bool ok = nested ? properties_set(property->type, (char *)values + property->offset, name,
                                          item ? trim(item) : "", arena, error)
                         : property_parse(property, values, item, append, arena, error);
        if (!ok)
            return false;
    }
    return true;
}

bool properties_set(const EntityType *type, void *values, const char *name, const char *text,
                    Arena *arena, Error *error) {
    char head[80];
    size_t length = strcspn(name, ".");
    snprintf(head, sizeof head, "%.*s", (int)length, name);
    const Property *property = property_find(type, head, error);
    if (!property)
        return false;
    if (property->read_only)
        return error_set(error, "%s is read-only", property->name);
    if (!name[length])
        return parse_items(property, values, text, arena, error) ||
               error_prefix(error, "%s", property->name);
    if (property->kind != PROPERTY_NESTED)
        return error_set(error, "%s has no properties of its own", property->name);
    return properties_set(property->type, (char *)values + property->offset, name + length + 1,
                          text, arena, error);
}

static bool is_text(const Property *property) {
    return property->kind == PROPERTY_TEXT || property->kind == PROPERTY_PATH ||
           property->kind == PROPERTY_REFERENCE;
}

void properties_init(const EntityType *type, void *values, Arena *arena) {
    memset(values, 0, type->size);
    for (int i = 0; i < type->property_count; i++) {
        const Property *property = &type->properties[i];
        void *value = (char *)values + property->offset;
        if (property->kind == PROPERTY_NESTED)
            properties_init(property->type, value, arena);
        else if (is_text(property) && !property->list)
            *(const char **)value = "";
        Error error;
        if (property->fallback &&
            !parse_items(property, values, property->fallback, arena, &error)) {
            /* A programmer's mistake, which an assertion could not name. */
            fprintf(stderr, "the default of %s.%s: %s\n", type->name, property->name, error.text);
            abort();
        }
    }
}

int property_item_count(const Property *property, const void *values) {
    const void *value = (const char *)values + property->offset;
    if (property->kind == PROPERTY_ROWS)
        return ((const Rows *)value)->count;
    return property->list ? ((const TextList *)value)->count : 1;
}

const char *property_text(const Property *property, const void *values, int item) {
    const void *value = (const char *)values + property->offset;
    return property->list ? ((const TextList *)value)->items[item] : *(const char *const *)value;
}

static const float *float_item(const Property *property, const void *values, int item) {
    const void *value = (const char *)values + property->offset;
    return property->kind == PROPERTY_ROWS
               ? ((const Rows *)value)->numbers + item * column_count(property)
               : value;
}

/* Writes "#rrggbb" if that loses nothing and is not simply ones and zeros. */
static bool format_hex_color(const float *rgb, Buffer *out) {
    int bits = 0;
    bool plain = true;
    for (int i = 0; i < 3; i++) {
        int byte = round_to_int(255 * rgb[i]);
        if (byte > 255 || (float)byte / 255 != rgb[i])
            return false;
        plain &= byte % 51 == 0;
        bits = bits << 8 | byte;
    }
    if (!plain)
        buffer_printf(out, "#%06x", bits);
    return !plain;
}

void property_format(const Property *property, const void *values, int item, Buffer *out) {
    const void *value = (const char *)values + property->offset;
    if (property->kind == PROPERTY_BOOL) {
        buffer_printf(out, "%s", bool_words[*(const bool *)value]);
    } else if (property->kind == PROPERTY_INT) {
        buffer_printf(out, "%d", *(const int *)value);
    } else if (property->kind == PROPERTY_ENUM) {
        buffer_printf(out, "%s", property->choices[*(const int *)value]);
    } else if (is_text(property)) {
        buffer_printf(out, "%s", property_text(property, values, item));
    } else if (property->kind != PROPERTY_COLOR || !format_hex_color(value, out)) {
        const float *numbers = float_item(property, values, item);
        int count = column_count(property);
        while (property->min_columns && count > property->min_columns && numbers[count - 1] == 0)
            count--;
        for (int i = 0; i < count; i++) {
            buffer_append(out, " ", i > 0);
            text_write_float(out, numbers[i]);
        }
    }
}

static bool item_equal(const Property *property, const void *a, const void *b, int item) {
    if (is_text(property))
        return strcmp(property_text(property, a, item), property_text(property, b, item)) == 0;
    const float *left = float_item(property, a, item), *right = float_item(property, b, item);
    for (int i = 0; i < column_count(property); i++)
        if (left[i] != right[i])
            return false;
    return true;
}

static size_t value_size(const Property *property) {
    if (is_text(property))
        return property->list ? sizeof(TextList) : sizeof(const char *);
    switch (property->kind) {
    case PROPERTY_BOOL:
        return sizeof(bool);
    case PROPERTY_INT:
    case PROPERTY_ENUM:
        return sizeof(int);
    case PROPERTY_ROWS:
        return sizeof(Rows);
    case PROPERTY_NESTED:
        return property->type->size;
    default:
        return (size_t)column_count(property) * sizeof(float);
    }
}

bool property_equal(const Property *property, const void *a, const void *b) {
    const void *left = (const char *)a + property->offset,
               *right = (const char *)b + property->offset;
    /* Clones share their texts and rows, which then need no reading. */
    if (memcmp(left, right, value_size(property)) == 0)
        return true;
    if (property->kind == PROPERTY_BOOL || property->kind == PROPERTY_INT ||
        property->kind == PROPERTY_ENUM)
        return false;
    if (property->kind == PROPERTY_NESTED) {
        for (int i = 0; i < property->type->property_count; i++) {
            const Property *inner = &property->type->properties[i];
            if (!inner->read_only && !property_equal(inner, left, right))
                return false;
        }
        return true;
    }
    int count = property_item_count(property, a);
    if (count != property_item_count(property, b))
        return false;
    for (int item = 0; item < count; item++)
        if (!item_equal(property, a, b, item))
            return false;
    return true;
}

void property_copy(const Property *property, void *to, const void *from) {
    memcpy((char *)to + property->offset, (const char *)from + property->offset,
           value_size(property));
}
