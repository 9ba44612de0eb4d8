#include "common/net/inputs.h"

#include <string.h>

#include "common/base/memory.h"
#include "common/base/scalar.h"

enum { NEVER_VERIFIED = UINT8_MAX };

/* The bytes of an input. Each is sent only when it differs from that of the input before. */
typedef struct {
    uint8_t bytes[6];
} WireInput;

static WireInput to_wire(CarInput input) {
    uint16_t steer = (uint16_t)input.steer;
    return (WireInput){
        {steer & 0xff, steer >> 8, input.throttle, input.brake, input.buttons, input.assists}};
}

static CarInput from_wire(WireInput wire) {
    const uint8_t *bytes = wire.bytes;
    return (CarInput){.steer = (int16_t)(bytes[0] | bytes[1] << 8),
                      .throttle = bytes[2],
                      .brake = bytes[3],
                      .buttons = bytes[4],
                      .assists = bytes[5]};
}

CarInput input_from_driver(CarInput input) {
    return (CarInput){.steer = (int16_t)clampi(input.steer, -STEER_MAX, STEER_MAX),
                      .throttle = (uint8_t)mini(input.throttle, PEDAL_MAX),
                      .brake = (uint8_t)mini(input.brake, PEDAL_MAX),
                      .buttons = input.buttons & BUTTON_ALL,
                      .assists = input.assists & ASSIST_ALL};
}

void inputs_pack(const InputDatagram *datagram, Buffer *out) {
    const Receipt *receipt = &datagram->receipt;
    int unverified = receipt->verified == NO_TICK
                         ? NEVER_VERIFIED
                         : mini(receipt->newest - receipt->verified, NEVER_VERIFIED);
    buffer_put_uint(out, (uint64_t)datagram->serial % RACE_SERIALS, 1);
    buffer_put_uint(out, (uint64_t)receipt->newest, 3);
    buffer_put_uint(out, receipt->held, 2);
    buffer_put_uint(out, (uint64_t)unverified, 1);
    buffer_put_uint(out, (uint64_t)datagram->last_tick, 3);
    WireInput before = {{0}};
    for (int i = 0; i < datagram->count; i++) {
        WireInput wire = to_wire(datagram->inputs[i]);
        size_t changes = out->size;
        buffer_put_uint(out, 0, 1);
        for (int k = 0; k < COUNT_OF(wire.bytes); k++) {
            if (wire.bytes[k] != before.bytes[k]) {
                out->data[changes] |= (uint8_t)(1 << k);
                buffer_put_uint(out, wire.bytes[k], 1);
            }
        }
        before = wire;
    }
}

/* Changes `wire` into the next input. */
static bool read_input(Reader *reader, WireInput *wire, CarInput *input) {
    uint64_t changes = reader_uint(reader, 1);
    for (int k = 0; k < COUNT_OF(wire->bytes); k++)
        if (changes >> k & 1)
            wire->bytes[k] = (uint8_t)reader_uint(reader, 1);
    CarInput given = from_wire(*wire);
    *input = input_from_driver(given);
    return !reader->failed && changes >> COUNT_OF(wire->bytes) == 0 &&
           memcmp(input, &given, sizeof given) == 0;
}

bool inputs_unpack(Bytes bytes, InputDatagram *datagram) {
    Reader reader = {bytes};
    Receipt *receipt = &datagram->receipt;
    datagram->serial = (int)reader_uint(&reader, 1);
    receipt->newest = (int32_t)reader_uint(&reader, 3);
    receipt->held = (uint32_t)reader_uint(&reader, 2);
    int unverified = (int)reader_uint(&reader, 1);
    receipt->verified = unverified == NEVER_VERIFIED ? NO_TICK : receipt->newest - unverified;
    datagram->last_tick = (int32_t)reader_uint(&reader, 3);
    if (reader.failed || datagram->serial >= RACE_SERIALS || receipt->verified < NO_TICK)
        return false;
    WireInput wire = {{0}};
    for (datagram->count = 0; reader.rest.size > 0; datagram->count++)
        if (datagram->count == INPUTS_MAX ||
            !read_input(&reader, &wire, &datagram->inputs[datagram->count]))
            return false;
    return datagram->count > 0 && datagram->count <= datagram->last_tick;
}
