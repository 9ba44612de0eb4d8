/* A network race in one process and in virtual time: the server's feed and the drivers'
 * predictions, joined by simulated links. It runs as fast as it can, and the same way every time.
 */
#pragma once

#include "client/link/prediction.h"
#include "common/net/feed.h"
#include "tests/support/bot_race.h"
#include "tests/support/link_simulator.h"
#include "tests/support/tracking.h"

typedef struct VirtualDriver VirtualDriver;

/* Tests may change the links' conditions, and the members marked "set". */
struct VirtualDriver {
    int car;
    Prediction *prediction;
    Bots *autopilot;
    LinkSimulator up, down;
    double frame_s;         /* set: between its polls */
    double poll_s;          /* set: of its next poll; put it off for a stall */
    double clock_rate;      /* set: of its clock, against the server's */
    const CarInput *manual; /* set: drives instead of the autopilot */
    bool reckless;          /* set: its autopilot is shown no rivals, and so runs into them */
    /* Set, optionally: called after each poll that has a picture. */
    void (*watch)(VirtualDriver *driver, void *context);
    void *context;

    int32_t input_tick;    /* of the last input that it was asked for */
    int frames_altered;    /* received frames that were not the server's */
    size_t snapshot_bytes; /* sent to it */
    struct VirtualRace *race;
};

typedef struct VirtualRace {
    BotRace *server; /* whose bots drive the cars that have no network driver */
    Feed *feed;
    ARRAY(uint64_t) frame_hashes;       /* by tick */
    VirtualDriver *drivers[LIMIT_CARS]; /* by car */
    Tracking tracking;                  /* of the first to join */
    double now_s;
    double step_s; /* set: of the server's next step; put it off for a stall or a pause */
    uint64_t seed;
} VirtualRace;

enum { VIRTUAL_SERIAL = 21 };

VirtualRace *virtual_race_create(BotRaceOptions options);
void virtual_race_free(VirtualRace *race);

/* Gives the car to a new client at 60 frames a second, in place of any that it had. Only the first
 * car to be joined is drawn. */
VirtualDriver *virtual_race_join(VirtualRace *race, int car, LinkConditions link, bool keys);

void virtual_race_run(VirtualRace *race, double seconds);
