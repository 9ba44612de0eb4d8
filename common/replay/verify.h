/* Verification: a recording's inputs are run through the simulation again, which must give every
 * frame, every event and the results that the recording holds. */
#pragma once

#include "common/replay/reader.h"

typedef enum {
    VERDICT_MATCHES,
    VERDICT_DIFFERS,
    VERDICT_UNVERIFIABLE, /* it has gaps or damage, or comes from another simulation version */
} VerdictKind;

typedef struct {
    VerdictKind kind;
    int32_t tick; /* the first that differs; otherwise the last that was checked */
    int laps;     /* that matched */
    Error reason; /* unless it matches */
} Verdict;

/* Told now and then how much of a long job is done, from 0 to 1. All zero tells nobody. */
typedef struct {
    void (*call)(double share, void *context);
    void *context;
} ProgressReport;

static inline void progress_report(ProgressReport progress, double share) {
    if (progress.call)
        progress.call(share, progress.context);
}

Verdict recording_verify(Recording *recording, ProgressReport progress);
