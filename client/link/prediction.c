#include "client/link/prediction.h"

#include "client/link/clock.h"
#include "client/link/prediction_car.h"
#include "client/link/rivals.h"
#include "common/base/memory.h"

#define RESEND_S 0.05 /* while the clock waits, a datagram still goes this often */

enum { HELD_FRAMES = 16 }; /* those that a receipt lists */

/* The race run on from one snapshot, with the player's inputs. */
typedef struct {
    Rivals rivals; /* whose tick is the forecast's */
    RaceCar before, now;
} Forecast;

struct Prediction {
    PredictionOptions options;
    Race *race; /* never stepped */

    /* As of the newest snapshot. */
    const Frame *frame;
    OwnCar own;
    Rivals rivals;
    int32_t heard_tick; /* of the newest input that the server has */
    double heard_s;

    TickClock clock;
    int32_t input_tick;           /* of the newest input made */
    int32_t first_input_tick;     /* 0 before there is one */
    double made_s[INPUT_HISTORY]; /* by tick */
    Buffer datagram;
    double sent_s;

    Forecast forecasts[2], *forecast; /* NULL until running */
    Smoothing smoothing[LIMIT_CARS];
    Moment moment;
    PredictionStats stats;

    Frame decoded;
    FrameHistory history;
};

Prediction *prediction_create(const PredictionOptions *options) {
    Prediction *prediction = memory_alloc(1, sizeof *prediction);
    prediction->options = *options;
    prediction->race = race_create(options->setup);
    own_car_init(&prediction->own, prediction->race, options->car);
    prediction->rivals.setup = options->setup;
    prediction->rivals.own = options->car;
    prediction->decoded.car_count = options->setup->car_count;
    prediction->moment.car_count = options->unseen ? 0 : options->setup->car_count;
    return prediction;
}

void prediction_free(Prediction *prediction) {
    if (!prediction)
        return;
    race_free(prediction->race);
    buffer_free(&prediction->datagram);
    free(prediction);
}

static void observe_rivals(Prediction *prediction, const RaceCar *own_before) {
    const Frame *frames[MOMENT_REACH + 1];
    int32_t newest = prediction->frame->tick;
    int count = 0;
    for (int32_t tick = newest - MOMENT_REACH; tick <= newest; tick++) {
        frames[count] = frame_history_find(&prediction->history, tick);
        count += frames[count] != NULL;
    }
    if (prediction->options.unseen)
        prediction->rivals.tick = prediction->rivals.frame_tick = newest;
    else
        rivals_observe(&prediction->rivals, (FrameWindow){frames, count}, own_before);
}

static void note_heard_input(Prediction *prediction, const SnapshotDatagram *snapshot) {
    int32_t heard = snapshot->input_tick;
    if (heard < prediction->first_input_tick || heard > prediction->input_tick ||
        heard <= prediction->input_tick - INPUT_HISTORY)
        return;
    prediction->heard_tick = heard;
    tick_clock_report(&prediction->clock, snapshot->tick, heard,
                      prediction->made_s[heard % INPUT_HISTORY]);
}

bool prediction_receive(Prediction *prediction, Bytes datagram, double now_s) {
    OwnCar *own = &prediction->own;
    int32_t last_tick = own->tick;
    RaceCar own_before = *own_car_state(own);
    SnapshotDatagram snapshot;
    if (!snapshot_datagram_unpack(datagram, last_tick, &snapshot) ||
        snapshot.serial != prediction->options.serial % RACE_SERIALS || snapshot.tick <= last_tick)
        return false;
    Frame *frame = &prediction->decoded;
    frame->tick = snapshot.tick;
    if (!snapshot_decode(&prediction->history, snapshot.baseline, snapshot.frame, frame) ||
        !own_car_follow(own, &snapshot, frame))
        return false;

    prediction->frame = frame_history_add(&prediction->history, frame);
    prediction->heard_s = now_s;
    observe_rivals(prediction, &own_before);
    note_heard_input(prediction, &snapshot);

    PredictionStats *stats = &prediction->stats;
    stats->snapshots++;
    stats->snapshots_missed += last_tick == NO_TICK ? 0 : snapshot.tick - last_tick - 1;
    stats->exact_states += snapshot.has_exact;
    stats->mismatches += own->verified_tick != own->tick;
    if (prediction->options.frame)
        prediction->options.frame(prediction->options.context, prediction->frame);
    return true;
}

/* Ticks that the server has already run need no input; it will have held the last one. */
static void skip_past_inputs(Prediction *prediction) {
    OwnCar *own = &prediction->own;
    if (prediction->first_input_tick == 0)
        prediction->first_input_tick = own->tick + 1;
    CarInput held = own_car_input(own, prediction->input_tick);
    for (int i = 0; i < mini(own->tick - prediction->input_tick, INPUT_HISTORY); i++)
        own->inputs[(own->tick - i) % INPUT_HISTORY] = held;
    prediction->input_tick = maxi(prediction->input_tick, own->tick);
}

static void make_input(Prediction *prediction, const RaceCar *car) {
    const PredictionOptions *options = &prediction->options;
    CarInput input = options->input(options->context, car, prediction->input_tick);
    int slot = ++prediction->input_tick % INPUT_HISTORY;
    prediction->own.inputs[slot] = input_from_driver(input);
    prediction->made_s[slot] = prediction->clock.now_s;
}

static void run_forecast(Prediction *prediction, Forecast *forecast, int32_t to_tick) {
    Rivals *rivals = &forecast->rivals;
    int32_t slipstream = prediction->frame->cars[rivals->own].values[CHANNEL_SLIPSTREAM];
    while (rivals->tick < to_tick) {
        if (rivals->tick == prediction->input_tick)
            make_input(prediction, &forecast->now);
        Obstacle obstacles[LIMIT_CARS];
        int count = rivals_obstacles(rivals, obstacles);
        forecast->before = forecast->now;
        own_car_step(&prediction->own, &forecast->now, rivals->tick, (uint8_t)slipstream, obstacles,
                     count);
        rivals_step(rivals, &forecast->before);
    }
}

/* Starts the other forecast from the newest snapshot. */
static void restart_forecast(Prediction *prediction) {
    Forecast *forecast = &prediction->forecasts[prediction->forecast == prediction->forecasts];
    rivals_copy(&forecast->rivals, &prediction->rivals);
    forecast->now = *own_car_state(&prediction->own);
    prediction->forecast = forecast;
}

static void forecast_view(const Prediction *prediction, const Forecast *forecast, int car,
                          CarView *view) {
    const Rivals *rivals = &forecast->rivals;
    double tick = prediction->clock.tick;
    if (car != rivals->own) {
        rivals_view(rivals, car, tick, view);
        return;
    }
    CarStep step = {&forecast->before, &forecast->now,
                    own_car_input(&prediction->own, rivals->tick)};
    car_view_in_step(&step, (float)(tick - rivals->tick + 1), view);
    view->place = rivals->cars[car].seen.place;
    view->progress_m = rivals->cars[car].seen.progress_m;
}

/* `old` is the forecast that has just been replaced, or NULL. */
static void draw(Prediction *prediction, Forecast *old, float elapsed_s) {
    const Forecast *forecast = prediction->forecast;
    bool comparable = old && forecast->rivals.tick - old->rivals.tick <= INPUTS_MAX;
    if (comparable)
        run_forecast(prediction, old, forecast->rivals.tick);
    for (int car = 0; car < prediction->moment.car_count; car++) {
        CarView *view = &prediction->moment.cars[car], old_view;
        Smoothing *smoothing = &prediction->smoothing[car];
        forecast_view(prediction, forecast, car, view);
        if (comparable && old->rivals.cars[car].resets == forecast->rivals.cars[car].resets) {
            forecast_view(prediction, old, car, &old_view);
            smoothing_absorb(smoothing, &old_view, view);
        } else if (old) {
            *smoothing = (Smoothing){0};
        }
        smoothing_apply(smoothing, elapsed_s, view);
    }
}

static Receipt make_receipt(const Prediction *prediction) {
    Receipt receipt = {.newest = prediction->own.tick, .verified = prediction->own.verified_tick};
    for (int i = 0; i < HELD_FRAMES; i++)
        if (frame_history_find(&prediction->history, receipt.newest - i))
            receipt.held |= 1u << i;
    return receipt;
}

/* Every input that the server may still lack, and at least the last. */
static void make_datagram(Prediction *prediction) {
    int32_t last = prediction->input_tick;
    int32_t first = maxi(prediction->heard_tick + 1, prediction->first_input_tick);
    InputDatagram datagram = {.serial = prediction->options.serial,
                              .receipt = make_receipt(prediction),
                              .last_tick = last,
                              .count = clampi(last - first + 1, 1, INPUTS_MAX)};
    for (int i = 0; i < datagram.count; i++)
        datagram.inputs[i] = own_car_input(&prediction->own, last - datagram.count + 1 + i);
    inputs_pack(&datagram, &prediction->datagram);
}

void prediction_update(Prediction *prediction, double now_s) {
    prediction->datagram.size = 0;
    if (!prediction->frame)
        return;
    int32_t newest = prediction->frame->tick, input_tick = prediction->input_tick;
    float elapsed_s = (float)fmax(now_s - prediction->clock.now_s, 0);
    double tick = tick_clock_advance(&prediction->clock, now_s, newest);
    prediction->moment.time_s = race_time_s(tick);

    skip_past_inputs(prediction);
    Forecast *old = prediction->forecast;
    if (!old || old->rivals.frame_tick != newest)
        restart_forecast(prediction);
    run_forecast(prediction, prediction->forecast, maxi((int32_t)tick, newest) + 1);
    if (!prediction->options.unseen)
        draw(prediction, old == prediction->forecast ? NULL : old, elapsed_s);

    if (prediction->input_tick != input_tick || now_s - prediction->sent_s >= RESEND_S) {
        make_datagram(prediction);
        prediction->sent_s = now_s;
    }
}

Bytes prediction_datagram(const Prediction *prediction) {
    return buffer_bytes(&prediction->datagram);
}

void prediction_set_paused(Prediction *prediction, bool paused) {
    if (prediction->clock.paused && !paused)
        prediction->heard_s = prediction->clock.now_s;
    prediction->clock.paused = paused;
}

bool prediction_is_running(const Prediction *prediction) {
    return prediction->forecast != NULL;
}

const Moment *prediction_moment(const Prediction *prediction) {
    return &prediction->moment;
}

const RaceCar *prediction_car(const Prediction *prediction) {
    return &prediction->forecast->now;
}

PredictionStats prediction_stats(const Prediction *prediction) {
    const TickClock *clock = &prediction->clock;
    PredictionStats stats = prediction->stats;
    stats.lead_s = (float)(clock->tick - prediction->frame->tick) * TICK_S;
    stats.silence_s = clock->running ? (float)fmax(clock->now_s - prediction->heard_s, 0) : 0;
    return stats;
}
