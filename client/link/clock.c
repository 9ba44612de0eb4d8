#include "client/link/clock.h"

#include <math.h>
#include <string.h>

#include "common/base/scalar.h"
#include "common/sim/input.h"

#define WINDOW_S 4.0     /* of samples */
#define MARGIN_S 0.003   /* sent this much earlier than is known to be enough */
#define CATCH_UP_S 0.4   /* time constants: being behind makes inputs late, */
#define FALL_BACK_S 1.0  /* while being ahead only makes rivals less certain */
#define SLOWEST_RATE 0.5 /* of real time */
#define SHIFT_S 0.1      /* recent samples all this much later mean that the server lost time */

enum {
    OUTLIERS = 2,             /* a stall or two in the window is not worth a longer lead */
    SAMPLES_PER_OUTLIER = 50, /* but among few samples none is an outlier */
    RECENT_SAMPLES = 16,
    LEAP_TICKS = 2, /* a clock that starts further behind leaps, while the car is still at rest */
};

static void drop_samples(TickClock *clock, int count) {
    clock->sample_count -= count;
    memmove(clock->samples, clock->samples + count,
            (size_t)clock->sample_count * sizeof(ClockSample));
}

/* The earliest origin among the last `count` samples, outliers aside. */
static double safe_origin(const TickClock *clock, int count) {
    double earliest[OUTLIERS + 1];
    for (int k = 0; k <= OUTLIERS; k++)
        earliest[k] = INFINITY;
    for (int i = clock->sample_count - count; i < clock->sample_count; i++) {
        double origin_s = clock->samples[i].origin_s;
        for (int k = OUTLIERS; k >= 0 && origin_s < earliest[k]; k--) {
            if (k < OUTLIERS)
                earliest[k + 1] = earliest[k];
            earliest[k] = origin_s;
        }
    }
    return earliest[mini(count / SAMPLES_PER_OUTLIER, OUTLIERS)] - MARGIN_S;
}

void tick_clock_report(TickClock *clock, int32_t server_tick, int32_t input_tick, double sent_s) {
    if (!clock->running || sent_s < clock->started_s)
        return;
    /* However long one gap in the inputs lasts, it is one sample: its worst. */
    if (clock->sample_count > 0 && input_tick == clock->sampled_input)
        clock->sample_count--;
    clock->sampled_input = input_tick;

    int stale = clock->sample_count == TICK_CLOCK_SAMPLES;
    while (stale < clock->sample_count && clock->samples[stale].at_s < clock->now_s - WINDOW_S)
        stale++;
    drop_samples(clock, stale);
    clock->samples[clock->sample_count++] =
        (ClockSample){sent_s - (double)server_tick / TICK_HZ, clock->now_s};

    if (clock->sample_count > RECENT_SAMPLES &&
        safe_origin(clock, RECENT_SAMPLES) > clock->origin_s + SHIFT_S)
        drop_samples(clock, clock->sample_count - RECENT_SAMPLES);
    clock->origin_s = safe_origin(clock, clock->sample_count);
}

/* How many ticks pass in `elapsed_s`, up to `now_s`. */
static double steered_ticks(const TickClock *clock, double now_s, double elapsed_s) {
    double nominal = elapsed_s * TICK_HZ;
    if (clock->sample_count == 0)
        return nominal;
    double behind = (now_s - clock->origin_s) * TICK_HZ - 1 - (clock->tick + nominal);
    if (behind > LEAP_TICKS && clock->sample_count < RECENT_SAMPLES)
        return nominal + behind;
    double share = 1 - exp(-elapsed_s / (behind > 0 ? CATCH_UP_S : FALL_BACK_S));
    return fmax(nominal + behind * share, nominal * SLOWEST_RATE);
}

double tick_clock_advance(TickClock *clock, double now_s, int32_t newest_tick) {
    double tick = clock->tick;
    if (clock->paused || newest_tick == 0) {
        clock->running = false;
    } else if (!clock->running) {
        clock->running = true;
        clock->started_s = now_s;
        clock->sample_count = 0;
        tick = fmax(tick, newest_tick);
    } else {
        tick += steered_ticks(clock, now_s, fmax(now_s - clock->now_s, 0));
    }
    clock->now_s = now_s;
    clock->tick = fmax(fmin(tick, newest_tick + TICK_CLOCK_MAX_LEAD), newest_tick - 1);
    return clock->tick;
}
