#include "common/replay/index.h"

enum { ENDING_BYTES = CHUNK_HEAD_BYTES + 8 + 4 + 4 + 1 };

bool index_add(Index *index, const Chunk *chunk, uint64_t offset) {
    SliceSpan span;
    if (!slice_span(chunk, &span) || !slice_chain_follow(&index->chain, &span))
        return false;
    if (chunk->type == CHUNK_KEY)
        *ARRAY_PUSH(index->keys) = (KeyEntry){chunk->tick, offset};
    return true;
}

int index_find(const Index *index, int32_t tick) {
    int low = 0, high = index->keys.count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (index->keys.items[middle].tick <= tick)
            low = middle + 1;
        else
            high = middle;
    }
    return low - 1;
}

void index_write(const Index *index, Bytes records, int winner, uint64_t offset, Buffer *out) {
    Buffer payload = {0};
    KeyEntry previous = {0};
    buffer_put_varint(&payload, (uint64_t)index->keys.count);
    for (int i = 0; i < index->keys.count; i++) {
        KeyEntry key = index->keys.items[i];
        buffer_put_varint(&payload, (uint64_t)(key.tick - previous.tick));
        buffer_put_varint(&payload, key.offset - previous.offset);
        previous = key;
    }
    buffer_append(&payload, records.data, records.size);
    /* A reader that finds no index gathers its own. */
    if (payload.size <= CHUNK_LARGEST_BYTES)
        chunk_write(out, CHUNK_INDEX, 0, buffer_bytes(&payload));

    payload.size = 0;
    buffer_put_uint(&payload, offset, 8);
    buffer_put_uint(&payload, (uint32_t)(index->keys.count ? index->keys.items[0].tick : -1), 4);
    buffer_put_uint(&payload, (uint32_t)index->chain.last_tick, 4);
    buffer_put_uint(&payload, (uint64_t)winner, 1);
    chunk_write(out, CHUNK_END, 0, buffer_bytes(&payload));
    buffer_free(&payload);
}

bool ending_read(ChunkFile *file, Ending *ending) {
    Chunk chunk;
    if (file->size < ENDING_BYTES ||
        chunk_file_parse(file, file->size - ENDING_BYTES, &chunk) != CHUNK_INTACT ||
        chunk.type != CHUNK_END)
        return false;
    Reader reader = {chunk.payload};
    ending->index_offset = reader_uint(&reader, 8);
    ending->first_tick = (int32_t)reader_uint(&reader, 4);
    ending->last_tick = (int32_t)reader_uint(&reader, 4);
    ending->winner = (int)reader_uint(&reader, 1);
    return !reader.failed && ending->first_tick >= -1 && ending->first_tick <= ending->last_tick &&
           ending->last_tick <= RECORDING_LAST_TICK;
}

static bool read_keys(Reader *reader, const Ending *ending, Index *index) {
    KeyEntry key = {0};
    for (uint64_t left = reader_varint(reader); left > 0; left--) {
        uint64_t ticks = reader_varint(reader), bytes = reader_varint(reader);
        if (reader->failed || ticks >= (uint64_t)ending->last_tick + 1 - (uint64_t)key.tick ||
            bytes <= CHUNK_HEAD_BYTES || bytes >= ending->index_offset - key.offset)
            return false;
        if (index->keys.count && !key_may_follow(key.tick, key.tick + (int32_t)ticks))
            return false;
        key = (KeyEntry){key.tick + (int32_t)ticks, key.offset + bytes};
        *ARRAY_PUSH(index->keys) = key;
    }
    index->chain = (SliceChain){key.tick, ending->last_tick};
    return !reader->failed && index->keys.count > 0;
}

bool index_read(ChunkFile *file, const Ending *ending, Index *index, Bytes *records) {
    Chunk chunk;
    if (ending->index_offset >= file->size ||
        chunk_file_parse(file, ending->index_offset, &chunk) != CHUNK_INTACT ||
        chunk.type != CHUNK_INDEX)
        return false;
    Reader reader = {chunk.payload};
    if (!read_keys(&reader, ending, index)) {
        free(index->keys.items);
        *index = INDEX_EMPTY;
        return false;
    }
    *records = reader.rest;
    return true;
}
