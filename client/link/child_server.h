/* chicane-server as a child process, for solo play and for hosting from the game. The parent learns
 * the port from the child's events, and holds the host's controls because it holds the pipe to the
 * child's console. The child ends when that pipe closes. Only child_server_stop blocks. */
#pragma once

#include "common/net/race_options.h"

typedef struct {
    const RaceOptions *race;
    bool lan;               /* a lobby open to the network; otherwise a solo race on loopback,
                               which starts when its one player joins */
    const char *name;       /* NULL for the default, as are the rest */
    const char *password;   /* goes down the pipe, never on a command line */
    const char *record_dir; /* where the server records */
    const char *resume;     /* an unfinished recording of a solo race, to carry on with */
    TextList extra;         /* more of chicane-server's options */

    /* If not NULL, called from a poll with each of the server's events, as a line of JSON. */
    void (*on_event)(const char *line, void *context);
    void *context;
} ChildOptions;

typedef enum { CHILD_STARTING, CHILD_LISTENING, CHILD_ENDED } ChildState;

typedef struct ChildServer ChildServer;

/* Starts the chicane-server that stands beside this program. */
ChildServer *child_server_start(const ChildOptions *options, Error *error);

/* Reads what the child has printed. Call it every frame or so for as long as the child runs. */
ChildState child_server_poll(ChildServer *child);

/* "127.0.0.1:PORT", for link_open, once it is listening. */
const char *child_server_address(const ChildServer *child);

/* The newest complaint not yet taken, or NULL: why it ended (a bad track), why a command failed, or
 * that the disk is full. Valid until the next poll. */
const char *child_server_take_error(ChildServer *child);

/* The recording of the present or last race, or "". */
const char *child_server_recording(const ChildServer *child);

/* Sends one console command; docs/hosting.md lists them. Among them:
 *
 *     start, restart, end, lobby, pause, resume, kick NAME, ban NAME, say TEXT,
 *     track TRACK, laps N, bots N, skill N, car CAR, weather wet, time dusk, qualifying SECONDS
 *
 * The rest of the line is the argument, so names need no quoting. Their effects show in the lobby.
 * After a solo race the results stay until `restart`, which runs it again. */
void child_server_command(ChildServer *child, const char *format, ...) PRINTF_LIKE(2);

/* Closes the pipe, waits while the child closes its recording, and frees `child`. NULL is allowed.
 * To leave a race that can be resumed, call this before link_close, which would retire the car. */
void child_server_stop(ChildServer *child);
