/* A hostile driver: a run of input datagrams, each after its length, one for each tick. */
#include <assert.h>
#include <string.h>

#include "common/base/random.h"
#include "common/net/feed.h"
#include "common/net/inputs.h"
#include "tests/support/bot_race.h"
#include "tests/support/fuzz.h"

enum { SAMPLE_TICKS = 12, MAX_DATAGRAMS = 100 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static RaceSetup setup;
    if (!setup.track)
        bot_race_setup((BotRaceOptions){0}, &setup);
    Race *race = race_create(&setup);
    Feed *feed = feed_create(race, 0);
    feed_attach(feed, 0);
    Frame frame = {0};
    frame_capture(race, &frame);
    Reader reader = {{data, size}};
    for (int i = 0; i < MAX_DATAGRAMS; i++) {
        size_t length = reader_uint(&reader, 1);
        const uint8_t *datagram = reader_take(&reader, length);
        if (reader.failed)
            break;
        feed_receive(feed, 0, (Bytes){datagram, length});
        CarInput input = feed_input(feed, 0), allowed = input_from_driver(input);
        assert(memcmp(&input, &allowed, sizeof input) == 0);
        race_step(race, &input);
        frame_capture(race, &frame);
        feed_publish(feed, &frame);
        Bytes snapshot = feed_snapshot(feed, 0);
        assert(snapshot.size < 2 * sizeof(RaceCar) + sizeof(CarFrame));
    }
    feed_free(feed);
    race_free(race);
    return 0;
}

/* A driver whose inputs are early, and one whose inputs are late. */
bool fuzz_sample(int index, Buffer *sample) {
    if (index > 1)
        return false;
    Random random = {1};
    Buffer packed = {0};
    for (int tick = 0; tick < SAMPLE_TICKS; tick++) {
        InputDatagram datagram = {.receipt = {tick, UINT16_MAX, tick - index},
                                  .last_tick = maxi(index ? tick - 1 : tick + 3, 3),
                                  .count = 3};
        for (int i = 0; i < datagram.count; i++) {
            uint64_t bits = random_next(&random);
            memcpy(&datagram.inputs[i], &bits, sizeof(CarInput));
            datagram.inputs[i] = input_from_driver(datagram.inputs[i]);
        }
        packed.size = 0;
        inputs_pack(&datagram, &packed);
        buffer_put_uint(sample, packed.size, 1);
        buffer_append(sample, packed.data, packed.size);
    }
    buffer_free(&packed);
    return true;
}
