/* A trace: where a client draws every car at each tick, as CSV, to be set against the server's
 * recording. */
#pragma once

#include "common/base/file.h"
#include "common/frame/moment.h"

typedef struct {
    FileDraft file;
    Buffer rows;
    int serial;  /* of the race that `last` is from; 0 before the first */
    Moment last; /* the picture before */
} Trace;

bool trace_open(Trace *trace, const char *path, Error *error);

/* Takes the next picture of race number `serial`, from 1, and writes a row for each car at each
 * whole tick since the picture before. */
void trace_add(Trace *trace, int serial, const RaceSetup *setup, const Moment *moment);

/* Puts the file in place; or, if there was never a picture, leaves what was there. */
bool trace_close(Trace *trace, Error *error);
