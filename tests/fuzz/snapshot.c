/* A hostile server: a run of snapshot datagrams, each after its length, into a new client. */
#include <assert.h>

#include "client/link/prediction.h"
#include "common/base/random.h"
#include "common/net/feed.h"
#include "common/net/feed_datagram.h"
#include "tests/support/bot_race.h"
#include "tests/support/fuzz.h"

enum { CARS = 3, OWN = 1, SAMPLE_TICKS = 12, MAX_DATAGRAMS = 32 };

enum { SAMPLE_PLAIN, SAMPLE_LOSSY, SAMPLE_WILD, SAMPLE_COUNT };

static const BotRaceOptions options = {.cars = CARS};

static CarInput accelerate(void *context, const RaceCar *car, int32_t tick) {
    (void)context, (void)car, (void)tick;
    return (CarInput){.throttle = PEDAL_MAX, .assists = ASSIST_ALL};
}

static void check_frame(void *context, const Frame *frame) {
    (void)context;
    for (int car = 0; car < CARS; car++) {
        for (int id = 0; id < CHANNEL_COUNT; id++) {
            int32_t value = frame->cars[car].values[id];
            assert(value >= channels[id].min && value <= channels[id].max);
        }
    }
}

static Prediction *create_client(const RaceSetup *setup) {
    return prediction_create(&(PredictionOptions){
        .setup = setup, .car = OWN, .input = accelerate, .frame = check_frame});
}

/* A server can give any state its right hash, so the hash must not be what keeps one out. */
static Bytes with_right_hash(Bytes datagram, Buffer *repaired) {
    SnapshotDatagram snapshot;
    if (!snapshot_datagram_unpack(datagram, 0, &snapshot) || snapshot.baseline.count > 0)
        return datagram;
    RaceCar car;
    snapshot_decode_car(NULL, snapshot.exact, &car);
    snapshot.car_hash = snapshot_car_hash(&car);
    repaired->size = 0;
    snapshot_datagram_pack(&snapshot, repaired);
    return buffer_bytes(repaired);
}

static void check_moment(const Moment *moment) {
    for (int car = 0; car < CARS; car++) {
        const CarView *view = &moment->cars[car];
        assert(isfinite(vec3_length(view->position)) && isfinite(vec3_length(view->velocity)));
        assert(fabsf(quat_dot(view->orientation, view->orientation) - 1) < 0.01f);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static RaceSetup setup;
    if (!setup.track)
        bot_race_setup(options, &setup);
    Prediction *client = create_client(&setup);
    Reader reader = {{data, size}};
    Buffer repaired = {0};
    for (int i = 0; i < MAX_DATAGRAMS; i++) {
        size_t length = reader_uint(&reader, 2);
        const uint8_t *datagram = reader_take(&reader, length);
        if (reader.failed)
            break;
        prediction_receive(client, with_right_hash((Bytes){datagram, length}, &repaired),
                           i * TICK_S);
        prediction_update(client, i * TICK_S);
        if (prediction_is_running(client))
            check_moment(prediction_moment(client));
    }
    buffer_free(&repaired);
    prediction_free(client);
    return 0;
}

/* Any value in range for a few channels. All cars get the same, and so stay near one another. */
static void make_wild(Frame *frame, Random *random) {
    for (int id = 0; id < CHANNEL_COUNT; id++) {
        const Channel *channel = &channels[id];
        if (!channel_is_due(channel, frame->tick) || random_below(random, 6) > 0)
            continue;
        int32_t value = channel->min + random_below(random, channel->max - channel->min + 1);
        for (int car = 0; car < CARS; car++)
            frame->cars[car].values[id] = value;
    }
}

/* The snapshots that a client gets on joining a race under way. */
bool fuzz_sample(int index, Buffer *sample) {
    if (index >= SAMPLE_COUNT)
        return false;
    BotRace *server = bot_race_create(options);
    while (server->race->tick < 2 * RACE_COUNTDOWN_TICKS)
        bot_race_step(server);
    Feed *feed = feed_create(server->race, 0);
    Prediction *client = create_client(&server->setup);
    feed_attach(feed, OWN);
    Random random = {1};
    for (int i = 0; i < SAMPLE_TICKS; i++) {
        CarInput inputs[CARS];
        bots_drive(server->bots, server->race, inputs);
        inputs[OWN] = feed_input(feed, OWN);
        bot_race_step_with(server, inputs);
        if (index == SAMPLE_WILD)
            make_wild(&server->frame, &random);
        feed_publish(feed, &server->frame);
        Bytes snapshot = feed_snapshot(feed, OWN);
        if (index == SAMPLE_LOSSY && i % 3 == 2)
            continue;
        buffer_put_uint(sample, snapshot.size, 2);
        buffer_append(sample, snapshot.data, snapshot.size);
        prediction_receive(client, snapshot, i * TICK_S);
        prediction_update(client, i * TICK_S);
        feed_receive(feed, OWN, prediction_datagram(client));
    }
    prediction_free(client);
    feed_free(feed);
    bot_race_free(server);
    return true;
}
