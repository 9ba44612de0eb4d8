#include "common/base/clock.h"

#include <time.h>

static double read_clock(clockid_t id) {
    struct timespec now;
    clock_gettime(id, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

double clock_now_s(void) {
    return read_clock(CLOCK_MONOTONIC);
}

double clock_cpu_s(void) {
    return read_clock(CLOCK_PROCESS_CPUTIME_ID);
}

void clock_sleep_until(double time_s) {
    struct timespec until = {(time_t)time_s, (long)(1e9 * (time_s - (double)(time_t)time_s))};
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, NULL);
}
