/* A look at a UDP packet before a server's ENet takes it. ENet allocates for fragments and for
 * empty packets without counting them against the sender's allowance, and our clients send neither.
 */
#pragma once

#include "common/base/bytes.h"

typedef enum { PACKET_REFUSED, PACKET_ORDINARY, PACKET_CONNECTS } PacketClass;

PacketClass packet_classify(Bytes packet);
