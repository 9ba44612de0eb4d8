/* A race between real processes, whose drivers are chicane-bot's and reach the server through the
 * link relay. The front half of the grid drives on keys. The first of the rest writes a trace. */
#pragma once

#include "common/base/path.h"
#include "common/replay/reader.h"
#include "tests/support/link_relay.h"
#include "tests/support/process.h"
#include "tests/support/tracking.h"

typedef struct {
    const char *track;
    int drivers; /* 2 or more */
    int seconds; /* from the green light */
    LinkConditions link;
} RelayedRaceOptions;

typedef struct {
    Process *server, *keyed, *traced;
    LinkRelay *relay;
    Path trace;
    Recording *recording; /* the server's, once the race is finished */
} RelayedRace;

/* Returns once every driver has been started. */
RelayedRace relayed_race_start(RelayedRaceOptions options);

/* Waits for every program to end well, and opens the recording. */
void relayed_race_finish(RelayedRace *race);

/* The trace against the recording, for the caller to free. */
Tracking relayed_race_tracking(const RelayedRace *race);

void relayed_race_free(RelayedRace *race);
