/* Discovery queries and replies. */
#include "common/net/discovery.h"

#include <assert.h>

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
    return 0;
}

bool fuzz_sample(int index, Buffer *sample) {
    if (index == 0)
        discovery_write_query(1, sample);
    else
        discovery_write_reply(1, &(Advert){9, 1, 1, "Friday", "Монца", PHASE_RACING, 3, 64},
                              sample);
    return index < 2;
}
