/* The start of a recording: the signature, a small header that describes the file and its channels,
 * and the race's set-up. */
#pragma once

#include "common/frame/channel.h"
#include "common/replay/chunk.h"

enum { HEADER_MAX_CHANNELS = 128 };

/* Where a recording came from. */
typedef struct {
    char program[32]; /* the version of the program that ran the race */
    int simulation_version;
    int64_t started_unix_s;
    char track[NAME_BYTES];
} Provenance;

/* A channel as this file codes it, which need not be as this version's table has it. */
typedef struct {
    char name[32], unit[16];
    float resolution;
    int period;
    Predictor predictor;
    int spacing; /* samples between those that the predictor looks at */
    int32_t wrap, min, max;
} StoredChannel;

typedef struct {
    Provenance provenance;
    Session session;
    int car_count;
    char drivers[LIMIT_CARS][NAME_BYTES];
    int channel_count;
    StoredChannel channels[HEADER_MAX_CHANNELS];
} Header;

/* Appends the signature, the header chunk and the set-up chunk of a race that starts now. */
void header_write(const RaceSetup *setup, Buffer *out);

/* Reads and checks an untrusted header chunk. */
bool header_unpack(const Chunk *chunk, Header *header, Error *error);

/* Reads a file's signature and header, and gives the offset of its set-up chunk. */
bool header_read(ChunkFile *file, Header *header, uint64_t *setup_offset, Error *error);

/* Says why the chunk that should hold `what` ("header") cannot be used. Returns false. */
bool header_refuse(ChunkState state, const char *what, Error *error);
