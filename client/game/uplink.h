/* The game's link, and its own server if it has one. A thread keeps them going while the game draws
 * or loads, so the car gets its inputs on time however slow the picture is. That thread runs only
 * between uplink_release and uplink_hold; the members are for use at all other times. */
#pragma once

#include <pthread.h>

#include "client/link/child_server.h"
#include "client/link/link.h"

typedef enum { PLAN_SOLO, PLAN_HOST, PLAN_JOIN, PLAN_WATCH } PlanKind;

/* Texts may be NULL or empty. They must outlive the uplink, but for the server's name
 * and address. */
typedef struct {
    PlanKind kind;
    RaceOptions race;        /* for a server of our own */
    const char *server_name; /* likewise */
    const char *resume;      /* likewise: the recording of an unfinished solo race */
    const char *address;     /* of another's */
    const char *password;
    const char *name, *car;
    int32_t colour;
    const char *record_dir;
    bool autopilot;
    bool print_events; /* of our own server, on standard output */
} Plan;

typedef struct {
    Plan plan;
    ChildServer *server; /* NULL unless it is our own */
    Link *link;          /* NULL while that starts */
    bool failed;         /* for good; a link that ends in good order has not */
    Error failure;
    int shown_serial; /* of the race that the game last loaded */

    CarInput input;
    uint8_t untaken_buttons; /* pressed since the last tick */
    Path record_dir;
    pthread_t thread;
    pthread_mutex_t mutex;
    bool closing;
} Uplink;

/* Starts connecting, and returns held. */
Uplink *uplink_open(const Plan *plan, Error *error);
/* Call it held. A solo race is left so that it can be resumed. NULL is allowed, here and below. */
void uplink_close(Uplink *uplink);

void uplink_release(Uplink *uplink);
/* Also brings the link up to the present. */
void uplink_hold(Uplink *uplink);

/* The controls for the ticks to come. */
void uplink_drive(Uplink *uplink, CarInput input);

/* The lobby, or NULL until it has come. */
const Lobby *uplink_lobby(const Uplink *uplink);
/* The driver's car as predicted, or NULL. */
const RaceCar *uplink_own_car(const Uplink *uplink);
/* Where a race of this uplink is saved, or "". */
const char *uplink_recording(const Uplink *uplink, const LinkRace *race);
/* The newest trouble that did not end it, or NULL. */
const char *uplink_take_warning(Uplink *uplink);
