/* The recordings and drivers that a command is given, and the files that it must not write over. */
#pragma once

#include "client/analyst/commands.h"
#include "common/base/file.h"
#include "common/replay/reader.h"

/* Opens a recording, and warns on standard error of whatever it lacks. NULL on failure. */
Recording *input_open(const char *path, Error *error);

/* The car of the driver with this name: exactly, or else in any letter case. */
bool input_find_driver(const RaceSetup *setup, const char *name, int *car, Error *error);

/* Opens a draft of `path`, unless that is one of the request's own recordings. If the program is
 * interrupted, the draft is removed. */
bool output_open(const Request *request, const char *path, FileDraft *draft, Error *error);

typedef struct {
    char text[24];
} DateText;

/* When the race started, in local time, as strftime formats it. */
DateText input_date(const Recording *recording, const char *format);
