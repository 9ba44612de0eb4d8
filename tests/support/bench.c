#include "tests/support/bench.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "common/base/clock.h"
#include "common/base/text.h"
#include "tests/support/process.h"
#include "tests/support/test.h"

double clock_cpu_s(void) {
    struct timespec used;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    return (double)used.tv_sec + 1e-9 * (double)used.tv_nsec;
}

static Path figure_variable(const char *key) {
    return path_format("PEER_%s", key);
}

void bench_run_peer(const char *script, const char *argument, const char *another) {
    Path path;
    if (!test_shared(path_join("peers", script).text, &path))
        return;
    if (geteuid() != 0 || access("/usr/games/torcs", X_OK) != 0 ||
        access("/usr/games/supertuxkart", X_OK) != 0) {
        printf("Not running %s: that takes root, torcs, supertuxkart, tcpdump and time.\n", script);
        return;
    }
    Process *peer = process_start(ARGUMENTS("bash", path.text, argument, another));
    while (process_is_running(peer)) /* it has time limits of its own */
        clock_sleep_until(clock_now_s() + 0.2);
    if (process_wait(peer) != 0)
        printf("%s failed: %s\n", script, process_errors(peer));
    const char *rest = process_output(peer);
    char key[64], value[256];
    for (int length; sscanf(rest, " %63[^=]=%255[^\n]%n", key, value, &length) == 2; rest += length)
        setenv(figure_variable(key).text, value, 1);
    process_free(peer);
}

Peer bench_peer(const char *name, const char *key, double reference) {
    const char *text = getenv(figure_variable(key).text);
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
