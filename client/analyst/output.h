/* The files that a command writes. */
#pragma once

#include "client/analyst/commands.h"
#include "common/base/file.h"

/* Opens a draft of `path`, unless that is one of the request's own recordings. If the program is
 * interrupted, the draft is removed. */
bool output_open(const Request *request, const char *path, FileDraft *draft, Error *error);
