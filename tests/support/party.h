/* A server and its clients in one process, over real sockets on loopback but on a clock of the
 * test's own, so that minutes pass in moments. Whatever goes wrong here fails the test. */
#pragma once

#include "client/link/link.h"
#include "server/server.h"
#include "tests/support/process.h"

enum { PARTY_LINKS = 80 };

typedef struct {
    ServerOptions options;
    Server *server; /* NULL once it has closed */
    char address[32];
    double now_s;
    Link *links[PARTY_LINKS];
    int link_count;
    const Link *asleep;      /* is not polled, as if its cable were out */
    bool disk_is_stalled;    /* on purpose, so a step does not wait for it */
    char *output, *messages; /* all that the server has printed */
    size_t output_size, messages_size;
    Report report;
} Party;

/* A server with these options after its own: loopback, --json, the short test track, and no
 * intermission to speak of. Its championship starts from nothing unless they give --results. */
Party *party_start(const char *const *arguments);
void party_free(Party *party);

/* Connects, and steps until the link has the lobby or has failed. The address is filled in. */
Link *party_join(Party *party, LinkOptions options);
/* A driver that is always ready, with the autopilot at the wheel. */
Link *party_driver(Party *party, const char *name);
/* Closes one of the party's links. */
void party_leave(Party *party, Link *link);

/* One tick's time: the server polls, and then each link. */
void party_step(Party *party);
void party_run(Party *party, double seconds);

/* A console command, and a moment for its effects to arrive. */
void party_command(Party *party, const char *line);

/* A new array of the server's events of one kind so far, and how many they are. */
json_t *party_events(const Party *party, const char *event);
int party_count(const Party *party, const char *event);

/* The tick of the server's present race, or -1. */
int party_tick(const Party *party);

/* Steps until the condition holds. */
#define PARTY_UNTIL(party, condition)                                                              \
    for (PartyWait wait = party_wait(party); !(condition);)                                        \
    party_keep_waiting(party, &wait, #condition, __FILE__, __LINE__)

typedef struct {
    double party_s, real_s;
} PartyWait;

PartyWait party_wait(const Party *party);
void party_keep_waiting(Party *party, const PartyWait *wait, const char *what, const char *file,
                        int line);
