/* The host's controls: lines from the server's standard input, which is a terminal for a dedicated
 * server and a pipe from the game for a hosting player. Nothing from the network comes here. */
#pragma once

#include "server/server.h"

/* Tells a person at a terminal that there are commands. */
void console_introduce(const Server *server);

/* Carries out one command. What it has to say, or why it failed, goes to the report's messages. */
void console_execute(Server *server, const char *line);
