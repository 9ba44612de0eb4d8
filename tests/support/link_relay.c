#include "tests/support/link_relay.h"

#include <arpa/inet.h>
#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

#include "common/base/clock.h"
#include "tests/support/test.h"

#define LONGEST_WAIT_S 0.02

enum { MAX_CLIENTS = 256, MAX_DATAGRAM = 4096 };

typedef struct {
    struct sockaddr_in address;
    int socket; /* connected to the server */
    LinkSimulator up, down;
} Client;

struct LinkRelay {
    struct sockaddr_in server;
    int socket;
    char address[32];
    pthread_t thread;

    pthread_mutex_t lock; /* over all below */
    bool stopping;
    LinkConditions conditions;
    Random random;
    RelayTraffic traffic;
    Client clients[MAX_CLIENTS];
};

static struct sockaddr_in loopback(int port) {
    return (struct sockaddr_in){.sin_family = AF_INET,
                                .sin_port = htons((uint16_t)port),
                                .sin_addr = {htonl(INADDR_LOOPBACK)}};
}

static int open_socket(void) {
    return socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
}

/* NULL if there is no room for another. */
static Client *find_client(LinkRelay *relay, struct sockaddr_in address) {
    Client *client = relay->clients, *end = client + relay->traffic.clients;
    while (client < end && client->address.sin_port != address.sin_port)
        client++;
    if (client < end)
        return client;
    if (relay->traffic.clients == MAX_CLIENTS)
        return NULL;
    relay->traffic.clients++;
    *client = (Client){address, open_socket()};
    client->up.random.state = random_next(&relay->random);
    client->down.random.state = random_next(&relay->random);
    if (connect(client->socket, (struct sockaddr *)&relay->server, sizeof relay->server) != 0)
        perror("relay");
    return client;
}

static void take_from_clients(LinkRelay *relay, double now_s) {
    uint8_t data[MAX_DATAGRAM];
    struct sockaddr_in from = {0};
    socklen_t length = sizeof from;
    ssize_t size;
    while ((size = recvfrom(relay->socket, data, sizeof data, 0, (struct sockaddr *)&from,
                            &length)) >= 0) {
        Client *client = find_client(relay, from);
        if (!client)
            continue;
        relay->traffic.up_bytes += (size_t)size;
        client->up.conditions = relay->conditions;
        link_simulator_send(&client->up, (Bytes){data, (size_t)size}, now_s);
    }
}

static void take_from_server(LinkRelay *relay, Client *client, double now_s) {
    uint8_t data[MAX_DATAGRAM];
    ssize_t size;
    while ((size = recv(client->socket, data, sizeof data, 0)) >= 0) {
        relay->traffic.down_bytes += (size_t)size;
        relay->traffic.down_datagrams++;
        client->down.conditions = relay->conditions;
        link_simulator_send(&client->down, (Bytes){data, (size_t)size}, now_s);
    }
}

/* Returns when the client's next datagram is due. */
static double deliver(const LinkRelay *relay, Client *client, double now_s) {
    Bytes bytes;
    while (link_simulator_receive(&client->up, now_s, &bytes))
        send(client->socket, bytes.data, bytes.size, 0);
    while (link_simulator_receive(&client->down, now_s, &bytes))
        sendto(relay->socket, bytes.data, bytes.size, 0, (struct sockaddr *)&client->address,
               sizeof client->address);
    return fmin(link_simulator_next_s(&client->up), link_simulator_next_s(&client->down));
}

static void *run(void *context) {
    LinkRelay *relay = context;
    struct pollfd sockets[1 + MAX_CLIENTS] = {{relay->socket, POLLIN}};
    pthread_mutex_lock(&relay->lock);
    while (!relay->stopping) {
        double now_s = clock_now_s(), wake_s = now_s + LONGEST_WAIT_S;
        take_from_clients(relay, now_s);
        int count = relay->traffic.clients;
        for (int i = 0; i < count; i++) {
            Client *client = &relay->clients[i];
            if (sockets[1 + i].revents)
                take_from_server(relay, client, now_s);
            wake_s = fmin(wake_s, deliver(relay, client, now_s));
            sockets[1 + i] = (struct pollfd){client->socket, POLLIN};
        }
        pthread_mutex_unlock(&relay->lock);
        struct timespec wait = {.tv_nsec = (long)(fmax(wake_s - clock_now_s(), 0) * 1e9)};
        ppoll(sockets, 1 + (nfds_t)count, &wait, NULL);
        pthread_mutex_lock(&relay->lock);
    }
    pthread_mutex_unlock(&relay->lock);
    return NULL;
}

LinkRelay *link_relay_start(const char *server, LinkConditions conditions, uint64_t seed) {
    int port;
    require(sscanf(server, "127.0.0.1:%d", &port) == 1);
    LinkRelay *relay = memory_alloc(1, sizeof *relay);
    relay->server = loopback(port);
    relay->conditions = conditions;
    relay->random.state = seed;
    relay->socket = open_socket();
    struct sockaddr_in own = loopback(0);
    socklen_t length = sizeof own;
    require(bind(relay->socket, (struct sockaddr *)&own, length) == 0);
    require(getsockname(relay->socket, (struct sockaddr *)&own, &length) == 0);
    snprintf(relay->address, sizeof relay->address, "127.0.0.1:%d", ntohs(own.sin_port));
    pthread_mutex_init(&relay->lock, NULL);
    require(pthread_create(&relay->thread, NULL, run, relay) == 0);
    return relay;
}

void link_relay_stop(LinkRelay *relay) {
    pthread_mutex_lock(&relay->lock);
    relay->stopping = true;
    pthread_mutex_unlock(&relay->lock);
    pthread_join(relay->thread, NULL);
    for (int i = 0; i < relay->traffic.clients; i++) {
        close(relay->clients[i].socket);
        link_simulator_free(&relay->clients[i].up);
        link_simulator_free(&relay->clients[i].down);
    }
    close(relay->socket);
    free(relay);
}

const char *link_relay_address(const LinkRelay *relay) {
    return relay->address;
}

void link_relay_set(LinkRelay *relay, LinkConditions conditions) {
    pthread_mutex_lock(&relay->lock);
    relay->conditions = conditions;
    pthread_mutex_unlock(&relay->lock);
}

RelayTraffic link_relay_traffic(LinkRelay *relay) {
    pthread_mutex_lock(&relay->lock);
    RelayTraffic traffic = relay->traffic;
    pthread_mutex_unlock(&relay->lock);
    return traffic;
}
