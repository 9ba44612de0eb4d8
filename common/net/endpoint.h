/* One end of the game's UDP traffic, over ENet: reliable messages in order, and unreliable
 * datagrams that never wait for them. It never blocks, and keeps the time that it is told. */
#pragma once

#include "common/net/address.h"
#include "common/net/message.h"

typedef struct Endpoint Endpoint;

/* The other end of a connection: one of the endpoint's slots, which later connections reuse. */
typedef struct Remote Remote;

/* A server's endpoint. A remote is a stranger until remote_admit. Strangers are dropped without an
 * event, after a few seconds or when a newcomer needs the slot. */
Endpoint *endpoint_listen(Address address, int slots, Error *error);

/* A client's endpoint, which starts connecting to its one remote and offers it `word`. */
Endpoint *endpoint_dial(Address address, uint32_t word, double now_s, Error *error);

/* Ends at once every connection that remains, with `word`. NULL is allowed. */
void endpoint_close(Endpoint *endpoint, uint32_t word);

typedef enum { NET_CONNECTED, NET_MESSAGE, NET_DATAGRAM, NET_DISCONNECTED } NetEventKind;

typedef struct {
    NetEventKind kind;
    Remote *remote;
    uint32_t word; /* given with a connection or a disconnection; 0 after a timeout */
    Bytes bytes;   /* valid during the call */
} NetEvent;

/* Hands over what has arrived, or under a flood as much as a few milliseconds allow. Returns how
 * many UDP packets it read. `handle` must not close the endpoint. */
int endpoint_poll(Endpoint *endpoint, double now_s, void (*handle)(const NetEvent *, void *),
                  void *context);

/* From `handle`, after slow work: whatever else has arrived waits for the next poll. */
void endpoint_cut_short(Endpoint *endpoint);

/* Puts what has been sent on the wire. */
void endpoint_flush(Endpoint *endpoint);

/* Sends a UDP packet that belongs to no connection. */
void endpoint_send_raw(Endpoint *endpoint, Address to, Bytes bytes);

typedef struct {
    int socket; /* to wait on */
    uint16_t port;
    int connections; /* including the dismissed who still have messages to take */
    bool refused;    /* a client's: the machine has answered that nothing listens on that port */
    uint64_t received_bytes, sent_bytes;
} EndpointStatus;

EndpointStatus endpoint_status(const Endpoint *endpoint);

/* Whether some remote has yet to acknowledge the end of its connection. */
bool endpoint_is_parting(const Endpoint *endpoint);

/* A message, encoded once and shared by all who are sent it. */
typedef struct Parcel Parcel;

Parcel *parcel_create(MessageType type, const void *body);
/* It lasts until it has been released and every send of it is done. NULL is allowed. */
void parcel_release(Parcel *parcel);
size_t parcel_size(const Parcel *parcel);

void remote_send_parcel(Remote *remote, Parcel *parcel);
void remote_send(Remote *remote, MessageType type, const void *body);
/* A client's datagram must fit one network packet. */
void remote_send_datagram(Remote *remote, Bytes bytes);

/* Bytes of messages that it has not yet acknowledged. */
size_t remote_backlog(const Remote *remote);

/* Gives a stranger an owner. */
void remote_admit(Remote *remote, void *owner);
/* NULL for a stranger. */
void *remote_owner(const Remote *remote);

/* Makes it a stranger again, which is no longer heard, and ends the connection with `word` once its
 * messages are delivered. */
void remote_dismiss(Remote *remote, uint32_t word);

int remote_slot(const Remote *remote);
Address remote_address(const Remote *remote);
int remote_round_trip_ms(const Remote *remote);
