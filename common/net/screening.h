/* A look at a UDP packet before ENet takes it. ENet allocates for fragments and for empty packets
 * without counting them against the sender's allowance, and walks a list for each command. */
#pragma once

#include "common/net/message.h"

enum { LARGEST_MESSAGE_BYTES = 64 << 10 };

typedef enum { PACKET_REFUSED, PACKET_ORDINARY, PACKET_CONNECTS } PacketClass;

/* Refuses what `sender` never sends if it is one of our programs. */
PacketClass packet_classify(Bytes packet, Sender sender);
