/* The tape: all that the server tells everyone, in order, each message encoded once. Every client
 * is a cursor into it, and a delayed feed is a cursor that lags. Old entries are dropped unless a
 * newcomer would need them, so a slow client is skipped forward and never grows the tape. */
#pragma once

#include "common/net/endpoint.h"

typedef enum {
    TAPE_START,     /* a race begins; has no parcel, since each client is told its own car */
    TAPE_ESSENTIAL, /* its header or its events: a newcomer needs them all */
    TAPE_KEY,       /* frames at which a spectator can start */
    TAPE_FRAMES,
    TAPE_END,
    TAPE_LOBBY,   /* a newcomer needs the latest */
    TAPE_PASSING, /* only for those who are there */
    TAPE_KIND_COUNT,
} TapeKind;

typedef struct {
    int64_t number;
    int64_t race_start; /* the number of its race's first entry, or -1 between races */
    double time_s;
    Parcel *parcel;
    TapeKind kind;
    int serial; /* of its race */
} TapeEntry;

/* All zero is an empty tape. */
typedef struct {
    ARRAY(TapeEntry) entries;
    int64_t added;
    bool in_race;
    int64_t race_start;
    int serial;
    size_t essential_bytes; /* in this race */
} Tape;

typedef struct {
    int64_t next;
    int64_t from[TAPE_KIND_COUNT]; /* earlier entries of each kind are passed over */
} Cursor;

/* Adds a TAPE_START, from which newcomers then begin. */
void tape_start_race(Tape *tape, int serial, double now_s);
/* From the next entry on, newcomers are not shown the last race. */
void tape_leave_race(Tape *tape);
/* Encodes a message, once for all who will read it. */
void tape_add(Tape *tape, TapeKind kind, MessageType type, const void *body, double now_s);

/* A cursor for someone who arrives when the tape has reached `time_s`. Drivers want no frames. */
Cursor tape_join(const Tape *tape, double time_s, bool frames);

/* The cursor's next entry that is no later than `time_s`, or NULL. */
const TapeEntry *tape_read(const Tape *tape, Cursor *cursor, double time_s);

static inline bool tape_is_read(const Tape *tape, const Cursor *cursor) {
    return cursor->next == tape->added;
}

/* Drops what only a cursor far behind `time_s` could want. */
void tape_trim(Tape *tape, double time_s);

void tape_free(Tape *tape);
