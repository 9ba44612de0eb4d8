#include "common/net/endpoint.h"

#include <enet/enet.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>

#include "common/net/screening.h"

enum { LANE_MESSAGES, LANE_DATAGRAMS, LANE_COUNT };

enum {
    PASS_PACKETS = 256, /* as many as ENet reads at a time */
    POLL_PACKETS = 2048,
    POLL_CONNECTS = 128, /* each costs a walk through the slots */
    FAILURE_COST = 8,    /* what a pass that fails counts as, in packets */
    FLUSH_ATTEMPTS = 256,
    SOCKET_BYTES = 4 << 20,
    STRANGER_S = 10,
    LEAST_VARIANCE_MS = 10,
    CLIENT_WAITING_BYTES = 1 << 20,
    CLIENT_WAITING_PACKETS = 2048, /* half a minute of snapshots */
    SERVER_WAITING_BYTES = 8 << 10,
};

struct Remote {
    Endpoint *endpoint;
    ENetPeer *peer;
    void *owner;
    bool dismissed;
    double stranger_since_s;
    size_t backlog;
};

struct Endpoint {
    ENetHost *host;
    Remote *remotes;
    /* ENet walks all that it knows of at every call, so it is shown only those needed. */
    size_t slots;
    bool is_server, refused;
    uint32_t alias;
    double now_s, swept_s;
    int connects;   /* in this poll */
    bool cut_short; /* likewise */
    uint64_t received_bytes, sent_bytes;
};

struct Parcel {
    int holders;
    size_t size;
    uint8_t bytes[];
};

/* ENet reads the wall clock, which can jump; this moves its zero so that it reads our time. */
static void set_time(Endpoint *endpoint, double now_s) {
    endpoint->now_s = now_s;
    enet_time_set((enet_uint32)(uint64_t)(now_s * 1000));
}

static bool is_stranger(const Remote *remote) {
    return remote->peer->state != ENET_PEER_STATE_DISCONNECTED && !remote->owner;
}

/* ENet gives a newcomer the first free slot. If there is none, the oldest stranger makes way: one
 * from the same address if possible, so that a flood of connections only displaces itself. */
static void make_room(Endpoint *endpoint) {
    Remote *oldest[2] = {NULL, NULL}, *slot = NULL;
    for (size_t i = 0; i < endpoint->host->peerCount && !slot; i++) {
        Remote *remote = &endpoint->remotes[i];
        Remote **best = &oldest[remote->peer->address.host == endpoint->host->receivedAddress.host];
        if (remote->peer->state == ENET_PEER_STATE_DISCONNECTED)
            slot = remote;
        else if (!remote->owner && (!*best || remote->stranger_since_s < (*best)->stranger_since_s))
            *best = remote;
    }
    if (!slot && endpoint->host->peerCount < endpoint->slots)
        slot = &endpoint->remotes[endpoint->host->peerCount++];
    if (!slot && (slot = oldest[1] ? oldest[1] : oldest[0]))
        enet_peer_reset(slot->peer);
    if (slot)
        slot->stranger_since_s = endpoint->now_s;
}

static Endpoint *endpoint_of(const ENetHost *host) {
    return ((const Remote *)host->peers[0].data)->endpoint;
}

static Bytes received_packet(const ENetHost *host) {
    return (Bytes){host->receivedData, host->receivedDataLength};
}

/* Each end sees every UDP packet before ENet does, and returns 1 to discard it. */
static int screen_at_server(ENetHost *host, ENetEvent *event) {
    (void)event;
    PacketClass class = packet_classify(received_packet(host), FROM_CLIENT);
    if (class != PACKET_CONNECTS)
        return class == PACKET_REFUSED;
    if (++endpoint_of(host)->connects > POLL_CONNECTS)
        return 1;
    make_room(endpoint_of(host));
    return 0;
}

/* A machine with several addresses may answer from another than the one dialled, which ENet would
 * ignore. Whichever address completes the connection stands for the server's from then on. */
static void accept_alias(ENetHost *host) {
    Endpoint *endpoint = endpoint_of(host);
    if (host->peers[0].state == ENET_PEER_STATE_CONNECTING)
        endpoint->alias = host->receivedAddress.host;
    if (host->receivedAddress.host == endpoint->alias)
        host->receivedAddress.host = host->peers[0].address.host;
}

/* Those that ENet keeps until an earlier one arrives. It limits only their bytes. */
static size_t count_waiting_packets(ENetPeer *peer) {
    size_t count = 0;
    for (size_t lane = 0; lane < peer->channelCount; lane++)
        count += enet_list_size(&peer->channels[lane].incomingReliableCommands) +
                 enet_list_size(&peer->channels[lane].incomingUnreliableCommands);
    return count;
}

static int screen_at_client(ENetHost *host, ENetEvent *event) {
    (void)event;
    accept_alias(host);
    return packet_classify(received_packet(host), FROM_SERVER) == PACKET_REFUSED ||
           count_waiting_packets(&host->peers[0]) > CLIENT_WAITING_PACKETS;
}

/* While it dials, a client wants to hear that the server's port is closed. */
static void hear_refusals(const Endpoint *endpoint, int wanted) {
    setsockopt(endpoint->host->socket, IPPROTO_IP, IP_RECVERR, &wanted, sizeof wanted);
}

static Endpoint *wrap_host(ENetHost *host, size_t waiting_bytes) {
    Endpoint *endpoint = memory_alloc(1, sizeof *endpoint);
    endpoint->host = host;
    endpoint->remotes = memory_alloc(host->peerCount, sizeof(Remote));
    for (size_t i = 0; i < host->peerCount; i++) {
        endpoint->remotes[i] = (Remote){endpoint, &host->peers[i]};
        host->peers[i].data = &endpoint->remotes[i];
    }
    endpoint->slots = host->peerCount;
    host->peerCount = 1;
    host->maximumPacketSize = LARGEST_MESSAGE_BYTES;
    host->maximumWaitingData = waiting_bytes;
    fcntl(host->socket, F_SETFD, FD_CLOEXEC);
    return endpoint;
}

Endpoint *endpoint_listen(Address address, int slots, Error *error) {
    ENetHost *host =
        enet_host_create(&(ENetAddress){address.host, address.port}, slots, LANE_COUNT, 0, 0);
    if (!host) {
        error_format(error, "cannot listen on %s: %s", address_text(address).text,
                     errno == EADDRINUSE ? "the port is already in use" : strerror(errno));
        return NULL;
    }
    enet_socket_set_option(host->socket, ENET_SOCKOPT_RCVBUF, SOCKET_BYTES);
    enet_socket_set_option(host->socket, ENET_SOCKOPT_SNDBUF, SOCKET_BYTES);
    host->intercept = screen_at_server;
    Endpoint *endpoint = wrap_host(host, SERVER_WAITING_BYTES);
    endpoint->is_server = true;
    return endpoint;
}

Endpoint *endpoint_dial(Address address, uint32_t word, double now_s, Error *error) {
    ENetAddress to = {address.host, address.port};
    ENetHost *host = enet_host_create(NULL, 1, LANE_COUNT, 0, 0);
    if (!host) {
        error_format(error, "cannot open a socket: %s", strerror(errno));
        return NULL;
    }
    host->intercept = screen_at_client;
    Endpoint *endpoint = wrap_host(host, CLIENT_WAITING_BYTES);
    hear_refusals(endpoint, true);
    set_time(endpoint, now_s);
    enet_host_connect(host, &to, LANE_COUNT, word);
    return endpoint;
}

void endpoint_close(Endpoint *endpoint, uint32_t word) {
    if (!endpoint)
        return;
    for (size_t i = 0; i < endpoint->host->peerCount; i++)
        enet_peer_disconnect_now(&endpoint->host->peers[i], word);
    enet_host_destroy(endpoint->host);
    free(endpoint->remotes);
    free(endpoint);
}

static void drop_old_strangers(Endpoint *endpoint) {
    endpoint->swept_s = endpoint->now_s;
    for (size_t i = 0; i < endpoint->host->peerCount; i++) {
        Remote *remote = &endpoint->remotes[i];
        if (is_stranger(remote) && endpoint->now_s > remote->stranger_since_s + STRANGER_S)
            enet_peer_disconnect_now(remote->peer, REASON_LOST);
    }
}

static void deliver(const ENetEvent *event, void (*handle)(const NetEvent *, void *),
                    void *context) {
    Remote *remote = event->peer->data;
    NetEvent ours = {NET_DISCONNECTED, remote, event->data};
    if (event->type == ENET_EVENT_TYPE_CONNECT) {
        ours.kind = NET_CONNECTED;
        remote->dismissed = false;
        if (!remote->endpoint->is_server)
            hear_refusals(remote->endpoint, false);
        /* Otherwise ENet throws datagrams away whenever the round trip varies. */
        enet_peer_throttle_configure(event->peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                     ENET_PEER_PACKET_THROTTLE_SCALE, 0);
    } else if (event->type == ENET_EVENT_TYPE_RECEIVE) {
        ours.kind = event->channelID == LANE_MESSAGES ? NET_MESSAGE : NET_DATAGRAM;
        ours.bytes = (Bytes){event->packet->data, event->packet->dataLength};
    }
    if (!remote->dismissed)
        handle(&ours, context);
    if (ours.kind == NET_DISCONNECTED)
        remote->owner = NULL;
    enet_packet_destroy(event->packet);
}

/* Moves ENet's 32-bit counters into ours. */
static void count_traffic(Endpoint *endpoint) {
    endpoint->received_bytes += endpoint->host->totalReceivedData;
    endpoint->sent_bytes += endpoint->host->totalSentData;
    endpoint->host->totalReceivedData = endpoint->host->totalSentData = 0;
}

int endpoint_poll(Endpoint *endpoint, double now_s, void (*handle)(const NetEvent *, void *),
                  void *context) {
    ENetHost *host = endpoint->host;
    set_time(endpoint, now_s);
    if (endpoint->is_server && now_s > endpoint->swept_s + 1)
        drop_old_strangers(endpoint);
    endpoint->connects = 0;
    endpoint->cut_short = false;
    int packets = 0, failures = 0;
    for (bool more = true; more && packets + FAILURE_COST * failures < POLL_PACKETS;) {
        ENetEvent event;
        host->totalReceivedPackets = 0;
        set_time(endpoint, now_s);
        int result = enet_host_service(host, &event, 0);
        endpoint->refused |= result < 0 && errno == ECONNREFUSED;
        packets += (int)host->totalReceivedPackets;
        failures += result < 0;
        /* A pass stops early at a failure, a connection or a disconnection. */
        more = result < 0 || host->totalReceivedPackets >= PASS_PACKETS ||
               (result > 0 && event.type != ENET_EVENT_TYPE_RECEIVE);
        for (; result > 0; result = endpoint->cut_short ? 0 : enet_host_check_events(host, &event))
            deliver(&event, handle, context);
        more &= !endpoint->cut_short;
    }
    count_traffic(endpoint);
    return packets;
}

void endpoint_cut_short(Endpoint *endpoint) {
    endpoint->cut_short = true;
}

void endpoint_flush(Endpoint *endpoint) {
    set_time(endpoint, endpoint->now_s);
    /* A flush gives up at the first remote that has no route, having discarded its packet. */
    for (int attempt = 0; attempt < FLUSH_ATTEMPTS; attempt++) {
        errno = 0;
        enet_host_flush(endpoint->host);
        endpoint->refused |= errno == ECONNREFUSED;
        if (errno == 0 || errno == EWOULDBLOCK)
            break;
    }
    count_traffic(endpoint);
}

void endpoint_send_raw(Endpoint *endpoint, Address to, Bytes bytes) {
    ENetBuffer buffer = {.data = (void *)bytes.data, .dataLength = bytes.size};
    enet_socket_send(endpoint->host->socket, &(ENetAddress){to.host, to.port}, &buffer, 1);
}

EndpointStatus endpoint_status(const Endpoint *endpoint) {
    return (EndpointStatus){
        endpoint->host->socket, endpoint->host->address.port, (int)endpoint->host->connectedPeers,
        endpoint->refused,      endpoint->received_bytes,     endpoint->sent_bytes};
}

bool endpoint_is_parting(const Endpoint *endpoint) {
    for (size_t i = 0; i < endpoint->host->peerCount; i++)
        if (endpoint->host->peers[i].state == ENET_PEER_STATE_DISCONNECTING)
            return true;
    return false;
}

Parcel *parcel_create(MessageType type, const void *body) {
    Buffer encoded = {0};
    message_write(type, body, &encoded);
    Parcel *parcel = memory_alloc(1, sizeof *parcel + encoded.size);
    parcel->holders = 1;
    parcel->size = encoded.size;
    memcpy(parcel->bytes, encoded.data, encoded.size);
    buffer_free(&encoded);
    return parcel;
}

void parcel_release(Parcel *parcel) {
    if (parcel && --parcel->holders == 0)
        free(parcel);
}

size_t parcel_size(const Parcel *parcel) {
    return parcel->size;
}

static void send_packet(Remote *remote, int lane, ENetPacket *packet) {
    if (enet_peer_send(remote->peer, lane, packet) < 0)
        enet_packet_destroy(packet);
}

/* Called when the remote has acknowledged the packet, or is gone. */
static void parcel_sent(ENetPacket *packet) {
    ((Remote *)packet->userData)->backlog -= packet->dataLength;
    parcel_release((Parcel *)(packet->data - offsetof(Parcel, bytes)));
}

void remote_send_parcel(Remote *remote, Parcel *parcel) {
    ENetPacket *packet = enet_packet_create(
        parcel->bytes, parcel->size, ENET_PACKET_FLAG_RELIABLE | ENET_PACKET_FLAG_NO_ALLOCATE);
    packet->userData = remote;
    packet->freeCallback = parcel_sent;
    parcel->holders++;
    remote->backlog += parcel->size;
    /* Both ends poll once a tick, so an answer is often a tick later than ENet has learnt to
     * expect. */
    if (remote->peer->roundTripTimeVariance < LEAST_VARIANCE_MS)
        remote->peer->roundTripTimeVariance = LEAST_VARIANCE_MS;
    send_packet(remote, LANE_MESSAGES, packet);
}

void remote_send(Remote *remote, MessageType type, const void *body) {
    Parcel *parcel = parcel_create(type, body);
    remote_send_parcel(remote, parcel);
    parcel_release(parcel);
}

void remote_send_datagram(Remote *remote, Bytes bytes) {
    send_packet(remote, LANE_DATAGRAMS,
                enet_packet_create(bytes.data, bytes.size, ENET_PACKET_FLAG_UNRELIABLE_FRAGMENT));
}

size_t remote_backlog(const Remote *remote) {
    return remote->backlog;
}

void remote_admit(Remote *remote, void *owner) {
    remote->owner = owner;
}

void *remote_owner(const Remote *remote) {
    return remote->owner;
}

void remote_dismiss(Remote *remote, uint32_t word) {
    remote->owner = NULL;
    remote->dismissed = true;
    remote->stranger_since_s = remote->endpoint->now_s;
    enet_peer_disconnect_later(remote->peer, word);
}

int remote_slot(const Remote *remote) {
    return (int)(remote - remote->endpoint->remotes);
}

Address remote_address(const Remote *remote) {
    return (Address){remote->peer->address.host, remote->peer->address.port};
}

int remote_round_trip_ms(const Remote *remote) {
    return (int)remote->peer->roundTripTime;
}
