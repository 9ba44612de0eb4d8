/* One direction of a bad network link, in whatever time the caller keeps. The same seed and the
 * same calls give the same fate to every datagram. */
#pragma once

#include "common/base/bytes.h"
#include "common/base/memory.h"
#include "common/base/random.h"

/* All zero is a perfect link. Shares are from 0 to 1. */
typedef struct {
    double delay_s;
    double jitter_s; /* each datagram's delay is up to this much shorter or longer */
    double loss;
    double duplication;
    double reordering; /* the share held back for up to 50 ms more, and so overtaken */
} LinkConditions;

/* Each way, the two links for which there are targets. */
#define LINK_LAN ((LinkConditions){.delay_s = 0.0003, .jitter_s = 0.0001})
#define LINK_BAD ((LinkConditions){.delay_s = 0.050, .jitter_s = 0.010, .loss = 0.05})

typedef struct {
    double due_s;
    Buffer bytes;
} InFlight;

/* Start with the conditions and a seed. The conditions may change at any time. */
typedef struct {
    LinkConditions conditions;
    Random random;
    ARRAY(InFlight) flying; /* the next to arrive is last */
    Buffer arrived;
} LinkSimulator;

void link_simulator_send(LinkSimulator *link, Bytes datagram, double now_s);

/* The next datagram to have arrived by `now_s`, valid until the next call; false if none has. */
bool link_simulator_receive(LinkSimulator *link, double now_s, Bytes *datagram);

/* When the next arrives; infinity if none is on its way. */
double link_simulator_next_s(const LinkSimulator *link);

void link_simulator_free(LinkSimulator *link);
