#include "client/link/connection.h"

#include <string.h>

/* How long it keeps trying. */
static const double first_contact_s = 4, handshake_s = 10, rejoin_s = 10, rejoin_car_s = 170;
/* ENet waits longer after each attempt, so one that has gone unanswered is started afresh. */
static const double redial_s = 1.2, redial_refused_s = 0.15;

LinkQuality connection_quality(const Connection *connection) {
    const Endpoint *endpoint = connection->endpoint;
    EndpointStatus status = endpoint ? endpoint_status(endpoint) : (EndpointStatus){0};
    return (LinkQuality){
        .round_trip_ms = connection->remote ? (float)remote_round_trip_ms(connection->remote) : 0,
        .silent_s = (float)(connection->now_s - connection->heard_s),
        .received_bytes = connection->received_bytes + status.received_bytes,
        .sent_bytes = connection->sent_bytes + status.sent_bytes};
}

static void hang_up(Connection *connection, Reason reason) {
    LinkQuality quality = connection_quality(connection);
    connection->received_bytes = quality.received_bytes;
    connection->sent_bytes = quality.sent_bytes;
    endpoint_close(connection->endpoint, reason);
    connection->endpoint = NULL;
    connection->remote = NULL;
}

static bool dial(Connection *connection, Error *error) {
    hang_up(connection, REASON_LOST);
    connection->dialled_s = connection->now_s;
    connection->endpoint =
        endpoint_dial(connection->address, WIRE_VERSION, connection->now_s, error);
    return connection->endpoint != NULL;
}

bool connection_open(Connection *connection, const char *address, bool remember, double now_s,
                     Error *error) {
    connection->ticket = TICKET_IN_MEMORY;
    connection->now_s = connection->heard_s = now_s;
    connection->give_up_s = INFINITY;
    if (!address_parse(address, &connection->address, error) || !dial(connection, error))
        return false;
    if (remember)
        connection->ticket = ticket_open(connection->address, connection->hello.name);
    return true;
}

void connection_close(Connection *connection) {
    ticket_close(&connection->ticket, connection->state == LINK_REJOINING);
    hang_up(connection, REASON_LEAVING);
}

static void answer_challenge(Connection *connection, const Challenge *challenge) {
    Hello hello = connection->hello;
    memcpy(hello.token, connection->ticket.token, sizeof hello.token);
    hello.has_proof = challenge->has_password && connection->password && connection->password[0];
    if (hello.has_proof) {
        PasswordKey key = password_key(connection->password, challenge->salt);
        password_prove(&key, challenge->nonce, hello.proof);
    }
    remote_send(connection->remote, MESSAGE_HELLO, &hello);
    connection->challenged = true;
}

static void take_welcome(Connection *connection, const Welcome *welcome) {
    connection->state = LINK_JOINED;
    connection->server_id = welcome->server_id;
    memcpy(connection->hello.name, welcome->name, sizeof welcome->name);
    ticket_store(&connection->ticket, welcome->token);
}

static bool take_message(Connection *connection, Bytes bytes, Error *error) {
    Message message;
    if (!message_read(bytes, FROM_SERVER, &message, error))
        return false;
    if (connection->state == LINK_JOINED)
        return connection->listener.message(connection->listener.context, &message, error);
    if (message.type != (connection->challenged ? MESSAGE_WELCOME : MESSAGE_CHALLENGE))
        return error_set(error, "a message out of turn");
    if (connection->challenged)
        take_welcome(connection, &message.welcome);
    else
        answer_challenge(connection, &message.challenge);
    return true;
}

static void take_disconnection(Connection *connection, uint32_t word) {
    connection->remote = NULL;
    if (word != REASON_LOST) {
        bool orderly = word == REASON_CLOSED && connection->state != LINK_CONNECTING;
        connection->state = orderly ? LINK_ENDED : LINK_FAILED;
        reason_describe(word, &connection->reason);
    } else if (connection->state == LINK_JOINED) {
        connection->state = LINK_REJOINING;
        connection->give_up_s =
            connection->now_s + (connection->car_waits ? rejoin_car_s : rejoin_s);
    }
}

static void handle_event(const NetEvent *event, void *context) {
    Connection *connection = context;
    if (connection_is_over(connection))
        return;
    switch (event->kind) {
    case NET_CONNECTED:
        connection->remote = event->remote;
        connection->challenged = false;
        connection->give_up_s = fmax(connection->give_up_s, connection->now_s + handshake_s);
        break;
    case NET_MESSAGE:
        if (!take_message(connection, event->bytes, &connection->reason)) {
            error_add_context(&connection->reason, "the server sent something unusable");
            connection->state = LINK_FAILED;
        }
        break;
    case NET_DATAGRAM:
        connection->listener.datagram(connection->listener.context, event->bytes);
        break;
    case NET_DISCONNECTED:
        take_disconnection(connection, event->word);
        break;
    }
}

/* A first attempt outlasts a closed port, since the server may be just about to open it. */
static void keep_trying(Connection *connection) {
    bool rejoining = connection->state == LINK_REJOINING;
    bool refused = connection->endpoint && endpoint_status(connection->endpoint).refused;
    double redial_at_s = connection->dialled_s + (refused ? redial_refused_s : redial_s);
    Error ignored; /* the next attempt may get a socket */
    if (connection->now_s > connection->give_up_s || (rejoining && refused)) {
        error_format(&connection->reason,
                     rejoining ? "the server at %s has vanished" : "no server answers at %s",
                     address_text(connection->address).text);
        ticket_close(&connection->ticket, !refused);
        connection->state = LINK_FAILED;
    } else if (!connection->remote && connection->now_s > redial_at_s) {
        dial(connection, &ignored);
    }
}

void connection_receive(Connection *connection, double now_s) {
    connection->now_s = now_s;
    /* Counted from the first poll, which a program that is still loading may make late. */
    if (isinf(connection->give_up_s))
        connection->give_up_s = now_s + first_contact_s;
    if (connection->endpoint &&
        endpoint_poll(connection->endpoint, now_s, handle_event, connection))
        connection->heard_s = now_s;
    if (connection->state == LINK_CONNECTING || connection->state == LINK_REJOINING)
        keep_trying(connection);
    if (connection_is_over(connection))
        hang_up(connection, REASON_LEAVING);
}

void connection_send(Connection *connection, MessageType type, const void *body) {
    if (connection->state == LINK_JOINED)
        remote_send(connection->remote, type, body);
}

void connection_send_datagram(Connection *connection, Bytes bytes) {
    if (connection->state == LINK_JOINED && bytes.size)
        remote_send_datagram(connection->remote, bytes);
}

void connection_flush(Connection *connection) {
    if (connection->endpoint)
        endpoint_flush(connection->endpoint);
}
