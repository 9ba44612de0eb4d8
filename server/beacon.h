/* The answering half of LAN discovery. Any number of servers on one machine can share its port. */
#pragma once

#include "common/net/discovery.h"
#include "common/net/endpoint.h"
#include "server/allowance.h"

typedef struct {
    int socket; /* -1 when closed */
    Allowance replies;
} Beacon;

/* After a failure the beacon is closed. Closing it again is allowed. */
bool beacon_open(Beacon *beacon, Error *error);
void beacon_close(Beacon *beacon);

/* Answers the queries that have arrived. Replies leave from `endpoint`, so that a browser sees the
 * very address to join. */
void beacon_answer(Beacon *beacon, Endpoint *endpoint, const Advert *advert, double now_s);
