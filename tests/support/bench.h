/* Reporting for benchmarks: one line for each figure, beside its target. */
#pragma once

#include <stdbool.h>

typedef struct {
    double value;
    bool measured; /* in this run, rather than on the reference machine */
    const char *name;
} Peer;

/* Runs a script of ../shared/peers, or says why it cannot. `argument` and `another` may be NULL. */
void bench_run_peer(const char *script, const char *argument, const char *another);
/* The figure that such a script last printed as `key`; otherwise `reference`, its value on two EPYC
 * cores. */
Peer bench_peer(const char *name, const char *key, double reference);

typedef enum { AT_LEAST, AT_MOST } Bound;

/* A figure with no target. */
void bench_figure(const char *what, double value, const char *unit);
/* A figure with an absolute target. */
void bench_target(const char *what, double value, const char *unit, Bound bound, double target);
/* A figure whose target is a ratio to a peer's. */
void bench_ratio(const char *what, double value, const char *unit, Peer peer, Bound bound,
                 double target);

/* Seconds of processor time that this process has used. */
double clock_cpu_s(void);

/* The value below which `fraction` of them lie. Sorts them. */
double bench_percentile(double *values, int count, double fraction);
