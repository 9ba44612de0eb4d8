/* The player's time: a fractional tick, steered so that inputs reach the server just in time. The
 * input for tick n is made when the clock passes n - 1. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    TICK_CLOCK_MAX_LEAD = 48, /* it waits, this many ticks beyond the newest frame */
    TICK_CLOCK_SAMPLES = 256,
};

/* "Inputs sent on the schedule origin_s + tick / TICK_HZ would have been in time", as of `at_s`. */
typedef struct {
    double origin_s, at_s;
} ClockSample;

/* All zero is a clock that has not started. */
typedef struct {
    double tick;
    double now_s;     /* of the last advance */
    double started_s; /* reports of inputs sent before this say nothing about the present */
    bool running, paused;
    ClockSample samples[TICK_CLOCK_SAMPLES]; /* oldest first */
    int sample_count;
    int32_t sampled_input; /* the tick of the input behind the last sample */
    double origin_s;       /* the schedule being steered to, if there are samples */
} TickClock;

/* Takes a snapshot's report: when the server stepped to `server_tick`, the newest input that it had
 * was that of `input_tick`, first sent at `sent_s`. */
void tick_clock_report(TickClock *clock, int32_t server_tick, int32_t input_tick, double sent_s);

/* Runs the clock to `now_s`, and returns its tick, which never goes back and is never more than one
 * behind `newest_tick`, the newest frame's. It stands still while that is the grid's. */
double tick_clock_advance(TickClock *clock, double now_s, int32_t newest_tick);
