/* Errors: library code describes a failure in words, and the program decides who reads it. */
#pragma once

#include <stdbool.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

typedef struct {
    char text[768]; /* one line of UTF-8 with no control characters, safe to print */
} Error;

/* Describes the failure. */
void error_format(Error *error, const char *format, ...) PRINTF_LIKE(2);

/* Puts "CONTEXT: " before the description. */
void error_add_context(Error *error, const char *format, ...) PRINTF_LIKE(2);

static inline bool error_failed(void) {
    return false;
}

/* The same two with the value false, for `return error_set(error, ...)`. They are macros so that
 * compilers and analysers see that value. */
#define error_set(...) (error_format(__VA_ARGS__), error_failed())
#define error_prefix(...) (error_add_context(__VA_ARGS__), error_failed())
