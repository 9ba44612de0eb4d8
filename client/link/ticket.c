#include "client/link/ticket.h"

#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "common/base/file.h"
#include "common/base/limits.h"

Ticket ticket_open(Address server, const char *name) {
    Ticket ticket = TICKET_IN_MEMORY;
    Path folder = path_data("tickets");
    Error ignored;
    if (!file_make_folder(folder.text, &ignored))
        return ticket;
    for (int number = 1; number <= LIMIT_CARS && ticket.file < 0; number++) {
        ticket.path = path_format("%s/%s-%016" PRIx64 "-%d", folder.text, address_text(server).text,
                                  hash_bytes(HASH_START, name, strlen(name)), number);
        ticket.file = open(ticket.path.text, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
        if (ticket.file >= 0 && flock(ticket.file, LOCK_EX | LOCK_NB) != 0) {
            close(ticket.file);
            ticket.file = -1;
        }
    }
    if (pread(ticket.file, ticket.token, SECRET_BYTES, 0) != SECRET_BYTES)
        memset(ticket.token, 0, SECRET_BYTES);
    return ticket;
}

void ticket_store(Ticket *ticket, const uint8_t token[SECRET_BYTES]) {
    memcpy(ticket->token, token, SECRET_BYTES);
    if (ticket->file >= 0 && pwrite(ticket->file, token, SECRET_BYTES, 0) != SECRET_BYTES)
        ticket_close(ticket, false);
}

void ticket_close(Ticket *ticket, bool waiting) {
    if (ticket->file < 0)
        return;
    if (!waiting)
        unlink(ticket->path.text);
    close(ticket->file);
    ticket->file = -1;
}
