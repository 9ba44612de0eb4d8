/* How costs grow: the same jobs are done on an input of the usual size and on one some ten times as
 * large, and printed side by side. */
#pragma once

#include "common/base/memory.h"

typedef struct {
    double cpu_ms;
    double mib; /* the peak; 0 if it was not measured */
} Cost;

/* Runs one of our programs to its end, with its output thrown away. Its peak memory counts from
 * that of this process. */
Cost cost_of_program(const char *const *arguments);

/* The least of several runs if it is quick, since noise only ever adds. */
Cost cost_at_best(const char *const *arguments);

typedef struct {
    const char *what;
    Cost cost;
} Job;

/* All zero is empty. */
typedef ARRAY(Job) Jobs;

void jobs_add(Jobs *jobs, const char *what, Cost cost);

/* Prints each job's two costs, and whether they grew any faster than the input did. The lists hold
 * the same jobs, and are freed. */
void jobs_compare(const char *title, double input_growth, Jobs usual, Jobs large);
