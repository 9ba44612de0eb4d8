/* A client or a server on loopback that speaks ENet directly, and so can send anything at all. */
#pragma once

#include <enet/enet.h>

#include "common/net/message.h"

typedef struct {
    ENetHost *host;
    ENetPeer *peer; /* the latest connection, or NULL */
    int connections;
    bool dropped;
    uint32_t word; /* that came with the disconnection */
    char address[32];
} Rogue;

/* Opens `count` connections to a server's port, offering `version`. */
Rogue rogue_dial(int port, uint32_t version, int count);
/* A server on a free port. */
Rogue rogue_listen(void);
/* Hangs up at once, saying that it is leaving. */
void rogue_close(Rogue *rogue);

/* Sends and receives, and ignores what it is told. */
void rogue_poll(Rogue *rogue);

void rogue_send(Rogue *rogue, Bytes bytes);
void rogue_send_message(Rogue *rogue, MessageType type, const void *body);

/* A script is packets, each after two bytes that hold its size and, in the top bit, whether it is a
 * datagram. */
void script_add(Buffer *script, MessageType type, const void *body);
void script_add_datagram(Buffer *script, Bytes datagram);
/* Sends the script's next packet. False when there is none. */
bool rogue_play(Rogue *rogue, Reader *script);
