/* The secret token by which a driver gets the same car back, kept in a file so that it survives a
 * crash. The file is locked while in use, so two games on one machine never take each other's. */
#pragma once

#include "common/base/path.h"
#include "common/net/address.h"
#include "common/net/password.h"

typedef struct {
    uint8_t token[SECRET_BYTES]; /* all zero until a server gives one */
    int file;                    /* -1 if it is kept only in memory */
    Path path;
} Ticket;

#define TICKET_IN_MEMORY ((Ticket){.file = -1})

/* The ticket that a game which is no longer running left for that server and name, or a new one.
 * Without a usable data folder it is kept in memory. */
Ticket ticket_open(Address server, const char *name);

void ticket_store(Ticket *ticket, const uint8_t token[SECRET_BYTES]);

/* Removes the file, unless the car may still be `waiting`. */
void ticket_close(Ticket *ticket, bool waiting);
