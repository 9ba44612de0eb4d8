#include "tests/support/bench.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "common/base/text.h"

double clock_cpu_s(void) {
    struct timespec used;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    return (double)used.tv_sec + 1e-9 * (double)used.tv_nsec;
}

Peer bench_peer(const char *name, const char *key, double reference) {
    char variable[96];
    snprintf(variable, sizeof variable, "PEER_%s", key);
    const char *text = getenv(variable);
    double value = 0;
    bool measured = text && text_read_number(text, &value) && value > 0;
    return (Peer){measured ? value : reference, measured, name};
}

static void print_figure(const char *what, double value, const char *unit) {
    printf("%-58s %10.*f %s", what,
           fabs(value) >= 1000 ? 0
           : fabs(value) >= 10 ? 1
                               : 3,
           value, unit);
}

static void print_verdict(double value, Bound bound, double target, const char *suffix) {
    bool met = bound == AT_LEAST ? value >= target : value <= target;
    printf("  [target %s %.6g%s: %s]\n", bound == AT_LEAST ? ">=" : "<=", target, suffix,
           met ? "met" : "MISSED");
    fflush(stdout);
}

void bench_figure(const char *what, double value, const char *unit) {
    print_figure(what, value, unit);
    putchar('\n');
    fflush(stdout);
}

void bench_target(const char *what, double value, const char *unit, Bound bound, double target) {
    print_figure(what, value, unit);
    print_verdict(value, bound, target, "");
}

void bench_ratio(const char *what, double value, const char *unit, Peer peer, Bound bound,
                 double target) {
    print_figure(what, value, unit);
    printf(" = %.2fx %s's %g%s", value / peer.value, peer.name, peer.value,
           peer.measured ? "" : " (reference, not measured now)");
    print_verdict(value / peer.value, bound, target, "x");
}

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double bench_percentile(double *values, int count, double fraction) {
    if (count == 0)
        return NAN;
    qsort(values, (size_t)count, sizeof *values, compare_doubles);
    return values[(int)(fraction * (count - 1) + 0.5)];
}
