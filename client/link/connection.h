/* Getting into a server and staying in: dialling, the challenge, and dialling again with the
 * rejoin token when the link drops. What is said once inside is link.c's concern. */
#pragma once

#include "client/link/link.h"
#include "client/link/ticket.h"
#include "common/net/endpoint.h"

typedef struct {
    /* False if the message shows that the server is not to be believed. */
    bool (*message)(void *context, const Message *message, Error *error);
    void (*datagram)(void *context, Bytes bytes);
    void *context;
} Listener;

typedef struct {
    /* The owner sets these. The server's welcome rewrites the name. */
    Hello hello;
    const char *password;
    Listener listener;
    bool car_waits; /* so it is worth trying to rejoin for longer */

    LinkState state;
    Error reason;
    uint64_t server_id;

    Address address;
    Ticket ticket;
    Endpoint *endpoint;
    Remote *remote; /* NULL until connected */
    bool challenged;
    double now_s, dialled_s, heard_s, give_up_s;
    uint64_t received_bytes, sent_bytes; /* by earlier endpoints */
} Connection;

/* Starts dialling. With `remember`, the token is kept on disk. Close it even after a failure. */
bool connection_open(Connection *connection, const char *address, bool remember, double now_s,
                     Error *error);
void connection_close(Connection *connection);

static inline bool connection_is_over(const Connection *connection) {
    return connection->state == LINK_ENDED || connection->state == LINK_FAILED;
}

/* Gives the listener what has arrived. */
void connection_receive(Connection *connection, double now_s);

/* These send nothing unless joined, and nothing leaves until the flush. */
void connection_send(Connection *connection, MessageType type, const void *body);
void connection_send_datagram(Connection *connection, Bytes bytes);
void connection_flush(Connection *connection);

/* All but the loss, which only snapshots show. */
LinkQuality connection_quality(const Connection *connection);
