#include "common/base/text.h"

#include <ctype.h>
#include <locale.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum { SUGGESTION_MAX_BYTES = 64 };

static bool is_printable(utf8proc_int32_t code) {
    const utf8proc_property_t *property = utf8proc_get_property(code);
    bool changes_direction = property->category == UTF8PROC_CATEGORY_CF &&
                             property->bidi_class != UTF8PROC_BIDI_CLASS_BN;
    return !changes_direction && property->category != UTF8PROC_CATEGORY_CC &&
           property->category != UTF8PROC_CATEGORY_ZL && property->category != UTF8PROC_CATEGORY_ZP;
}

size_t text_clean(char *out, size_t size, const char *text, size_t max_chars) {
    const char *end = text + strlen(text);
    size_t used = 0, chars = 0;
    while (text < end && chars < max_chars) {
        utf8proc_int32_t code;
        utf8proc_ssize_t length = utf8proc_iterate((const uint8_t *)text, end - text, &code);
        if (length > 0 && is_printable(code)) {
            if (used + (size_t)length >= size)
                break;
            memmove(out + used, text, (size_t)length);
            used += (size_t)length;
            chars++;
        }
        text += length > 0 ? length : 1;
    }
    out[used] = 0;
    return chars;
}

static locale_t c_locale;

static void create_c_locale(void) {
    c_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
}

static locale_t plain_locale(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, create_c_locale);
    return c_locale;
}

const char *text_read_number(const char *text, double *value) {
    char *end;
    *value = strtod_l(text, &end, plain_locale());
    if (end == text || !isfinite(*value))
        return NULL;
    for (const char *c = text; c < end; c++)
        if (*c == 'x' || *c == 'X')
            return NULL;
    return end;
}

void text_write_float(Buffer *out, float value) {
    locale_t previous = uselocale(plain_locale());
    char text[32];
    for (int digits = 6; digits <= 9; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        if ((float)strtod(text, NULL) == value)
            break;
    }
    uselocale(previous);
    buffer_append(out, text, strlen(text));
}

void text_write_csv(Buffer *out, const char *text) {
    bool quoted = strpbrk(text, "\",;") != NULL;
    char first = text[strspn(text, " ")];
    buffer_printf(out, "%s%s", quoted ? "\"" : "", first && strchr("=+-@", first) ? "'" : "");
    for (; *text; text++)
        buffer_printf(out, *text == '"' ? "\"%c" : "%c", *text);
    buffer_append(out, "\"", quoted);
}

/* The next character of the text, which is moved past it; 0 at its end, or at invalid UTF-8. */
static int32_t take_character(const char **text) {
    utf8proc_int32_t code;
    utf8proc_ssize_t length = utf8proc_iterate((const uint8_t *)*text, -1, &code);
    if (length <= 0 || code == 0)
        return 0;
    *text += length;
    return code;
}

void text_write_file_name(Buffer *out, const char *lead, const char *text) {
    enum { MOST_CHARACTERS = 24 };
    const char *separator = lead, *start = text;
    int kept = 0;
    for (int32_t code; kept < MOST_CHARACTERS && (code = take_character(&text)); start = text) {
        utf8proc_category_t category = utf8proc_category(code);
        if (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_ND) {
            buffer_printf(out, "%s%.*s", separator, (int)(text - start), start);
            separator = "";
            kept++;
        } else if (kept) {
            separator = "-";
        }
    }
}

int text_width(const char *text) {
    int width = 0;
    for (int32_t code; (code = take_character(&text));)
        width += utf8proc_charwidth(code);
    return width;
}

TimeText text_time(int32_t time_ms) {
    TimeText time;
    const char *sign = time_ms < 0 ? "-" : "";
    long ms = labs(time_ms), s = ms / 1000;
    if (s >= 3600)
        snprintf(time.text, sizeof time.text, "%s%ld:%02ld:%02ld.%03ld", sign, s / 3600,
                 s / 60 % 60, s % 60, ms % 1000);
    else
        snprintf(time.text, sizeof time.text, "%s%ld:%02ld.%03ld", sign, s / 60, s % 60, ms % 1000);
    return time;
}

/* Levenshtein distance, ignoring letter case. */
static int edit_distance(const char *a, const char *b, int b_length) {
    int row[SUGGESTION_MAX_BYTES + 1] = {0};
    for (int j = 0; j <= b_length; j++)
        row[j] = j;
    for (int i = 0; a[i]; i++) {
        int diagonal = row[0]++;
        for (int j = 0; j < b_length; j++) {
            int replace = diagonal + (tolower((uint8_t)a[i]) != tolower((uint8_t)b[j]));
            int skip = 1 + (row[j] < row[j + 1] ? row[j] : row[j + 1]);
            diagonal = row[j + 1];
            row[j + 1] = replace < skip ? replace : skip;
        }
    }
    return row[b_length];
}

void suggestion_consider(Suggestion *suggestion, const char *name) {
    size_t length = strlen(name), wanted_length = strlen(suggestion->wanted);
    if (length > SUGGESTION_MAX_BYTES || wanted_length > SUGGESTION_MAX_BYTES)
        return;
    int distance = edit_distance(suggestion->wanted, name, (int)length);
    int tolerated = (int)(length > wanted_length ? length : wanted_length) / 2;
    if (distance <= tolerated && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = name;
        suggestion->distance = distance;
    }
}

bool suggestion_offer(const Suggestion *suggestion, Error *error) {
    if (suggestion->best)
        error_format(error, "%s; did you mean \"%s\"?", error->text, suggestion->best);
    return false;
}
