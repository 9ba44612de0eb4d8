#include "common/replay/block.h"

#include <string.h>

#include "common/replay/residuals.h"

enum { SLICE_HEAD_BYTES = 2, MASK_TICKS = 8, UNKNOWN_CHANNEL = -1 };

/* One channel of every car. Sample n stands for the nth period counted from the key's. */
typedef struct {
    Channel channel;
    int spacing;
    int id; /* in this version's table, or UNKNOWN_CHANNEL */
    int samples_per_car;
    int32_t *samples;
} Column;

struct Block {
    int car_count, column_count;
    Column columns[HEADER_MAX_CHANNELS];
    SliceChain chain;  /* of what is encoded or decoded */
    SliceSpan waiting; /* to be encoded; none while `present` is 0 */
    bool present[BLOCK_TICKS];
    bool spoilt; /* a slice would not inflate, and nothing that claims its place is tried */
    Residuals *residuals;
};

bool slice_span(const Chunk *chunk, SliceSpan *span) {
    bool key = chunk->type == CHUNK_KEY;
    if ((!key && chunk->type != CHUNK_SLICE) || chunk->payload.size < SLICE_HEAD_BYTES)
        return false;
    int back = chunk->payload.data[0];
    unsigned present = chunk->payload.data[1];
    if (!(present & 1) || key != (back == 0) || back > chunk->tick)
        return false;
    *span = (SliceSpan){key ? -1 : chunk->tick - back, chunk->tick,
                        chunk->tick + 31 - __builtin_clz(present), present};
    return span->last_tick <= RECORDING_LAST_TICK;
}

bool slice_chain_follow(SliceChain *chain, const SliceSpan *span) {
    if (span->previous_tick < 0) {
        if (span->first_tick <= chain->last_tick ||
            !key_may_follow(chain->key_tick, span->first_tick))
            return false;
        chain->key_tick = span->first_tick;
    } else if (span->previous_tick != chain->last_tick ||
               span->last_tick >= chain->key_tick + BLOCK_TICKS) {
        return false;
    }
    chain->last_tick = span->last_tick;
    return true;
}

static int find_channel(const StoredChannel *stored) {
    for (int id = 0; id < CHANNEL_COUNT; id++)
        if (strcmp(channels[id].name, stored->name) == 0 &&
            channels[id].resolution == stored->resolution)
            return id;
    return UNKNOWN_CHANNEL;
}

Block *block_create(const Header *header) {
    Block *block = memory_alloc(1, sizeof *block);
    block->car_count = header->car_count;
    block->column_count = header->channel_count;
    for (int i = 0; i < header->channel_count; i++) {
        const StoredChannel *stored = &header->channels[i];
        int samples_per_car = BLOCK_TICKS / stored->period + 2;
        block->columns[i] = (Column){
            .channel = {.period = stored->period,
                        .predictor = stored->predictor,
                        .wrap = stored->wrap,
                        .min = stored->min,
                        .max = stored->max},
            .spacing = stored->spacing,
            .id = find_channel(stored),
            .samples_per_car = samples_per_car,
            .samples = memory_alloc((size_t)samples_per_car * block->car_count, sizeof(int32_t)),
        };
    }
    block->residuals = residuals_create(block->column_count * block->car_count * MASK_TICKS);
    block_clear(block);
    return block;
}

void block_free(Block *block) {
    if (!block)
        return;
    for (int i = 0; i < block->column_count; i++)
        free(block->columns[i].samples);
    residuals_free(block->residuals);
    free(block);
}

void block_clear(Block *block) {
    block->chain = SLICE_CHAIN_START;
    block->spoilt = false;
    memset(block->present, 0, sizeof block->present);
}

static int sample_index(const Column *column, int32_t key_tick, int32_t tick) {
    return tick / column->channel.period - key_tick / column->channel.period;
}

/* Near the key, the spacing shrinks to what there is room for. */
static int32_t extrapolate(const Column *column, const int32_t *samples, int n) {
    int degree = (int)column->channel.predictor;
    int known = mini(n, degree + 1), spacing = column->spacing;
    if (n <= degree * spacing)
        spacing = known > 1 ? (n - 1) / (known - 1) : 1;
    int32_t past[PREDICTOR_POINTS] = {0};
    for (int i = 0; i < known; i++)
        past[i] = samples[n - 1 - i * spacing];
    return channel_predict(&column->channel, past, known, spacing, 1);
}

typedef enum { ENCODE, DECODE } Direction;

/* The one walk that both directions take. A sample that no frame stands for takes the predicted
 * value, so that a hole disturbs the guesses after it as little as it can. */
static inline void code_column(Block *block, const Column *column, const SliceSpan *span,
                               Direction direction) {
    int32_t key_tick = block->chain.key_tick;
    int first =
        span->previous_tick < 0 ? 0 : sample_index(column, key_tick, span->previous_tick) + 1;
    int last = sample_index(column, key_tick, span->last_tick);
    bool stored[BLOCK_TICKS + 2] = {0};
    for (int i = 0; i < MASK_TICKS; i++)
        if (span->present >> i & 1)
            stored[sample_index(column, key_tick, span->first_tick + i)] = true;
    /* Copies, which the compiler knows that no store to a sample can change. */
    const Channel channel = column->channel;
    Residuals residuals = *block->residuals;
    for (int car = 0; car < block->car_count; car++) {
        int32_t *samples = column->samples + car * column->samples_per_car;
        for (int n = first; n <= last; n++) {
            bool held = channel.predictor == PREDICT_HOLD && n > 0;
            int32_t guess = held ? samples[n - 1] : extrapolate(column, samples, n);
            if (!stored[n])
                samples[n] = guess;
            else if (direction == ENCODE)
                residuals_put(&residuals, channel_difference(&channel, samples[n], guess));
            else
                samples[n] = channel_limit(&channel, (int64_t)guess + residuals_get(&residuals));
        }
    }
    *block->residuals = residuals;
}

bool block_slice_is_full(const Block *block, int32_t tick) {
    return block->waiting.present && tick / SLICE_TICKS != block->waiting.first_tick / SLICE_TICKS;
}

void block_add(Block *block, const Frame *frame) {
    SliceSpan *span = &block->waiting;
    SliceChain *chain = &block->chain;
    int32_t tick = frame->tick, before = span->present ? span->last_tick : chain->last_tick;
    if (before < 0 || key_may_follow(chain->key_tick, tick)) {
        chain->key_tick = tick;
        before = -1;
    }
    if (!span->present)
        *span = (SliceSpan){.previous_tick = before, .first_tick = tick};
    span->last_tick = tick;
    span->present |= 1U << (tick - span->first_tick);

    for (const Column *column = block->columns; column < block->columns + block->column_count;
         column++) {
        int n = sample_index(column, chain->key_tick, tick);
        if (before >= 0 && n == sample_index(column, chain->key_tick, before))
            continue;
        for (int car = 0; car < block->car_count; car++) {
            int32_t value = column->id == UNKNOWN_CHANNEL ? 0 : frame->cars[car].values[column->id];
            column->samples[car * column->samples_per_car + n] =
                channel_limit(&column->channel, value);
        }
    }
}

void block_encode(Block *block, Buffer *out) {
    SliceSpan *span = &block->waiting;
    if (!span->present)
        return;
    bool key = span->previous_tick < 0;
    for (int i = 0; i < block->column_count; i++)
        code_column(block, &block->columns[i], span, ENCODE);
    Buffer payload = {0};
    buffer_put_uint(&payload, key ? 0 : (uint64_t)(span->first_tick - span->previous_tick), 1);
    buffer_put_uint(&payload, span->present, 1);
    residuals_deflate(block->residuals, &payload);
    chunk_write(out, key ? CHUNK_KEY : CHUNK_SLICE, span->first_tick, buffer_bytes(&payload));
    buffer_free(&payload);
    block->chain.last_tick = span->last_tick;
    span->present = 0;
}

bool block_decode(Block *block, const Chunk *chunk) {
    SliceSpan span;
    SliceChain before = block->chain;
    if (block->spoilt || !slice_span(chunk, &span) || span.previous_tick != before.last_tick ||
        !slice_chain_follow(&block->chain, &span))
        return false;
    Bytes deflated = {chunk->payload.data + SLICE_HEAD_BYTES,
                      chunk->payload.size - SLICE_HEAD_BYTES};
    if (!residuals_inflate(block->residuals, deflated)) {
        block->chain = before;
        block->spoilt = true;
        return false;
    }
    for (int i = 0; i < block->column_count; i++)
        code_column(block, &block->columns[i], &span, DECODE);
    for (int32_t tick = span.first_tick; tick <= span.last_tick; tick++)
        block->present[tick - block->chain.key_tick] = span.present >> (tick - span.first_tick) & 1;
    return true;
}

int32_t block_find(const Block *block, int32_t tick, int step) {
    int32_t first = block->chain.key_tick, last = block->chain.last_tick;
    if (first < 0)
        return -1;
    for (tick = step > 0 ? maxi(tick, first) : mini(tick, last); tick >= first && tick <= last;
         tick += step)
        if (block->present[tick - first])
            return tick;
    return -1;
}

void block_frame(const Block *block, int32_t tick, Frame *frame) {
    CarFrame blank;
    for (int id = 0; id < CHANNEL_COUNT; id++)
        blank.values[id] = channel_limit(&channels[id], 0);
    frame->tick = tick;
    frame->car_count = block->car_count;
    for (int car = 0; car < block->car_count; car++)
        frame->cars[car] = blank;
    for (const Column *column = block->columns; column < block->columns + block->column_count;
         column++) {
        if (column->id == UNKNOWN_CHANNEL)
            continue;
        const Channel channel = channels[column->id];
        const int32_t *sample = column->samples + sample_index(column, block->chain.key_tick, tick);
        int id = column->id, stride = column->samples_per_car;
        for (CarFrame *car = frame->cars, *end = car + block->car_count; car < end; car++) {
            car->values[id] = channel_limit(&channel, *sample);
            sample += stride;
        }
    }
}
