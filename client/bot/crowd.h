/* A crowd of bots, each with its own connection to one server. The first is a whole client, which
 * draws and records as the game does; the rest do only as much as the server can see. */
#pragma once

#include "client/link/link.h"

typedef struct {
    int count;
    bool watch, keys;
    const char *name, *password, *car, *record_dir, *trace; /* empty for none */
    int skill;
} CrowdOptions;

typedef struct {
    Link *link;
    double poll_s; /* when it is next due */
    bool done;
} CrowdBot;

typedef struct {
    const CrowdOptions *options;
    const char *address;
    CrowdBot *bots;
    int opened; /* they connect a few at a time */
    int done;   /* of those, how many have ended or failed */
    int failed; /* and how many of these failed */
    int wanted; /* the count, unless connecting proves hopeless */
    double open_s;
    Error notice; /* the last thing that went wrong */
} Crowd;

/* `options` and `address` must outlive the crowd. */
void crowd_init(Crowd *crowd, const CrowdOptions *options, const char *address);

/* Connects and polls whoever is due. `report` hears of each failure and warning that differs from
 * the one before. Returns false once every connection is over. */
bool crowd_poll(Crowd *crowd, double now_s, void (*report)(const char *text));

/* The first bot's link, or NULL if it could not be opened. */
Link *crowd_first(const Crowd *crowd);

/* Closes every link. */
void crowd_free(Crowd *crowd);
