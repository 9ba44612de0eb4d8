/* LAN discovery: a browser broadcasts a query on every interface, and each server answers from its
 * game port. docs/protocol.md gives the datagrams. Nothing here blocks. */
#pragma once

#include "common/net/lobby.h"

enum {
    DISCOVERY_PORT = 27599,
    DISCOVERY_BYTES = 512, /* every query is this long, and no reply is longer */
    DISCOVERY_SERVERS = 256,
};

/* What a server says of itself. */
typedef struct {
    uint64_t id; /* drawn at start-up, so that a server heard twice is listed once */
    int protocol, simulation;
    char name[NAME_BYTES], track[NAME_BYTES];
    Phase phase;
    int players, max_players, bots, spectators;
    bool password;
} Advert;

typedef struct {
    Advert advert;
    char address[24]; /* "192.168.1.7:27600", for link_open */
    float ping_ms;
    bool compatible; /* false if it would refuse this build for its version */
    double heard_s;
} ListedServer;

typedef struct Browser Browser;

Browser *browser_open(Error *error);
/* NULL is allowed. */
void browser_close(Browser *browser);

/* Asks again when that is due, takes the answers, and forgets servers that have gone silent. Call
 * it every frame or so; pings do not depend on how often. */
void browser_poll(Browser *browser, double now_s);

/* Sorted by name, and valid until the next poll. */
const ListedServer *browser_servers(const Browser *browser, int *count);

/* For a command that lists servers once: polls for `duration_s` of real time. */
void browser_search(Browser *browser, double duration_s);

/* The datagrams. `stamp` is the browser's, and comes back in the reply. Readers take untrusted
 * bytes, and return false for anything else. */
void discovery_write_query(uint64_t stamp, Buffer *out);
bool discovery_read_query(Bytes datagram, uint64_t *stamp);
void discovery_write_reply(uint64_t stamp, const Advert *advert, Buffer *out);
bool discovery_read_reply(Bytes datagram, uint64_t *stamp, Advert *advert);
