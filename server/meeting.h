/* The course of a race meeting: lobby, qualifying if there is any, the race, its results, and on to
 * the next track. Each session is loaded, run, and ended. */
#pragma once

#include "server/server.h"

/* Checks every track of the rotation, and opens the lobby or resumes a race. */
bool meeting_open(Server *server, Error *error);
/* False if some recording could not be written whole. */
bool meeting_close(Server *server);

/* With --fast there is no clock to keep to, so a race waits for its disk rather than outrun it. */
bool meeting_waits_for_disk(const Server *server);

/* Runs a tick if one is due. Returns whether it did. */
bool meeting_tick(Server *server);

/* Moves on to the next phase if its time has come. */
void meeting_advance(Server *server);

/* Loads the present track and the cars afresh. Only in the lobby. */
bool meeting_reload(Server *server, Error *error);

/* Leaves the lobby for the grid, whoever is ready. */
bool meeting_start(Server *server, Error *error);
/* Runs the present or last session again from the grid. */
bool meeting_restart(Server *server, Error *error);
/* Ends the running session, classified as it stands. */
void meeting_finish(Server *server);
/* Ends it with no results, leaving its recording unfinished. */
void meeting_abandon(Server *server);
/* Abandons any session, and opens the lobby on the present track or the next. */
void meeting_open_lobby(Server *server, bool next_track);
/* Stops or starts the clock of a session that is under way. */
void meeting_set_paused(Server *server, bool paused);
