/* What a race started from the command line prints: the results as a table, or with --json the
 * same events as the server's. */
#pragma once

#include "client/game/uplink.h"

/* All zero is a fine start. */
typedef struct {
    int serial;
    int events; /* of the recording's, so far */
    bool green, results;
} Report;

/* Prints what is new. A server of our own prints its JSON itself. */
void report_update(Report *report, const Uplink *uplink, const LinkRace *race, bool json);
