/* A recording's framing: a signature, then checksummed chunks that can be found again after
 * damage. */
#pragma once

#include "common/base/bytes.h"
#include "common/base/limits.h"
#include "common/race/race.h"

enum {
    RECORDING_VERSION = 1,
    SIGNATURE_BYTES = 12,
    CHUNK_HEAD_BYTES = 16,
    CHUNK_LARGEST_BYTES = 64 << 20, /* the payload of a set-up or an index */
    RECORDING_LAST_TICK = RACE_COUNTDOWN_TICKS + LIMIT_RECORDING_S * TICK_HZ,
};

typedef enum {
    CHUNK_HEADER = 'H',
    CHUNK_SETUP = 'S',
    CHUNK_KEY = 'K',
    CHUNK_SLICE = 'F',
    CHUNK_EVENTS = 'E',
    CHUNK_INDEX = 'X',
    CHUNK_END = 'Z',
} ChunkType;

typedef struct {
    int type;     /* a ChunkType, or one that this version does not know */
    int32_t tick; /* 0 to RECORDING_LAST_TICK */
    Bytes payload;
    size_t size; /* head and payload */
} Chunk;

void signature_write(Buffer *out);

/* Checks the first bytes of a file. The error says what it is instead. */
bool signature_check(Bytes start, Error *error);

void chunk_write(Buffer *out, int type, int32_t tick, Bytes payload);

typedef enum {
    CHUNK_INTACT,
    CHUNK_SHORT,       /* more bytes are needed: `size` says how many in all */
    CHUNK_BAD_HEAD,    /* no chunk starts here */
    CHUNK_BAD_PAYLOAD, /* the head is sound, and gives `size` */
} ChunkState;

/* Reads the chunk at the front of `bytes`; its payload points into them. */
ChunkState chunk_parse(Bytes bytes, Chunk *chunk);

/* A file read through a small window; or, with no descriptor, one that is held in its window. */
typedef struct {
    int descriptor;
    uint64_t size; /* when it was last measured */
    Buffer window;
    uint64_t window_offset;
} ChunkFile;

#define CHUNK_FILE_IN_MEMORY ((ChunkFile){.descriptor = -1})

/* Opens and measures a regular file. The error does not name it. */
bool chunk_file_open(ChunkFile *file, const char *path, Error *error);
void chunk_file_measure(ChunkFile *file);
void chunk_file_close(ChunkFile *file);

/* For a file in memory: adds to its end, and forgets its oldest bytes. The rest keep their offsets.
 */
void chunk_file_append(ChunkFile *file, Bytes bytes);
void chunk_file_forget(ChunkFile *file, size_t size);

/* The bytes from `offset` on: at least `size` of them unless the file ends or cannot be read.
 * Valid, like a payload, until the file is next read. */
Bytes chunk_file_read(ChunkFile *file, uint64_t offset, size_t size);

/* The chunk at exactly `offset`. */
ChunkState chunk_file_parse(ChunkFile *file, uint64_t offset, Chunk *chunk);

/* A walk through a file's intact chunks. Start from {.offset = ...}. */
typedef struct {
    uint64_t offset;        /* of the first byte not yet passed */
    uint64_t damaged_bytes; /* passed over so far */
    uint64_t wasted_bytes;  /* checksummed in vain so far */
} ChunkWalk;

/* Finds the next intact chunk that starts before `end`, and moves past it. False if there is none;
 * the walk then waits at any chunk that the end of the file cuts short. */
bool chunk_file_next(ChunkFile *file, ChunkWalk *walk, uint64_t end, Chunk *chunk);
