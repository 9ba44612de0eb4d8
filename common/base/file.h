/* Whole files. Every error names the file and the cause. */
#pragma once

#include <stdio.h>

#include "common/base/bytes.h"
#include "common/base/path.h"

/* Appends the file to `contents`, refusing one of more than `max_bytes`. */
bool file_read(const char *path, size_t max_bytes, Buffer *contents, Error *error);

/* The same for text that a person saved, into an empty buffer. A byte-order mark is left out, and
 * a file that it marks as UTF-16 becomes UTF-8. Any other bytes are given as they are. */
bool file_read_text(const char *path, size_t max_bytes, Buffer *text, Error *error);

/* Makes a folder and those above it. */
bool file_make_folder(const char *path, Error *error);

/* A file being written beside its destination, which changes only when the draft is complete. A
 * destination that is a device or a pipe is written directly. */
typedef struct {
    FILE *stream;
    Path path, temporary;
} FileDraft;

bool file_draft_open(FileDraft *draft, const char *path, Error *error);
/* Puts the draft in place, or discards it if any write to it failed. */
bool file_draft_commit(FileDraft *draft, Error *error);
void file_draft_discard(FileDraft *draft);

/* Replaces the file by way of a draft. */
bool file_write(const char *path, Bytes contents, Error *error);
