/* The snapshot datagram: a few bytes for one driver, then a coded frame that many may share. */
#pragma once

#include "common/frame/snapshot.h"
#include "common/net/inputs.h"

typedef struct {
    int serial;
    int32_t tick;
    Baseline baseline;
    int32_t input_tick; /* of the newest input to have reached the server, or NO_TICK */
    uint16_t car_hash;  /* snapshot_car_hash of the driver's car */
    /* The car's slipstream on each tick between the baseline and this frame, oldest first; or none,
     * if it was always what it is in this frame. */
    Bytes slipstreams;
    bool has_exact;
    int exact_age; /* ticks back to the state that `exact` is coded against; 0 for none */
    Bytes exact;   /* from snapshot_encode_car */
    Bytes frame;   /* from snapshot_encode */
} SnapshotDatagram;

uint16_t snapshot_car_hash(const RaceCar *car);

/* Appends the datagram. An `input_tick` over two seconds old is sent as NO_TICK. */
void snapshot_datagram_pack(const SnapshotDatagram *datagram, Buffer *out);

/* Reads untrusted bytes, into which `datagram` then points. A snapshot with a baseline carries only
 * the low bits of its tick, and is taken to be the one nearest to `near_tick`. */
bool snapshot_datagram_unpack(Bytes bytes, int32_t near_tick, SnapshotDatagram *datagram);
