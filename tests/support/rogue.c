#include "tests/support/rogue.h"

#include <stdio.h>

#include "tests/support/test.h"

enum { LANES = 2, DATAGRAM_BIT = 0x8000 };

static Rogue open_host(int peers) {
    Rogue rogue = {enet_host_create(&(ENetAddress){htonl(INADDR_LOOPBACK)}, peers, LANES, 0, 0)};
    require(rogue.host);
    snprintf(rogue.address, sizeof rogue.address, "127.0.0.1:%d", rogue.host->address.port);
    return rogue;
}

Rogue rogue_dial(int port, uint32_t version, int count) {
    Rogue rogue = open_host(count);
    for (int i = 0; i < count; i++)
        enet_host_connect(rogue.host, &(ENetAddress){htonl(INADDR_LOOPBACK), (uint16_t)port}, LANES,
                          version);
    return rogue;
}

Rogue rogue_listen(void) {
    return open_host(4);
}

void rogue_close(Rogue *rogue) {
    if (rogue->peer)
        enet_peer_disconnect_now(rogue->peer, REASON_LEAVING);
    enet_host_destroy(rogue->host);
}

void rogue_poll(Rogue *rogue) {
    ENetEvent event;
    while (enet_host_service(rogue->host, &event, 0) > 0) {
        if (event.type == ENET_EVENT_TYPE_CONNECT) {
            rogue->peer = event.peer;
            rogue->connections++;
        } else if (event.type == ENET_EVENT_TYPE_DISCONNECT) {
            rogue->connections--;
            rogue->dropped = true;
            rogue->word = event.data;
        }
        enet_packet_destroy(event.packet);
    }
}

static void send_on(Rogue *rogue, bool datagram, Bytes bytes) {
    ENetPacket *packet =
        enet_packet_create(bytes.data, bytes.size, datagram ? 0 : ENET_PACKET_FLAG_RELIABLE);
    require(rogue->peer);
    if (enet_peer_send(rogue->peer, datagram, packet) < 0)
        enet_packet_destroy(packet);
}

void rogue_send(Rogue *rogue, Bytes bytes) {
    send_on(rogue, false, bytes);
}

void rogue_send_message(Rogue *rogue, MessageType type, const void *body) {
    Buffer message = {0};
    message_write(type, body, &message);
    rogue_send(rogue, buffer_bytes(&message));
    buffer_free(&message);
}

void script_add(Buffer *script, MessageType type, const void *body) {
    Buffer message = {0};
    message_write(type, body, &message);
    buffer_put_uint(script, message.size, 2);
    buffer_append(script, message.data, message.size);
    buffer_free(&message);
}

void script_add_datagram(Buffer *script, Bytes datagram) {
    buffer_put_uint(script, datagram.size | DATAGRAM_BIT, 2);
    buffer_append(script, datagram.data, datagram.size);
}

bool rogue_play(Rogue *rogue, Reader *script) {
    uint64_t opening = reader_uint(script, 2);
    Bytes packet = {.size = opening & (DATAGRAM_BIT - 1)};
    packet.data = reader_take(script, packet.size);
    if (!script->failed)
        send_on(rogue, opening & DATAGRAM_BIT, packet);
    return !script->failed;
}
