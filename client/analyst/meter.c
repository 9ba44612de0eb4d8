#include "client/analyst/meter.h"

#include <stdio.h>
#include <unistd.h>

#include "common/base/clock.h"

/* A terminal gets one line, redrawn; a log gets a new one now and then. */
static const double first_s = 1, terminal_period_s = 0.1, log_period_s = 5;

static void show(double share, void *context) {
    Meter *meter = context;
    double now_s = clock_now_s();
    if (now_s < meter->next_s)
        return;
    meter->next_s = now_s + (meter->on_terminal ? terminal_period_s : log_period_s);
    meter->shown = true;
    fprintf(stderr, "%s: %.0f%%%c", meter->task, floor(100 * share),
            meter->on_terminal ? '\r' : '\n');
}

ProgressReport meter_start(Meter *meter, const char *task) {
    *meter = (Meter){task, clock_now_s() + first_s, isatty(STDERR_FILENO)};
    return (ProgressReport){show, meter};
}

void meter_finish(const Meter *meter) {
    if (meter->on_terminal && meter->shown)
        fputs("\033[K", stderr);
}
