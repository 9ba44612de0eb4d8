/* What clients send: the way in, their messages and inputs, and the ways out. */
#pragma once

#include "server/server.h"

/* For endpoint_poll, with the server as its context. */
void reception_handle(const NetEvent *event, void *context);

/* Sends the member away for good, retires its car and frees it. */
void reception_remove(Server *server, Member *member, Reason reason);
