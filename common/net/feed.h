/* The server's end of the real-time path, for one race: input datagrams in, snapshots out. It has
 * no socket and no clock. Each tick:
 *
 *     feed_receive for each datagram; feed_input for each driver; race_step; frame_capture;
 *     feed_publish; feed_snapshot for each driver.
 *
 * Datagrams travel unreliably, on a channel of their own; docs/netcode.md has their format. */
#pragma once

#include "common/frame/frame.h"
#include "common/race/race.h"

typedef struct Feed Feed;

/* `race` must outlive the feed. `serial` counts the server's races, restarts included, and is told
 * to the clients: it keeps stray datagrams of one race out of the next. */
Feed *feed_create(const Race *race, int serial);
/* NULL is allowed. */
void feed_free(Feed *feed);

/* Gives `car` to a new connection, at the start or on a rejoin, and forgets any earlier one. The
 * calls below that take a car need this first. */
void feed_attach(Feed *feed, int car);

/* Takes an untrusted input datagram from the car's driver. False if it is malformed, and then
 * nothing changes. */
bool feed_receive(Feed *feed, int car, Bytes datagram);

/* The car's input for the race's next step: the driver's, or a substitute if that has not arrived.
 * Call it once a step. The server may change it (its presence, say) or use another. */
CarInput feed_input(Feed *feed, int car);

/* Takes the frame of the race's present tick: after every step, and optionally on the grid. */
void feed_publish(Feed *feed, const Frame *frame);

/* The datagram that tells the car's driver of the last published frame, valid until the next call.
 * With many cars it can be larger than a network packet. */
Bytes feed_snapshot(Feed *feed, int car);
