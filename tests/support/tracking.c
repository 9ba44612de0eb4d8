#include "tests/support/tracking.h"

#include "common/frame/moment.h"
#include "tests/support/bench.h"

#define NEAR_M 30

typedef ARRAY(double) Samples;

void tracking_add_frame(Tracking *tracking, const Frame *frame) {
    for (int car = 0; car < tracking->car_count; car++)
        *ARRAY_PUSH(tracking->truth) =
            (TruePlace){frame_position(frame, car), frame->cars[car].values[CHANNEL_RESETS]};
}

void tracking_add_events(Tracking *tracking, const RaceEvent *events, int count) {
    for (int i = 0; i < count; i++)
        if (events[i].kind == RACE_EVENT_CONTACT)
            *ARRAY_PUSH(tracking->contacts) = events[i];
}

void tracking_add_drawn(Tracking *tracking, double tick, int car, Vec3 position) {
    *ARRAY_PUSH(tracking->drawn) = (DrawnPlace){tick, car, position};
}

/* NULL beyond the last frame. */
static TruePlace *true_place(const Tracking *tracking, int32_t tick, int car) {
    int index = tick * tracking->car_count + car;
    return index < tracking->truth.count ? &tracking->truth.items[index] : NULL;
}

static void mark_shaken(Tracking *tracking, const RaceEvent *contact, int car) {
    int32_t first = (int32_t)race_tick(contact->time_ms / 1000.0);
    for (int32_t tick = first; tick <= first + TICK_HZ && true_place(tracking, tick, car); tick++)
        true_place(tracking, tick, car)->shaken = true;
}

static double p99(Samples *samples) {
    double value = samples->count ? bench_percentile(samples->items, samples->count, 0.99) : NAN;
    free(samples->items);
    return value;
}

TrackingErrors tracking_errors(Tracking *tracking) {
    for (int i = 0; i < tracking->contacts.count; i++) {
        const RaceEvent *contact = &tracking->contacts.items[i];
        mark_shaken(tracking, contact, contact->car);
        if (contact->other >= 0)
            mark_shaken(tracking, contact, contact->other);
    }
    Samples own = {0}, rivals = {0}, clear = {0};
    for (int i = 0; i < tracking->drawn.count; i++) {
        const DrawnPlace *drawn = &tracking->drawn.items[i];
        int32_t tick = (int32_t)drawn->tick;
        const TruePlace *before = true_place(tracking, tick, drawn->car);
        const TruePlace *after = true_place(tracking, tick + 1, drawn->car);
        if (tick < RACE_COUNTDOWN_TICKS || !after || before->resets != after->resets)
            continue;
        Vec3 truth = vec3_lerp(before->position, after->position, (float)(drawn->tick - tick));
        double error_m = vec3_distance(drawn->position, truth);
        if (drawn->car == tracking->own) {
            *ARRAY_PUSH(own) = error_m;
        } else if (vec3_distance(truth, true_place(tracking, tick, tracking->own)->position) <=
                   NEAR_M) {
            *ARRAY_PUSH(rivals) = error_m;
            if (!after->shaken)
                *ARRAY_PUSH(clear) = error_m;
        }
    }
    double near = (double)rivals.count / maxi(own.count, 1);
    return (TrackingErrors){p99(&own), p99(&rivals), p99(&clear), near, tracking->contacts.count};
}

void tracking_free(Tracking *tracking) {
    free(tracking->truth.items);
    free(tracking->drawn.items);
    free(tracking->contacts.items);
}
