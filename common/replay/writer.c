#include "common/replay/writer.h"

#include <assert.h>
#include <string.h>

#include "common/replay/index.h"
#include "common/replay/journal.h"

enum { EVENT_CHUNK_BYTES = 32768 };

struct Writer {
    WriterOutputs outputs;
    Block *block; /* NULL until there is a header */
    int car_count;
    int32_t last_tick; /* of the frames added or relayed */
    Buffer records;    /* waiting for their chunk */
    Buffer chunk;      /* scratch */
    Buffer relayed;    /* received, but not yet a whole piece */
    size_t awaited;    /* how many bytes that must have before it is worth another look */
    bool refusing;

    /* For the index. */
    uint64_t offset;
    Index index;
    Buffer all_records;
    int winner;
};

static void write_to_files(Writer *writer, Bytes bytes) {
    if (writer->outputs.file)
        sink_write(writer->outputs.file, bytes);
    if (writer->outputs.stream)
        fwrite(bytes.data, 1, bytes.size, writer->outputs.stream);
    writer->offset += bytes.size;
}

static void send_piece(Writer *writer, PieceKind kind, int32_t tick, Bytes bytes) {
    write_to_files(writer, bytes);
    if (writer->outputs.piece)
        writer->outputs.piece(&(Piece){kind, tick, bytes}, writer->outputs.context);
}

static void note_records(Writer *writer, Bytes records) {
    Results results;
    if (writer->winner == NO_WINNER && records_find_results(records, writer->car_count, &results))
        writer->winner = results.standings[0].car;
    if (writer->all_records.size <= CHUNK_LARGEST_BYTES)
        buffer_append(&writer->all_records, records.data, records.size);
}

/* Every chunk after the header passes through here, whether it was made or relayed. */
static void send_chunk(Writer *writer, const Chunk *chunk) {
    Bytes bytes = {chunk->payload.data - CHUNK_HEAD_BYTES, chunk->size};
    PieceKind kind = PIECE_EVENTS;
    if (chunk->type == CHUNK_EVENTS)
        note_records(writer, chunk->payload);
    else if (index_add(&writer->index, chunk, writer->offset))
        kind = chunk->type == CHUNK_KEY ? PIECE_KEY : PIECE_FRAMES;
    else
        return;
    writer->last_tick = maxi(writer->last_tick, writer->index.chain.last_tick);
    Error ignored; /* only a header can be refused */
    if (writer->outputs.live)
        recording_append(writer->outputs.live, bytes, &ignored);
    send_piece(writer, kind, kind == PIECE_EVENTS ? chunk->tick : writer->index.chain.last_tick,
               bytes);
}

static void send_made_chunk(Writer *writer) {
    Chunk chunk;
    if (chunk_parse(buffer_bytes(&writer->chunk), &chunk) == CHUNK_INTACT)
        send_chunk(writer, &chunk);
    writer->chunk.size = 0;
}

/* Takes the header piece from the front of `bytes` if all of it is there. */
static bool take_header(Writer *writer, Bytes *bytes, Error *error) {
    if (bytes->size < SIGNATURE_BYTES)
        return true;
    if (!signature_check(*bytes, error))
        return false;
    static const struct {
        ChunkType type;
        const char *name;
    } parts[] = {{CHUNK_HEADER, "header"}, {CHUNK_SETUP, "set-up"}};
    Chunk chunks[COUNT_OF(parts)];
    size_t size = SIGNATURE_BYTES;
    for (int i = 0; i < COUNT_OF(parts); i++) {
        ChunkState state = chunk_parse((Bytes){bytes->data + size, bytes->size - size}, &chunks[i]);
        if (state == CHUNK_SHORT) {
            writer->awaited = size + chunks[i].size;
            return true;
        }
        if (state != CHUNK_INTACT || chunks[i].type != (int)parts[i].type)
            return header_refuse(state, parts[i].name, error);
        size += chunks[i].size;
    }
    Header header;
    Bytes piece = {bytes->data, size};
    if (!header_unpack(&chunks[0], &header, error) ||
        (writer->outputs.live && !recording_append(writer->outputs.live, piece, error)))
        return false;
    if (writer->outputs.open_file)
        writer->outputs.file = writer->outputs.open_file(writer->outputs.context);
    writer->awaited = 0;
    writer->block = block_create(&header);
    writer->car_count = header.car_count;
    send_piece(writer, PIECE_HEADER, 0, piece);
    *bytes = (Bytes){bytes->data + size, bytes->size - size};
    return true;
}

static bool take_chunks(Writer *writer, Bytes *bytes, Error *error) {
    Chunk chunk;
    ChunkState state;
    while ((state = chunk_parse(*bytes, &chunk)) == CHUNK_INTACT) {
        if (writer->offset > RECORDING_LARGEST_BYTES)
            return error_set(error, "the recording is past the limit of 4 GiB");
        send_chunk(writer, &chunk);
        *bytes = (Bytes){bytes->data + chunk.size, bytes->size - chunk.size};
    }
    return state == CHUNK_SHORT || error_set(error, "the recording is damaged");
}

bool writer_relay(Writer *writer, Bytes bytes, Error *error) {
    if (writer->refusing)
        return error_set(error, "the recording is damaged");
    Buffer *relayed = &writer->relayed;
    buffer_append(relayed, bytes.data, bytes.size);
    if (relayed->size < writer->awaited)
        return true;
    Bytes rest = buffer_bytes(relayed);
    bool ok = writer->block || take_header(writer, &rest, error);
    ok = ok && (!writer->block || take_chunks(writer, &rest, error));
    if (rest.size == 0)
        buffer_free(relayed);
    else if (rest.size < relayed->size)
        memmove(relayed->data, rest.data, relayed->size = rest.size);
    writer->refusing = !ok;
    return ok;
}

Writer *writer_create(const RaceSetup *setup, WriterOutputs outputs) {
    Writer *writer = memory_alloc(1, sizeof *writer);
    *writer =
        (Writer){.outputs = outputs, .last_tick = -1, .index = INDEX_EMPTY, .winner = NO_WINNER};
    if (setup) {
        Buffer header = {0};
        Error error;
        header_write(setup, &header);
        bool accepted = writer_relay(writer, buffer_bytes(&header), &error);
        assert(accepted);
        buffer_free(&header);
    }
    return writer;
}

/* Events go first, so that whoever has a frame also has all that led to it. */
void writer_flush(Writer *writer) {
    if (!writer->block)
        return;
    if (writer->records.size) {
        chunk_write(&writer->chunk, CHUNK_EVENTS, maxi(writer->last_tick, 0),
                    buffer_bytes(&writer->records));
        writer->records.size = 0;
        send_made_chunk(writer);
    }
    block_encode(writer->block, &writer->chunk);
    send_made_chunk(writer);
}

void writer_frame(Writer *writer, const Frame *frame) {
    if (!writer->block || frame->car_count != writer->car_count ||
        frame->tick <= writer->last_tick || frame->tick > RECORDING_LAST_TICK)
        return;
    if (block_slice_is_full(writer->block, frame->tick))
        writer_flush(writer);
    block_add(writer->block, frame);
    writer->last_tick = frame->tick;
    if (block_slice_is_full(writer->block, frame->tick + 1))
        writer_flush(writer);
}

static void flush_if_many(Writer *writer) {
    if (writer->records.size > EVENT_CHUNK_BYTES)
        writer_flush(writer);
}

void writer_event(Writer *writer, const RaceEvent *event) {
    record_event(event, &writer->records);
    flush_if_many(writer);
}

void writer_notice(Writer *writer, const Notice *notice) {
    record_notice(notice, &writer->records);
    flush_if_many(writer);
}

void writer_step(Writer *writer, const Race *race, const Frame *frame) {
    for (int i = 0; i < race->event_count; i++)
        writer_event(writer, &race->events[i]);
    writer_frame(writer, frame);
}

void writer_results(Writer *writer, const Race *race) {
    Results results = {.time_ms = race_time_ms(race->tick), .count = race->car_count};
    race_standings(race, results.standings);
    writer_copy_results(writer, &results);
}

/* The last frames go first, since a viewer takes the results for the end. */
void writer_copy_results(Writer *writer, const Results *results) {
    writer_flush(writer);
    record_results(results, &writer->records);
    writer_flush(writer);
}

void writer_close(Writer *writer) {
    if (!writer)
        return;
    writer_flush(writer);
    if (writer->block) {
        index_write(&writer->index, buffer_bytes(&writer->all_records), writer->winner,
                    writer->offset, &writer->chunk);
        write_to_files(writer, buffer_bytes(&writer->chunk));
    }
    block_free(writer->block);
    buffer_free(&writer->records);
    buffer_free(&writer->chunk);
    buffer_free(&writer->relayed);
    buffer_free(&writer->all_records);
    free(writer->index.keys.items);
    free(writer);
}
