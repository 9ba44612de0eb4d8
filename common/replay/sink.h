/* A recording's file, written by a thread of its own so that a slow or full disk never stalls the
 * caller. Bytes reach the kernel as soon as they are given, and so outlive a killed process. */
#pragma once

#include "common/base/bytes.h"
#include "common/replay/ration.h"

typedef struct Sink Sink;

/* Creates "DATE_TIME_LABEL.chr" in `folder`, making the folder and numbering the name as needed, so
 * that no file is ever replaced. `label` is any text, such as the track's name. NULL on failure. */
Sink *sink_create(const char *folder, const char *label, Error *error);

/* The same for a file that is already open, which the sink will close. */
Sink *sink_adopt(int descriptor, const char *path);

/* Before the first write: makes writing fail once it would pass the ration, or nearly fill the
 * disk. Only sink_write uses the ration. */
void sink_set_ration(Sink *sink, Ration *ration);

/* The file's path, valid until the sink is closed. */
const char *sink_path(const Sink *sink);

/* Queues bytes and returns at once. After a failure they are dropped, which leaves a file that is
 * readable up to that point. */
void sink_write(Sink *sink, Bytes bytes);

/* True once for each piece of news: the disk is falling behind, or writing has failed for good. */
bool sink_take_trouble(Sink *sink, Error *error);

/* Whether everything given has been written or dropped, so that sink_close will not wait. */
bool sink_is_idle(Sink *sink);

/* Waits for what is queued, for a few seconds at most, and frees the sink. False if the file is
 * incomplete. NULL is allowed. */
bool sink_close(Sink *sink, Error *error);
