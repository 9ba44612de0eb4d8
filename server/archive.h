/* The server's recording files: one is being written, and earlier ones may still be waiting for a
 * slow disk. Trouble is reported, and nothing waits for the disk but archive_close. */
#pragma once

#include "common/base/path.h"
#include "common/replay/sink.h"
#include "server/report.h"

/* Start from all zero, with the first two members set. */
typedef struct {
    Path folder; /* empty if nothing is recorded */
    const Report *report;
    Sink *sink; /* the present file, or NULL */
    Path path;  /* of that, or of the last; empty if there was none */
    ARRAY(Sink *) draining;
    bool lost; /* some recording is missing or incomplete */
} Archive;

/* Checks that the folder can be made and written to. */
bool archive_check(const Archive *archive, Error *error);

/* Starts a new file, if it can. */
void archive_begin(Archive *archive, const char *label);

/* Whether the present file has taken all that it was given. */
bool archive_is_idle(const Archive *archive);

/* No more will be written to the present file. Returns whether it is already whole. */
bool archive_end(Archive *archive);

/* Reports trouble, and closes the files that have drained. */
void archive_tend(Archive *archive);

/* Waits a little for the disk. False if any recording was lost. */
bool archive_close(Archive *archive);
