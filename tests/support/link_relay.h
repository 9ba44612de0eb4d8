/* The link simulator between real processes: a UDP relay on loopback, run by a thread of its own.
 * Each client that sends to it gets its own simulated link, both ways, to the server. */
#pragma once

#include "tests/support/link_simulator.h"

typedef struct LinkRelay LinkRelay;

/* `server` is "127.0.0.1:PORT". The conditions hold each way. Failure fails the test. */
LinkRelay *link_relay_start(const char *server, LinkConditions conditions, uint64_t seed);
void link_relay_stop(LinkRelay *relay);

/* What clients connect to: "127.0.0.1:PORT". */
const char *link_relay_address(const LinkRelay *relay);

/* From now on. A loss of 1 cuts the link. */
void link_relay_set(LinkRelay *relay, LinkConditions conditions);

/* UDP payload so far, lost or not, over all clients. */
typedef struct {
    int clients;
    uint64_t up_bytes, down_bytes, down_datagrams;
} RelayTraffic;

RelayTraffic link_relay_traffic(LinkRelay *relay);
