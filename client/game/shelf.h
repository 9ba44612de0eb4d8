/* The recordings in a folder, newest first. Each is summarised only when it is first asked about,
 * so that a list of thousands opens at once. */
#pragma once

#include "client/telemetry/date.h"
#include "common/base/path.h"
#include "common/replay/reader.h"

typedef struct {
    const char *name;
    int64_t modified_s;
    bool summarised, readable;
    RecordingSummary summary;
} ShelfEntry;

typedef struct {
    Path folder;
    ARRAY(ShelfEntry) entries;
    Arena arena;
} Shelf;

/* An empty `folder` is the usual one. One that does not exist is empty. */
Shelf shelf_open(const char *folder);
void shelf_free(Shelf *shelf);

Path shelf_path(const Shelf *shelf, int index);
/* NULL if the file is not a recording. */
const RecordingSummary *shelf_summary(Shelf *shelf, int index);

/* A search that goes on from frame to frame. Start from all zero, and free `found.items`. */
typedef struct {
    int searched;
    ARRAY(int) found;
} ShelfSearch;

typedef bool ShelfTest(Shelf *shelf, int index, const void *context);

/* Tests entries for a part of a frame. Returns whether it has come to the end. */
bool shelf_search(Shelf *shelf, ShelfSearch *search, ShelfTest *test, const void *context);

/* Whether each word of a text is in its track, date, winner or file name, in any letter case. */
bool shelf_mentions(Shelf *shelf, int index, const void *words);

/* "2 Jan 2027, 10:42" */
static inline DateText shelf_date(const RecordingSummary *summary) {
    return date_of_race(&summary->provenance, DATE_IN_WORDS);
}
