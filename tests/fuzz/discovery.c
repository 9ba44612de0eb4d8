/* UDP packets from anyone: discovery queries and replies, and the screening of ENet's. */
#include "common/net/discovery.h"

#include <assert.h>

#include "common/net/screening.h"
#include "tests/support/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint64_t stamp;
    Advert advert;
    bool is_query = discovery_read_query((Bytes){data, size}, &stamp);
    assert(!is_query || size >= DISCOVERY_BYTES);
    if (discovery_read_reply((Bytes){data, size}, &stamp, &advert)) {
        Buffer again = {0};
        discovery_write_reply(stamp, &advert, &again);
        assert(discovery_read_reply(buffer_bytes(&again), &stamp, &advert));
        buffer_free(&again);
    }
    PacketClass from_client = packet_classify((Bytes){data, size}, FROM_CLIENT);
    PacketClass from_server = packet_classify((Bytes){data, size}, FROM_SERVER);
    assert(from_client == PACKET_REFUSED || from_client == from_server);
    return 0;
}

bool fuzz_sample(int index, Buffer *sample) {
    /* A header with a time, an acknowledgement, and two reliable bytes. */
    static const uint8_t packet[] = {0x80, 0, 0,    9, 1, 0, 0, 1, 0, 1,
                                     0,    7, 0x86, 0, 0, 2, 0, 2, 5, 5};
    if (index == 2)
        buffer_append(sample, packet, sizeof packet);
    else if (index == 0)
        discovery_write_query(1, sample);
    else
        discovery_write_reply(1, &(Advert){9, 1, 1, "Friday", "Монца", PHASE_RACING, 3, 64},
                              sample);
    return index < 3;
}
