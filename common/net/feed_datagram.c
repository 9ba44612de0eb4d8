#include "common/net/feed_datagram.h"

enum {
    TICK_BITS = 12,
    SHORT_TICKS = 1 << TICK_BITS,
    NO_INPUT = INT8_MIN,

    /* The form byte, whose low bits are the baseline's spacing. */
    FORM_SPACING = SNAPSHOT_MAX_SPACING,
    FORM_THIRD_FRAME = 1 << 3,
    FORM_SLIPSTREAMS = 1 << 4,
    FORM_EXACT = 1 << 5,
    FORM_ALL = (1 << 6) - 1,
};

uint16_t snapshot_car_hash(const RaceCar *car) {
    uint64_t hash = hash_bytes(HASH_START, car, sizeof *car);
    return (uint16_t)(hash ^ hash >> 16 ^ hash >> 32 ^ hash >> 48);
}

void snapshot_datagram_pack(const SnapshotDatagram *datagram, Buffer *out) {
    Baseline baseline = datagram->baseline;
    int stamp = datagram->serial % RACE_SERIALS << TICK_BITS | datagram->tick % SHORT_TICKS;
    int form = baseline.spacing | (baseline.count > 2 ? FORM_THIRD_FRAME : 0) |
               (datagram->slipstreams.size ? FORM_SLIPSTREAMS : 0) |
               (datagram->has_exact ? FORM_EXACT : 0);
    int slack = datagram->input_tick == NO_TICK
                    ? NO_INPUT
                    : clampi(datagram->input_tick - datagram->tick, NO_INPUT, INT8_MAX);
    buffer_put_uint(out, (uint64_t)stamp, 2);
    buffer_put_uint(out, (uint64_t)baseline.age, 1);
    buffer_put_uint(out, (uint64_t)form, 1);
    buffer_put_uint(out, (uint64_t)slack, 1);
    buffer_put_uint(out, datagram->car_hash, 2);
    if (baseline.count == 0)
        buffer_put_uint(out, (uint64_t)datagram->tick / SHORT_TICKS, 2);
    buffer_append(out, datagram->slipstreams.data, datagram->slipstreams.size);
    if (datagram->has_exact) {
        buffer_put_uint(out, (uint64_t)datagram->exact_age, 1);
        buffer_put_varint(out, datagram->exact.size);
        buffer_append(out, datagram->exact.data, datagram->exact.size);
    }
    buffer_append(out, datagram->frame.data, datagram->frame.size);
}

static Bytes take_bytes(Reader *reader, uint64_t size) {
    const uint8_t *data = reader_take(reader, size);
    return (Bytes){data, data ? size : 0};
}

static int32_t nearest_tick(int low_bits, int32_t near_tick) {
    int ahead = (low_bits - near_tick + SHORT_TICKS / 2) & (SHORT_TICKS - 1);
    return near_tick + ahead - SHORT_TICKS / 2;
}

bool snapshot_datagram_unpack(Bytes bytes, int32_t near_tick, SnapshotDatagram *datagram) {
    Reader reader = {bytes};
    int stamp = (int)reader_uint(&reader, 2);
    int age = (int)reader_uint(&reader, 1);
    int form = (int)reader_uint(&reader, 1);
    int slack = ((int)reader_uint(&reader, 1) ^ 0x80) - 0x80;
    *datagram = (SnapshotDatagram){.serial = stamp >> TICK_BITS, .has_exact = form & FORM_EXACT};
    datagram->car_hash = (uint16_t)reader_uint(&reader, 2);
    if (age == 0) {
        if (form != FORM_EXACT)
            return false;
        datagram->tick = (int32_t)reader_uint(&reader, 2) * SHORT_TICKS + stamp % SHORT_TICKS;
    } else {
        int spacing = form & FORM_SPACING;
        int count = spacing == 0 ? 1 : form & FORM_THIRD_FRAME ? 3 : 2;
        datagram->baseline = (Baseline){count, age, spacing};
        datagram->tick = nearest_tick(stamp % SHORT_TICKS, near_tick);
    }
    datagram->input_tick = slack == NO_INPUT ? NO_TICK : maxi(datagram->tick + slack, NO_TICK);
    if (form & FORM_SLIPSTREAMS)
        datagram->slipstreams = take_bytes(&reader, (uint64_t)age - 1);
    if (datagram->has_exact) {
        datagram->exact_age = (int)reader_uint(&reader, 1);
        datagram->exact = take_bytes(&reader, reader_varint(&reader));
    }
    datagram->frame = reader.rest;
    return !reader.failed && form <= FORM_ALL && age < SNAPSHOT_HISTORY && datagram->tick >= 0 &&
           datagram->tick <= LAST_TICK;
}
