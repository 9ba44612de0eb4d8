/* The server, less its clock and its terminal: the caller tells it the time and passes on commands.
 * The parts that share this state are reception.h (what clients send), meeting.h (from lobby to
 * results), bulletin.h (the lobby and chat), audience.h (what clients are sent) and console.h. */
#pragma once

#include "server/archive.h"
#include "server/beacon.h"
#include "server/championship.h"
#include "server/door.h"
#include "server/grid.h"
#include "server/heat.h"
#include "server/options.h"
#include "server/pace.h"
#include "server/report.h"

/* Room for everyone, and for newcomers who have yet to be let in or told why not. */
enum { SERVER_SLOTS = LIMIT_CARS + LIMIT_SPECTATORS + 128 };

typedef struct {
    Phase phase;
    double phase_s; /* when it began */
    bool paused;
    double next_tick_s;
    int rotation; /* the present track's place in the list */
    int races_run;
    Venue venue;
    bool venue_is_stale; /* the options name another track or car */
    GridOrder order;     /* from qualifying, until its race is over */
    Recording *resumed;  /* owns the track and cars of a resumed race */

    Heat *heat; /* NULL in the lobby */
    int serial;
    Pace pace;
    bool announced; /* the heat's end, which first waits for its file */
    Archive archive;
    Path copy; /* the last file that was offered to drivers */
    int copy_serial;
} Meeting;

typedef struct {
    bool stale;
    double published_s;
} Bulletin;

typedef struct {
    ServerOptions *options; /* the console changes them */
    Report report;
    uint64_t id;
    char name[NAME_BYTES];
    double now_s;

    Endpoint *endpoint; /* NULL with --fast */
    Beacon beacon;
    Door door;
    Challenge challenges[SERVER_SLOTS];
    Members members;
    double changed_s;    /* when a driver last arrived */
    double busy_until_s; /* packets have been arriving by the hundred */

    Meeting meeting;
    Championship championship;
    Bulletin bulletin;
    Allowance gallery_chat;  /* shared by all spectators */
    Allowance announcements; /* of drivers who come and go */
    Tape tape;
    int64_t round;   /* of sending: one for each tick's worth of time */
    int last_served; /* the place among the members that the last round reached */

    bool closing;
    double close_by_s;
} Server;

/* Loads and checks every track, listens, and reports that it does. `options` must outlive it. */
Server *server_create(ServerOptions *options, Report report, double now_s, Error *error);

/* Does what is due, including at most one tick. False once the server has closed. */
bool server_poll(Server *server, double now_s);

/* When the next poll is due, if no packet or command calls for one sooner. */
double server_next_poll_s(const Server *server);

/* Whether a packet should cut the wait short. In a race they are left until the next tick, which
 * costs far less than waking for each. */
bool server_wakes_for_packets(const Server *server);

/* Answers LAN browsers. Call it when the beacon's socket is readable. */
void server_answer_browsers(Server *server, double now_s);

/* Abandons any race and closes its recording. Polls then say goodbye for `grace_s` at most. */
void server_close(Server *server, double grace_s);

/* False if some recording could not be written whole. */
bool server_free(Server *server);
