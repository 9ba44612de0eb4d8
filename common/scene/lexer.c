#include "common/scene/lexer.h"

#include <string.h>
#include <utf8proc.h>

enum { END_OF_TEXT = -1, LEFT_CURLY_QUOTE = 0x201c, LOW_CURLY_QUOTE = 0x201e };

Lexer lexer_create(Bytes text) {
    return (Lexer){.rest = text, .next_place = {1, 1}, .text = ""};
}

void lexer_free(Lexer *lexer) {
    buffer_free(&lexer->storage);
    buffer_free(&lexer->trailing);
    buffer_free(&lexer->above);
}

static int peek(const Lexer *lexer, size_t ahead) {
    return ahead < lexer->rest.size ? lexer->rest.data[ahead] : END_OF_TEXT;
}

static bool is_one_of(int byte, const char *set) {
    return byte > 0 && strchr(set, byte);
}

static void skip(Lexer *lexer, size_t size) {
    int byte = peek(lexer, 0);
    if (byte == '\n' || (byte == '\r' && peek(lexer, 1) != '\n'))
        lexer->next_place = (TextPlace){lexer->next_place.line + 1, 1};
    else
        lexer->next_place.column++;
    lexer->rest = (Bytes){lexer->rest.data + size, lexer->rest.size - size};
}

/* The bytes of blank at the cursor, counting the no-break space that web pages leave behind. */
static size_t blank_size(const Lexer *lexer) {
    return peek(lexer, 0) == 0xc2 && peek(lexer, 1) == 0xa0 ? 2
                                                            : is_one_of(peek(lexer, 0), " \t\r\n");
}

static void take_comment(Lexer *lexer, Buffer *into) {
    for (; peek(lexer, 0) > 0 && !is_one_of(peek(lexer, 0), "\r\n"); skip(lexer, 1))
        buffer_append(into, lexer->rest.data, 1);
    buffer_append(into, "\n", 1);
}

static void take_blanks_and_comments(Lexer *lexer) {
    lexer->trailing.size = lexer->above.size = 0;
    for (int last_line = lexer->place.line;; last_line = lexer->next_place.line) {
        for (size_t blank; (blank = blank_size(lexer));)
            skip(lexer, blank);
        if (lexer->next_place.line > last_line + 1 && last_line > 0 && lexer->rest.size)
            buffer_append(&lexer->above, "\n", 1);
        if (peek(lexer, 0) != '#')
            return;
        take_comment(lexer, lexer->next_place.line == lexer->place.line ? &lexer->trailing
                                                                        : &lexer->above);
    }
}

static bool take_character(Lexer *lexer, Error *error) {
    utf8proc_int32_t code;
    utf8proc_ssize_t size =
        utf8proc_iterate(lexer->rest.data, (utf8proc_ssize_t)lexer->rest.size, &code);
    if (size < 0 || (code < ' ' && code != '\t')) {
        lexer->place = lexer->next_place;
        return error_set(error, "this is not UTF-8 text; save the file as UTF-8");
    }
    if (lexer->kind == TOKEN_WORD && (code == LEFT_CURLY_QUOTE || code == LOW_CURLY_QUOTE))
        return error_set(error, "this is a curly quotation mark; use a straight one (\")");
    buffer_append(&lexer->storage, lexer->rest.data, (size_t)size);
    skip(lexer, (size_t)size);
    return true;
}

/* A backslash escapes only a quotation mark or another backslash, so Windows paths need no care. */
static bool take_string(Lexer *lexer, Error *error) {
    skip(lexer, 1);
    while (peek(lexer, 0) != '"') {
        if (!lexer->rest.size || is_one_of(peek(lexer, 0), "\r\n"))
            return error_set(error, "this quotation mark is not closed on its line");
        if (peek(lexer, 0) == '\\' && is_one_of(peek(lexer, 1), "\"\\"))
            skip(lexer, 1);
        if (!take_character(lexer, error))
            return false;
    }
    skip(lexer, 1);
    return true;
}

static bool take_word(Lexer *lexer, Error *error) {
    static const char number_starts[] = "0123456789+-.";
    bool is_number = is_one_of(peek(lexer, 0), number_starts);
    for (;;) {
        while (lexer->rest.size && !blank_size(lexer) && !is_one_of(peek(lexer, 0), "{}:\"#"))
            if (!take_character(lexer, error))
                return false;
        while (is_number && is_one_of(peek(lexer, 0), " \t"))
            skip(lexer, 1);
        if (!is_number || !is_one_of(peek(lexer, 0), number_starts))
            return true;
        buffer_append(&lexer->storage, " ", 1);
    }
}

bool lexer_next(Lexer *lexer, Error *error) {
    take_blanks_and_comments(lexer);
    lexer->place = lexer->next_place;
    lexer->storage.size = 0;
    int byte = peek(lexer, 0);
    bool ok = true;
    if (byte == END_OF_TEXT) {
        lexer->kind = TOKEN_END;
    } else if (byte == '"') {
        lexer->kind = TOKEN_STRING;
        ok = take_string(lexer, error);
    } else if (is_one_of(byte, "{}:")) {
        lexer->kind = byte == '{' ? TOKEN_OPEN : byte == '}' ? TOKEN_CLOSE : TOKEN_COLON;
        ok = take_character(lexer, error);
    } else {
        lexer->kind = TOKEN_WORD;
        ok = take_word(lexer, error);
    }
    lexer->text = buffer_text(&lexer->storage);
    return ok;
}
