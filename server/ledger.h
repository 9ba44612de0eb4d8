/* A ledger: a file of JSON lines that is only ever appended to. What the server remembers between
 * runs is what such lines add up to, so a crash or a damaged line costs only that line. */
#pragma once

#include <jansson.h>

#include "common/base/error.h"

/* Calls `visit` with each sound line in turn. A file that does not exist yet has none. */
bool ledger_read(const char *path, void (*visit)(const json_t *line, void *context), void *context,
                 Error *error);

/* Adds a line, making the file and its folder as needed. An empty path saves nothing. */
bool ledger_append(const char *path, const json_t *line, Error *error);
