#include "common/net/feed.h"

#include <assert.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/net/feed_datagram.h"
#include "common/net/inputs_queue.h"

/* What is kept for one network driver. */
typedef struct {
    InputQueue inputs;
    Receipt receipt;
    int32_t surprise_tick;            /* the last that the client cannot have predicted */
    int32_t first_tick;               /* of the states below */
    RaceCar states[SNAPSHOT_HISTORY]; /* by tick */
} Seat;

/* The published frame, coded against one baseline. */
typedef struct {
    Baseline baseline;
    Buffer bytes;
} Coding;

struct Feed {
    const Race *race;
    int serial;
    Seat *seats[LIMIT_CARS];
    const Frame *frame; /* the last published */
    Coding codings[LIMIT_CARS];
    int coding_count;
    Buffer exact, datagram;
    FrameHistory history;
};

Feed *feed_create(const Race *race, int serial) {
    Feed *feed = memory_alloc(1, sizeof *feed);
    feed->race = race;
    feed->serial = serial % RACE_SERIALS;
    return feed;
}

void feed_free(Feed *feed) {
    if (!feed)
        return;
    for (int i = 0; i < LIMIT_CARS; i++) {
        free(feed->seats[i]);
        buffer_free(&feed->codings[i].bytes);
    }
    buffer_free(&feed->exact);
    buffer_free(&feed->datagram);
    free(feed);
}

void feed_attach(Feed *feed, int car) {
    free(feed->seats[car]);
    Seat *seat = feed->seats[car] = memory_alloc(1, sizeof *seat);
    seat->receipt = (Receipt){.newest = NO_TICK, .verified = NO_TICK};
    seat->first_tick = feed->race->tick;
    seat->states[seat->first_tick % SNAPSHOT_HISTORY] = feed->race->cars[car];
}

bool feed_receive(Feed *feed, int car, Bytes datagram) {
    Seat *seat = feed->seats[car];
    InputDatagram read;
    if (!inputs_unpack(datagram, &read))
        return false;
    if (read.serial != feed->serial)
        return true;
    if (read.receipt.newest > feed->race->tick)
        return false;
    if (read.receipt.newest >= seat->receipt.newest)
        seat->receipt = read.receipt;
    input_queue_add(&seat->inputs, &read, feed->race->tick);
    return true;
}

CarInput feed_input(Feed *feed, int car) {
    return input_queue_take(&feed->seats[car]->inputs, feed->race->tick + 1);
}

void feed_publish(Feed *feed, const Frame *frame) {
    const Race *race = feed->race;
    assert(frame->tick == race->tick);
    feed->frame = frame_history_add(&feed->history, frame);
    feed->coding_count = 0;
    for (int car = 0; car < race->car_count; car++) {
        Seat *seat = feed->seats[car];
        if (!seat)
            continue;
        seat->states[race->tick % SNAPSHOT_HISTORY] = race->cars[car];
        const CarInput *given = input_queue_find(&seat->inputs, race->tick);
        if (race->disturbed[car] || !given || memcmp(given, &race->inputs[car], sizeof *given) != 0)
            seat->surprise_tick = race->tick;
    }
}

/* Codes the frame only for the first driver to want each baseline. */
static Bytes coded_frame(Feed *feed, Baseline baseline) {
    for (int i = 0; i < feed->coding_count; i++)
        if (memcmp(&feed->codings[i].baseline, &baseline, sizeof baseline) == 0)
            return buffer_bytes(&feed->codings[i].bytes);
    feed->coding_count = mini(feed->coding_count + 1, LIMIT_CARS);
    Coding *coding = &feed->codings[feed->coding_count - 1];
    coding->baseline = baseline;
    coding->bytes.size = 0;
    snapshot_encode(&feed->history, baseline, feed->frame, &coding->bytes);
    return buffer_bytes(&coding->bytes);
}

static void add_exact_state(Feed *feed, const Seat *seat, SnapshotDatagram *datagram) {
    int32_t tick = datagram->tick, verified = seat->receipt.verified;
    const RaceCar *base = NULL;
    if (verified >= seat->first_tick && verified < tick && tick - verified < SNAPSHOT_HISTORY) {
        base = &seat->states[verified % SNAPSHOT_HISTORY];
        datagram->exact_age = tick - verified;
    }
    feed->exact.size = 0;
    snapshot_encode_car(base, &seat->states[tick % SNAPSHOT_HISTORY], &feed->exact);
    datagram->has_exact = true;
    datagram->exact = buffer_bytes(&feed->exact);
}

/* The client has to step its car through the ticks whose snapshots it missed. */
static Bytes recent_slipstreams(const Feed *feed, int car, int age, uint8_t *slipstreams) {
    bool varied = false;
    for (int i = 0; i < age - 1; i++) {
        const Frame *frame = frame_history_find(&feed->history, feed->frame->tick - age + 1 + i);
        assert(frame);
        slipstreams[i] = (uint8_t)frame->cars[car].values[CHANNEL_SLIPSTREAM];
        varied |= slipstreams[i] != feed->frame->cars[car].values[CHANNEL_SLIPSTREAM];
    }
    return (Bytes){slipstreams, varied ? (size_t)age - 1 : 0};
}

Bytes feed_snapshot(Feed *feed, int car) {
    const Seat *seat = feed->seats[car];
    const Receipt *receipt = &seat->receipt;
    int32_t tick = feed->frame->tick;
    SnapshotDatagram datagram = {
        .serial = feed->serial,
        .tick = tick,
        .baseline = snapshot_choose_baseline(&feed->history, tick, receipt->newest, receipt->held),
        .input_tick = seat->inputs.newest_tick ? seat->inputs.newest_tick : NO_TICK,
        .car_hash = snapshot_car_hash(&seat->states[tick % SNAPSHOT_HISTORY]),
    };
    datagram.frame = coded_frame(feed, datagram.baseline);
    uint8_t slipstreams[SNAPSHOT_HISTORY];
    if (datagram.baseline.count == 0 || receipt->verified != receipt->newest ||
        receipt->newest < seat->surprise_tick)
        add_exact_state(feed, seat, &datagram);
    else
        datagram.slipstreams = recent_slipstreams(feed, car, datagram.baseline.age, slipstreams);
    feed->datagram.size = 0;
    snapshot_datagram_pack(&datagram, &feed->datagram);
    return buffer_bytes(&feed->datagram);
}
