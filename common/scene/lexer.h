/* Splits the text of a scene into tokens. */
#pragma once

#include "common/base/bytes.h"

typedef enum {
    TOKEN_END,
    TOKEN_WORD,
    TOKEN_STRING,
    TOKEN_OPEN,
    TOKEN_CLOSE,
    TOKEN_COLON
} TokenKind;

typedef struct {
    int line, column; /* from 1; columns count characters */
} TextPlace;

typedef struct {
    Bytes rest;
    TextPlace next_place;

    /* The current token. Numbers that follow one another on a line are a single word. */
    TokenKind kind;
    const char *text;
    TextPlace place;

    /* What stands between it and the last token: a comment on that token's line, then comments and
     * blank lines of their own. Every line ends in a newline. */
    Buffer trailing, above;

    Buffer storage;
} Lexer;

/* There is no current token until the first lexer_next. */
Lexer lexer_create(Bytes text);
void lexer_free(Lexer *lexer);

/* Moves to the next token. After a failure `place` is where the fault lies. */
bool lexer_next(Lexer *lexer, Error *error);
