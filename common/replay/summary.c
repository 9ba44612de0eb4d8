#include <string.h>

#include "common/replay/index.h"
#include "common/replay/reader.h"

/* Enough to hold several slices of a full field. */
enum { END_BYTES = 32768 };

/* The ticks of a recording that was never closed, from its first and last frame chunks. */
static Ending guess_ending(ChunkFile *file, uint64_t setup_offset) {
    Ending ending = {.first_tick = -1, .last_tick = -1, .winner = NO_WINNER};
    Chunk chunk;
    SliceSpan span;
    chunk_parse(chunk_file_read(file, setup_offset, CHUNK_HEAD_BYTES), &chunk);
    ChunkWalk walk = {.offset = setup_offset + chunk.size};
    while (chunk_file_next(file, &walk, file->size, &chunk)) {
        if (!slice_span(&chunk, &span))
            continue;
        ending.first_tick = ending.first_tick < 0 ? span.first_tick : ending.first_tick;
        ending.last_tick = span.last_tick;
        if (walk.offset + END_BYTES < file->size)
            walk.offset = file->size - END_BYTES;
    }
    return ending;
}

bool recording_summarise(const char *path, RecordingSummary *summary, Error *error) {
    ChunkFile file;
    Header header;
    uint64_t setup_offset;
    bool ok =
        chunk_file_open(&file, path, error) && header_read(&file, &header, &setup_offset, error);
    if (ok) {
        Ending ending;
        if (!ending_read(&file, &ending))
            ending = guess_ending(&file, setup_offset);
        *summary = (RecordingSummary){
            .provenance = header.provenance,
            .session = header.session,
            .car_count = header.car_count,
            .duration_s = ticks_raced_s(ending.first_tick, ending.last_tick),
            .complete = ending.winner < header.car_count,
        };
        if (summary->complete)
            memcpy(summary->winner, header.drivers[ending.winner], NAME_BYTES);
    }
    chunk_file_close(&file);
    return ok || error_prefix(error, "%s", path);
}
