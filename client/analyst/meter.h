/* The progress of a long job, on standard error. A short job shows nothing. */
#pragma once

#include "common/replay/verify.h"

typedef struct {
    const char *task; /* "Verifying" */
    double next_s;
    bool on_terminal, shown;
} Meter;

/* Starts the meter, and gives what the job reports to. */
ProgressReport meter_start(Meter *meter, const char *task);

/* Clears it from a terminal. */
void meter_finish(const Meter *meter);
