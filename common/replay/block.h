/* The recording's frame codec. A block is up to 2 s of frames that decode without any others: a key
 * slice, then slices that each build on all before. A slice holds each channel's differences from
 * its predictor, by channel, then car, then time, with runs of zeros folded and the rest deflated.
 */
#pragma once

#include "common/frame/frame.h"
#include "common/replay/header.h"

enum { BLOCK_TICKS = 2 * TICK_HZ, SLICE_TICKS = TICK_HZ / 10 };

/* Whether `tick` is late enough for a key after the one at `key_tick` (-1 for none). One to each
 * stretch of BLOCK_TICKS keeps the index of the longest recording small. */
static inline bool key_may_follow(int32_t key_tick, int32_t tick) {
    return key_tick < 0 || tick / BLOCK_TICKS > key_tick / BLOCK_TICKS;
}

/* What can be told of a key or slice chunk without decoding it. */
typedef struct {
    int32_t previous_tick; /* of the last frame of the slice that it builds on; -1 for a key */
    int32_t first_tick, last_tick;
    unsigned present; /* bit i is set if it holds first_tick + i */
} SliceSpan;

/* False if the chunk is of another type, or malformed. */
bool slice_span(const Chunk *chunk, SliceSpan *span);

/* Where a walk through frame chunks stands. Start from SLICE_CHAIN_START. */
typedef struct {
    int32_t key_tick, last_tick;
} SliceChain;

#define SLICE_CHAIN_START ((SliceChain){-1, -1})

/* Moves the chain on to `span` if it can be decoded: a later key, or the very next slice. */
bool slice_chain_follow(SliceChain *chain, const SliceSpan *span);

typedef struct Block Block;

/* An empty block for the header's cars and channels, to encode or to decode. */
Block *block_create(const Header *header);
/* NULL is allowed. */
void block_free(Block *block);
/* Empties it, to decode another. */
void block_clear(Block *block);

/* Whether the frames waiting to be encoded must go out before one of `tick` is added. */
bool block_slice_is_full(const Block *block, int32_t tick);

/* Adds a frame later than any before, starting a new block when one is due. */
void block_add(Block *block, const Frame *frame);

/* Appends the waiting frames as a key or slice chunk, if there are any. */
void block_encode(Block *block, Buffer *out);

/* Takes the frames of an untrusted chunk: the key if the block is empty, otherwise the next slice.
 * False, with no frames taken, for any other. */
bool block_decode(Block *block, const Chunk *chunk);

/* The tick of the nearest frame from `tick` on, going by `step` (1 or -1); -1 if there is none. */
int32_t block_find(const Block *block, int32_t tick, int step);

/* Fills `frame` for a tick that the block holds. Channels that the file lacks are zero. */
void block_frame(const Block *block, int32_t tick, Frame *frame);
