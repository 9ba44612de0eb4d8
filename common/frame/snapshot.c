#include "common/frame/snapshot.h"

#include <assert.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/frame/snapshot_coder.h"

const Frame *frame_history_add(FrameHistory *history, const Frame *frame) {
    Frame *slot = &history->frames[frame->tick % SNAPSHOT_HISTORY];
    frame_copy(slot, frame);
    return slot;
}

const Frame *frame_history_find(const FrameHistory *history, int32_t tick) {
    if (tick < 0)
        return NULL;
    const Frame *slot = &history->frames[tick % SNAPSHOT_HISTORY];
    return slot->car_count > 0 && slot->tick == tick ? slot : NULL;
}

Baseline snapshot_choose_baseline(const FrameHistory *history, int32_t tick, int32_t newest,
                                  uint32_t held) {
    /* Close frames magnify rounding, and distant ones miss changes of acceleration. */
    static const int spacings[] = {4, 5, 6, 3, SNAPSHOT_MAX_SPACING, 2, 1};
    Baseline best = {0};
    if (newest >= tick || tick - newest >= SNAPSHOT_HISTORY)
        return best;
    for (int i = 0; i < COUNT_OF(spacings) && best.count < PREDICTOR_POINTS; i++) {
        int count = 0, back = 0;
        while (count < PREDICTOR_POINTS && (held >> back & 1) &&
               frame_history_find(history, newest - back)) {
            count++;
            back += spacings[i];
        }
        if (count > best.count)
            best = (Baseline){count, tick - newest, count > 1 ? spacings[i] : 0};
    }
    return best;
}

/* A baseline's frames, newest first. */
typedef struct {
    const Frame *frames[PREDICTOR_POINTS];
    int count;
} Past;

static bool find_past(const FrameHistory *history, Baseline baseline, int32_t tick, Past *past) {
    *past = (Past){.count = baseline.count};
    for (int i = 0; i < baseline.count; i++) {
        past->frames[i] = frame_history_find(history, tick - baseline.age - i * baseline.spacing);
        if (!past->frames[i])
            return false;
    }
    return true;
}

static int32_t sample_tick(const Channel *channel, int32_t tick) {
    return tick - tick % channel->period;
}

/* The arguments of channel_predict for one channel. */
typedef struct {
    int known, spacing, ahead;
} Reach;

/* A slow channel's values date from the ticks at which it was sampled, not those of the frames. */
static Reach channel_reach(const Channel *channel, const Past *past, int32_t tick) {
    Reach reach = {past->count, 1, 1};
    if (past->count == 0)
        return reach;
    int32_t newest = sample_tick(channel, past->frames[0]->tick);
    reach.ahead = sample_tick(channel, tick) - newest;
    if (past->count > 1)
        reach.spacing = newest - sample_tick(channel, past->frames[1]->tick);
    if (reach.spacing == 0)
        reach.known = 1;
    return reach;
}

/* A value that has been at rest in the baseline mostly stays so, and is modelled apart. */
typedef struct {
    NumberModel resting, moving;
} ChannelModel;

static ChannelModel channel_model(const Channel *channel) {
    if (channel->discrete)
        return (ChannelModel){number_model(1, 1), number_model(15, 1)};
    return (ChannelModel){number_model(10, 1), number_model(50, 1)};
}

static bool is_later_wheel(int id) {
    return id > CHANNEL_TRAVEL && id < CHANNEL_PROGRESS && (id - CHANNEL_TRAVEL) % 4 != 0;
}

/* Writes the channel of `source`, or reads it into `target`: the other is NULL. */
static void code_channel(RangeCoder *coder, ChannelModel *model, int id, const Past *past,
                         const Frame *source, Frame *target) {
    const Frame *frame = source ? source : target;
    const Channel *channel = &channels[id];
    Reach reach = channel_reach(channel, past, frame->tick);
    if (reach.ahead == 0 && source)
        return;
    for (int car = 0; car < frame->car_count; car++) {
        int32_t values[PREDICTOR_POINTS] = {0};
        bool moving = reach.known < 2;
        for (int i = 0; i < reach.known; i++) {
            values[i] = past->frames[i]->cars[car].values[id];
            moving |= values[i] != values[0];
        }
        int64_t value = values[0];
        if (reach.ahead > 0) {
            int32_t guess =
                channel_predict(channel, values, reach.known, reach.spacing, reach.ahead);
            int32_t error =
                source ? channel_difference(channel, source->cars[car].values[id], guess) : 0;
            value = (int64_t)guess +
                    range_coder_number(coder, moving ? &model->moving : &model->resting, error);
        }
        if (target)
            target->cars[car].values[id] = channel_limit(channel, value);
    }
}

static void code_frame(RangeCoder *coder, const Past *past, const Frame *source, Frame *target) {
    ChannelModel model;
    for (int id = 0; id < CHANNEL_COUNT; id++) {
        if (!is_later_wheel(id))
            model = channel_model(&channels[id]);
        code_channel(coder, &model, id, past, source, target);
    }
}

void snapshot_encode(const FrameHistory *history, Baseline baseline, const Frame *frame,
                     Buffer *out) {
    Past past;
    bool found = find_past(history, baseline, frame->tick, &past);
    assert(found);
    RangeCoder coder = range_coder_writer(out);
    code_frame(&coder, &past, frame, NULL);
    range_coder_finish(&coder);
}

bool snapshot_decode(const FrameHistory *history, Baseline baseline, Bytes coded, Frame *frame) {
    Past past;
    if (!find_past(history, baseline, frame->tick, &past))
        return false;
    RangeCoder coder = range_coder_reader(coded);
    code_frame(&coder, &past, NULL, frame);
    return true;
}

/* Floats that are close have bit patterns that are close, so all is coded as 32-bit words. */
typedef union {
    RaceCar car;
    uint32_t words[sizeof(RaceCar) / 4];
} CarWords;

static_assert(sizeof(RaceCar) % 4 == 0, "exact state is sent in whole words");

static void code_car(RangeCoder *coder, const RaceCar *base, CarWords *car) {
    CarWords from = {.words = {0}};
    if (base)
        from.car = *base;
    NumberModel model = number_model(60, NUMBER_MODEL_LENGTHS);
    for (int i = 0; i < COUNT_OF(from.words); i++) {
        int32_t change =
            range_coder_number(coder, &model, (int32_t)(car->words[i] - from.words[i]));
        car->words[i] = from.words[i] + (uint32_t)change;
    }
}

void snapshot_encode_car(const RaceCar *base, const RaceCar *car, Buffer *out) {
    RangeCoder coder = range_coder_writer(out);
    code_car(&coder, base, &(CarWords){.car = *car});
    range_coder_finish(&coder);
}

void snapshot_decode_car(const RaceCar *base, Bytes coded, RaceCar *car) {
    RangeCoder coder = range_coder_reader(coded);
    CarWords decoded = {.words = {0}};
    code_car(&coder, base, &decoded);
    *car = decoded.car;
}
