/* The one writer of recordings. A server gives it a set-up, frames and events. A spectator gives it
 * the pieces that the server's writer made. A driver gives it the server's header and event pieces,
 * and frames from snapshots. docs/replay-format.md describes the bytes. */
#pragma once

#include <stdio.h>

#include "common/frame/frame.h"
#include "common/race/setup.h"
#include "common/replay/notice.h"
#include "common/replay/reader.h"
#include "common/replay/sink.h"

/* Far more than the longest race of a full field. */
#define RECORDING_LARGEST_BYTES (UINT64_C(4) << 30)

typedef enum {
    PIECE_HEADER, /* the first piece: everything about the race that never changes */
    PIECE_KEY,    /* frames that decode alone; about every 2 s */
    PIECE_FRAMES, /* frames that need every frame piece since the last key; about every 100 ms */
    PIECE_EVENTS, /* race events, notices or the results; decodes alone */
} PieceKind;

/* The header, every event piece, and frame pieces in runs that each start with a key make a sound
 * recording. So a spectator can start late, or be skipped forward, and still know every lap. */
typedef struct {
    PieceKind kind;
    int32_t tick; /* the latest that it tells of */
    Bytes bytes;  /* valid during the call */
} Piece;

/* Where the bytes go as they are made. Each is optional, and must outlive the writer. */
typedef struct {
    Sink *file;
    FILE *stream;    /* written at once, for tools that may wait; the caller checks it for errors */
    Recording *live; /* from recording_create */
    /* In place of `file`, for one named after the race: called once `live` has the header. It may
     * give NULL. */
    Sink *(*open_file)(void *context);
    void (*piece)(const Piece *piece, void *context);
    void *context;
} WriterOutputs;

typedef struct Writer Writer;

/* Starts a recording of `setup`, and writes its header. With a NULL `setup`, the header is to come
 * through writer_relay. */
Writer *writer_create(const RaceSetup *setup, WriterOutputs outputs);

/* Adds a frame. Ticks may be missing; one that is not later than the last, is past the limit on a
 * recording's length, or comes before the header is ignored. */
void writer_frame(Writer *writer, const Frame *frame);

/* These go out with the next frame piece, or at a flush. */
void writer_event(Writer *writer, const RaceEvent *event);
void writer_notice(Writer *writer, const Notice *notice);

/* Adds the frame of the race's last step, and that step's events. */
void writer_step(Writer *writer, const Race *race, const Frame *frame);

/* Adds the final standings, which make the recording complete, and flushes. */
void writer_results(Writer *writer, const Race *race);
void writer_copy_results(Writer *writer, const Results *results);

/* Adds the bytes of another writer's pieces, split anywhere. They are untrusted: false means that
 * they are not a recording, and that no more will be taken. */
bool writer_relay(Writer *writer, Bytes bytes, Error *error);

/* Sends out what is waiting for its piece to fill, as when the race is paused. */
void writer_flush(Writer *writer);

/* Flushes, appends the index to the file or stream, and frees the writer but none of its outputs.
 * NULL is allowed. */
void writer_close(Writer *writer);
