/* Where a recording's blocks are. A writer gathers this from the chunks that it writes and appends
 * it on closing; a reader takes it from there, or gathers it again by the same rule. */
#pragma once

#include "common/replay/block.h"

typedef struct {
    int32_t tick;
    uint64_t offset;
} KeyEntry;

/* Start from INDEX_EMPTY, and release with free(keys.items). */
typedef struct {
    ARRAY(KeyEntry) keys; /* rising in tick and offset */
    SliceChain chain;     /* its `last_tick` is that of the last frame */
} Index;

#define INDEX_EMPTY ((Index){.chain = SLICE_CHAIN_START})

/* Takes note of the chunk at `offset`. Returns whether it adds frames. */
bool index_add(Index *index, const Chunk *chunk, uint64_t offset);

/* The last key at or before `tick`; -1 if there is none. */
int index_find(const Index *index, int32_t tick);

/* The seconds between two frames, leaving out the countdown. */
static inline double ticks_raced_s(int32_t first_tick, int32_t last_tick) {
    return (double)maxi(last_tick - maxi(first_tick, RACE_COUNTDOWN_TICKS), 0) / TICK_HZ;
}

enum { NO_WINNER = 255 };

/* The last chunk of a recording that was closed. */
typedef struct {
    uint64_t index_offset;
    int32_t first_tick, last_tick; /* -1 if there are no frames */
    int winner;                    /* a car, or NO_WINNER if there are no results */
} Ending;

/* Appends the index chunk, which goes at `offset` and repeats all of the file's event `records`,
 * and the end chunk. */
void index_write(const Index *index, Bytes records, int winner, uint64_t offset, Buffer *out);

/* False if the file does not finish with an intact end chunk. */
bool ending_read(ChunkFile *file, Ending *ending);

/* Fills an empty index from the file, or leaves it empty and returns false. `records` is valid
 * until the file is next read. */
bool index_read(ChunkFile *file, const Ending *ending, Index *index, Bytes *records);
