#include "common/net/discovery.h"

#include <assert.h>
#include <string.h>

enum { MARK_BYTES = 8 };

static const char query_mark[MARK_BYTES + 1] = "CHICANE?", reply_mark[MARK_BYTES + 1] = "CHICANE!";

static const Field advert_fields[] = {
    {FIELD(Advert, id, FIELD_UINT)},
    {FIELD(Advert, protocol, FIELD_INT)},
    {FIELD(Advert, simulation, FIELD_INT)},
    {FIELD_NAME(Advert, name)},
    {FIELD_NAME(Advert, track)},
    {FIELD(Advert, phase, FIELD_INT), .max = PHASE_COUNT - 1},
    {FIELD(Advert, players, FIELD_INT), .max = LIMIT_CARS},
    {FIELD(Advert, max_players, FIELD_INT), .max = LIMIT_CARS},
    {FIELD(Advert, bots, FIELD_INT), .max = LIMIT_CARS},
    {FIELD(Advert, spectators, FIELD_INT), .max = LIMIT_SPECTATORS},
    {FIELD(Advert, password, FIELD_BOOL)},
};
static const Schema advert_schema = SCHEMA(Advert, advert_fields);

static bool read_opening(Reader *reader, const char *mark, uint64_t *stamp) {
    const uint8_t *found = reader_take(reader, MARK_BYTES);
    *stamp = reader_uint(reader, 8);
    return !reader->failed && memcmp(found, mark, MARK_BYTES) == 0;
}

void discovery_write_query(uint64_t stamp, Buffer *out) {
    enum { PADDING = DISCOVERY_BYTES - MARK_BYTES - 8 };
    buffer_append(out, query_mark, MARK_BYTES);
    buffer_put_uint(out, stamp, 8);
    memset(buffer_extend(out, PADDING), 0, PADDING);
}

bool discovery_read_query(Bytes datagram, uint64_t *stamp) {
    return read_opening(&(Reader){datagram}, query_mark, stamp) && datagram.size >= DISCOVERY_BYTES;
}

void discovery_write_reply(uint64_t stamp, const Advert *advert, Buffer *out) {
    size_t start = out->size;
    buffer_append(out, reply_mark, MARK_BYTES);
    buffer_put_uint(out, stamp, 8);
    schema_pack(&advert_schema, advert, out);
    assert(out->size - start <= DISCOVERY_BYTES);
}

bool discovery_read_reply(Bytes datagram, uint64_t *stamp, Advert *advert) {
    Reader reader = {datagram};
    Error ignored;
    return read_opening(&reader, reply_mark, stamp) &&
           schema_unpack(&advert_schema, &reader.rest, advert, &ignored);
}
