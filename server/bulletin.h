/* What the server tells everyone besides the race: the lobby's state, chat, and its advert. */
#pragma once

#include "server/server.h"

/* Puts the lobby on the tape now. */
void bulletin_post(Server *server);

/* Does so if it is stale, no more often than the size of the audience allows. */
void bulletin_publish(Server *server);

/* A line of chat, which also goes into the recording. `from` is empty for the server's own. */
void bulletin_say(Server *server, const char *from, const char *format, ...) PRINTF_LIKE(3);

/* What a list of servers shows of this one. */
Advert bulletin_advert(const Server *server);
