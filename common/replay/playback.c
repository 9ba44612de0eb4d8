#include "common/replay/playback.h"

enum {
    CACHED_BLOCKS = 3, /* a window can straddle two, while a ghost or a search uses another */
    CACHED_FRAMES = 32,
    WINDOW_FRAMES = 2 * MOMENT_REACH + 4,
    NO_TICK = -1,
};

typedef struct {
    Block *block;
    int32_t key_tick;
    ChunkWalk walk; /* how far its chunks have been read */
    uint64_t used;
} CachedBlock;

struct Playback {
    ChunkFile *file;
    const Header *header;
    const Index *index;
    CachedBlock blocks[CACHED_BLOCKS];
    uint64_t uses;
    Frame frames[CACHED_FRAMES]; /* by tick, round and round; unused while it has no cars */
    Frame beyond[2];             /* either side of a gap, where they might share a place above */
    const Frame *window[WINDOW_FRAMES];
};

Playback *playback_create(ChunkFile *file, const Header *header, const Index *index) {
    Playback *playback = memory_alloc(1, sizeof *playback);
    playback->file = file;
    playback->header = header;
    playback->index = index;
    return playback;
}

void playback_free(Playback *playback) {
    for (int i = 0; playback && i < CACHED_BLOCKS; i++)
        block_free(playback->blocks[i].block);
    free(playback);
}

static CachedBlock *claim_block(Playback *playback, KeyEntry key) {
    CachedBlock *oldest = playback->blocks;
    for (CachedBlock *cached = playback->blocks; cached < playback->blocks + CACHED_BLOCKS;
         cached++) {
        if (cached->block && cached->key_tick == key.tick)
            return cached;
        if (cached->used < oldest->used)
            oldest = cached;
    }
    Block *block = oldest->block ? oldest->block : block_create(playback->header);
    block_clear(block);
    *oldest = (CachedBlock){block, key.tick, {.offset = key.offset}};
    return oldest;
}

/* The block of the index's key `number`, with all that the file so far has of it. */
static const Block *load_block(Playback *playback, int number) {
    const Index *index = playback->index;
    CachedBlock *cached = claim_block(playback, index->keys.items[number]);
    cached->used = ++playback->uses;
    bool last = number + 1 == index->keys.count;
    uint64_t end = last ? playback->file->size : index->keys.items[number + 1].offset;
    int32_t end_tick = last ? index->chain.last_tick + 1 : index->keys.items[number + 1].tick;
    Chunk chunk;
    SliceSpan span;
    /* The index is no more trusted than the chunks: a block is held to the ticks that it promises.
     */
    while (chunk_file_next(playback->file, &cached->walk, end, &chunk))
        if (slice_span(&chunk, &span) && span.last_tick < end_tick &&
            (chunk.type != CHUNK_KEY || chunk.tick == cached->key_tick))
            block_decode(cached->block, &chunk);
    return cached->block;
}

static Frame *place_for(Playback *playback, int32_t tick) {
    return &playback->frames[(uint32_t)tick % CACHED_FRAMES];
}

static bool holds(const Frame *frame, int32_t tick) {
    return frame->car_count && frame->tick == tick;
}

/* The tick of the nearest frame from `tick` towards `limit`, and its block; or NO_TICK. */
static int32_t search(Playback *playback, int32_t tick, int step, int32_t limit,
                      const Block **block) {
    const Index *index = playback->index;
    int number = index_find(index, tick);
    for (number = step > 0 ? maxi(number, 0) : number; number >= 0 && number < index->keys.count;
         number += step) {
        int32_t key_tick = index->keys.items[number].tick;
        if (step > 0 ? key_tick > limit : key_tick + BLOCK_TICKS <= limit)
            break;
        *block = load_block(playback, number);
        int32_t found = block_find(*block, tick, step);
        if (found != NO_TICK)
            return (step > 0 ? found <= limit : found >= limit) ? found : NO_TICK;
    }
    return NO_TICK;
}

static const Frame *nearest_within(Playback *playback, int32_t tick, int step, int32_t limit) {
    if (holds(place_for(playback, tick), tick))
        return place_for(playback, tick);
    const Block *block = NULL;
    int32_t found = search(playback, tick, step, limit, &block);
    if (found == NO_TICK)
        return NULL;
    Frame *frame = place_for(playback, found);
    if (!holds(frame, found))
        block_frame(block, found, frame);
    return frame;
}

const Frame *playback_nearest(Playback *playback, int32_t tick, int step) {
    return nearest_within(playback, tick, step, step > 0 ? RECORDING_LAST_TICK : 0);
}

/* Like playback_nearest, but in memory that no other frame of the window can take. */
static const Frame *frame_beyond(Playback *playback, int32_t tick, int step) {
    const Block *block = NULL;
    int32_t found = search(playback, tick, step, step > 0 ? RECORDING_LAST_TICK : 0, &block);
    if (found == NO_TICK)
        return NULL;
    block_frame(block, found, &playback->beyond[step > 0]);
    return &playback->beyond[step > 0];
}

FrameWindow playback_window(Playback *playback, double tick) {
    const Index *index = playback->index;
    if (!index->keys.count)
        return (FrameWindow){0};
    tick = fmin(fmax(tick, index->keys.items[0].tick), index->chain.last_tick);
    int32_t low = (int32_t)ceil(tick - MOMENT_REACH), high = (int32_t)floor(tick + MOMENT_REACH);
    const Frame **first = playback->window + 1, **end = first, *frame;
    for (int32_t next = low; next <= high && (frame = nearest_within(playback, next, 1, high));
         next = frame->tick + 1)
        *end++ = frame;

    bool none_before = first == end || first[0]->tick > tick;
    bool none_after = first == end || end[-1]->tick < tick;
    if (none_before && (frame = frame_beyond(playback, low - 1, -1)))
        *--first = frame;
    if (none_after && (frame = frame_beyond(playback, high + 1, 1)))
        *end++ = frame;
    return (FrameWindow){first, (int)(end - first)};
}
