#include "common/replay/header.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

/* Any two counts can then be subtracted in 32 bits. */
enum { LARGEST_COUNT = 1 << 29 };

static const Field provenance_fields[] = {
    {FIELD(Provenance, program, FIELD_TEXT)},
    {FIELD(Provenance, simulation_version, FIELD_INT)},
    {FIELD(Provenance, started_unix_s, FIELD_INT), .min = 0, .max = 2e11},
    {FIELD(Provenance, track, FIELD_TEXT)},
};
static const Schema provenance_schema = SCHEMA(Provenance, provenance_fields);

static const Field channel_fields[] = {
    {FIELD(StoredChannel, name, FIELD_TEXT)},
    {FIELD(StoredChannel, unit, FIELD_TEXT), .optional = true},
    {FIELD(StoredChannel, resolution, FIELD_FLOAT)},
    {FIELD(StoredChannel, period, FIELD_INT), .min = 1, .max = TICK_HZ},
    {FIELD(StoredChannel, predictor, FIELD_INT), .max = PREDICT_QUADRATIC, .optional = true},
    {FIELD(StoredChannel, spacing, FIELD_INT), .min = 1, .max = TICK_HZ},
    {FIELD(StoredChannel, wrap, FIELD_INT), .max = LARGEST_COUNT, .optional = true},
    {FIELD(StoredChannel, min, FIELD_INT), .min = -LARGEST_COUNT, .max = LARGEST_COUNT},
    {FIELD(StoredChannel, max, FIELD_INT), .min = -LARGEST_COUNT, .max = LARGEST_COUNT},
};
static const Schema channel_schema = SCHEMA(StoredChannel, channel_fields);

static const Field header_fields[] = {
    {FIELD(Header, provenance, FIELD_STRUCT), .schema = &provenance_schema},
    {FIELD(Header, session, FIELD_INT), .max = SESSION_COUNT - 1},
    {FIELD_LIST(Header, drivers, car_count, FIELD_TEXT), .max = LIMIT_NAME_CHARS},
    {FIELD_LIST(Header, channels, channel_count, FIELD_STRUCT), .schema = &channel_schema},
};
static const Schema header_schema = SCHEMA(Header, header_fields);

static StoredChannel store_channel(const Channel *channel) {
    /* Samples further apart amplify the rounding in them less, but follow a change more slowly. */
    static const int spacings[] = {
        [PREDICT_HOLD] = 1, [PREDICT_LINEAR] = 2, [PREDICT_QUADRATIC] = 3};
    StoredChannel stored = {.resolution = channel->resolution,
                            .period = channel->period,
                            .predictor = channel->predictor,
                            .spacing = channel->period == 1 ? spacings[channel->predictor] : 1,
                            .wrap = channel->wrap,
                            .min = channel->min,
                            .max = channel->max};
    snprintf(stored.name, sizeof stored.name, "%s", channel->name);
    snprintf(stored.unit, sizeof stored.unit, "%s", channel->unit);
    return stored;
}

void header_write(const RaceSetup *setup, Buffer *out) {
    Header header = {.provenance = {CHICANE_VERSION, SIMULATION_VERSION, time(NULL)},
                     .session = setup->session,
                     .car_count = setup->car_count,
                     .channel_count = CHANNEL_COUNT};
    memcpy(header.provenance.track, setup->track->name, NAME_BYTES);
    for (int car = 0; car < setup->car_count; car++)
        memcpy(header.drivers[car], setup->entrants[car].name, NAME_BYTES);
    for (int id = 0; id < CHANNEL_COUNT; id++)
        header.channels[id] = store_channel(&channels[id]);

    Buffer payload = {0};
    signature_write(out);
    schema_pack(&header_schema, &header, &payload);
    chunk_write(out, CHUNK_HEADER, 0, buffer_bytes(&payload));
    payload.size = 0;
    race_setup_pack(setup, &payload);
    chunk_write(out, CHUNK_SETUP, 0, buffer_bytes(&payload));
    buffer_free(&payload);
}

bool header_unpack(const Chunk *chunk, Header *header, Error *error) {
    Bytes payload = chunk->payload;
    if (chunk->type != CHUNK_HEADER)
        return header_refuse(CHUNK_INTACT, "header", error);
    if (!schema_unpack(&header_schema, &payload, header, error))
        return error_prefix(error, "the recording's header is wrong");
    if (header->car_count == 0)
        return error_set(error, "the recording's header lists no drivers");
    for (int i = 0; i < header->channel_count; i++) {
        const StoredChannel *channel = &header->channels[i];
        if (channel->min > channel->max ||
            (channel->wrap && channel->wrap != channel->max - channel->min + 1))
            return error_set(error, "the recording's channel \"%s\" has an impossible range",
                             channel->name);
    }
    return true;
}

bool header_read(ChunkFile *file, Header *header, uint64_t *setup_offset, Error *error) {
    if (!signature_check(chunk_file_read(file, 0, SIGNATURE_BYTES), error))
        return false;
    Chunk chunk;
    ChunkState state = chunk_file_parse(file, SIGNATURE_BYTES, &chunk);
    *setup_offset = SIGNATURE_BYTES + chunk.size;
    return state == CHUNK_INTACT ? header_unpack(&chunk, header, error)
                                 : header_refuse(state, "header", error);
}

bool header_refuse(ChunkState state, const char *what, Error *error) {
    if (state == CHUNK_SHORT)
        return error_set(error, "the recording is cut off in its %s, before any of the race", what);
    return error_set(error, "the recording's %s is damaged, and nothing can be read without it",
                     what);
}
