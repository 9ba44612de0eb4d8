/* Text: cleaning what people type, numbers in the C locale, and "did you mean". */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "common/base/bytes.h"

/* Copies at most `max_chars` characters, whole, leaving out invalid UTF-8, control characters and
 * those that change the direction of the text around them. `out` may be `text`. Returns the number
 * of characters copied. */
size_t text_clean(char *out, size_t size, const char *text, size_t max_chars);

/* Reads a finite decimal number with a point, whatever the locale. Returns what follows it, or
 * NULL if `text` does not start with one. */
const char *text_read_number(const char *text, double *value);

/* Appends the shortest decimal that reads back as exactly `value`, whatever the locale. */
void text_write_float(Buffer *out, float value);

/* Appends clean text as one CSV field: quoted if need be, and after an apostrophe if a spreadsheet
 * would take it for a formula. */
void text_write_csv(Buffer *out, const char *text);

/* Appends `lead` and the start of any text as a safe part of a file's name: its letters and digits,
 * in any script, with a dash for whatever lies between them. Appends nothing if it has none. */
void text_write_file_name(Buffer *out, const char *lead, const char *text);

/* The columns that clean text takes up in a terminal. */
int text_width(const char *text);

typedef struct {
    char text[24];
} TimeText;

/* "1:58.412", or "1:02:03.004" from an hour up. */
TimeText text_time(int32_t time_ms);

/* The search for the known name nearest to a misspelt one. Start with {.wanted = name}. */
typedef struct {
    const char *wanted;
    const char *best; /* NULL while nothing is close enough to suggest */
    int distance;
} Suggestion;

void suggestion_consider(Suggestion *suggestion, const char *name);

/* Adds `; did you mean "NAME"?` to the error, if there is a name. Returns false. */
bool suggestion_offer(const Suggestion *suggestion, Error *error);
