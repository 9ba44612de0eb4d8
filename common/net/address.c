#include "common/net/address.h"

#include <arpa/inet.h>
#include <errno.h>
#include <netdb.h>
#include <semaphore.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "common/base/memory.h"

enum { LOOKUP_PATIENCE_S = 4 };

/* A look-up cannot be called off, so it is shared with the resolver's thread, and whichever is last
 * to be done with it frees it. */
typedef struct {
    struct gaicb request;
    char name[NI_MAXHOST];
    sem_t answered;
    _Atomic int holders;
} Lookup;

static void release(Lookup *lookup) {
    if (--lookup->holders > 0)
        return;
    if (lookup->request.ar_result)
        freeaddrinfo(lookup->request.ar_result);
    sem_destroy(&lookup->answered);
    free(lookup);
}

static void announce_answer(union sigval value) {
    Lookup *lookup = value.sival_ptr;
    sem_post(&lookup->answered);
    release(lookup);
}

/* Returns 0, or getaddrinfo's code for the cause: EAI_INPROGRESS if time ran out. */
static int look_up(Lookup *lookup) {
    struct sigevent notice = {.sigev_notify = SIGEV_THREAD,
                              .sigev_notify_function = announce_answer,
                              .sigev_value.sival_ptr = lookup};
    lookup->holders++;
    int status = getaddrinfo_a(GAI_NOWAIT, &(struct gaicb *){&lookup->request}, 1, &notice);
    if (status != 0)
        return status;
    struct timespec deadline;
    clock_gettime(CLOCK_MONOTONIC, &deadline);
    deadline.tv_sec += LOOKUP_PATIENCE_S;
    while (sem_clockwait(&lookup->answered, CLOCK_MONOTONIC, &deadline) != 0)
        if (errno != EINTR)
            return EAI_INPROGRESS;
    return gai_error(&lookup->request);
}

bool address_find_host(const char *name, uint32_t *host, Error *error) {
    static const struct addrinfo wanted = {.ai_family = AF_INET, .ai_socktype = SOCK_DGRAM};
    if (inet_pton(AF_INET, name, host) == 1)
        return true;
    Lookup *lookup = memory_alloc(1, sizeof *lookup);
    *lookup = (Lookup){{.ar_name = lookup->name, .ar_request = &wanted}, .holders = 1};
    snprintf(lookup->name, sizeof lookup->name, "%s", name);
    sem_init(&lookup->answered, 0, 0);
    int status = look_up(lookup);
    if (status == 0)
        *host = ((const struct sockaddr_in *)lookup->request.ar_result->ai_addr)->sin_addr.s_addr;
    release(lookup);
    return status == 0 ||
           error_set(error, "cannot find the host \"%s\": %s", name,
                     status == EAI_INPROGRESS ? "no name server answers" : gai_strerror(status));
}

bool address_parse(const char *text, Address *address, Error *error) {
    char name[NI_MAXHOST];
    text += strspn(text, " ");
    size_t length = strcspn(text, ": ");
    const char *rest = text + length;
    long port = DEFAULT_PORT;
    if (*rest == ':')
        port = strtol(rest + 1, (char **)&rest, 10);
    if (length == 0 || length >= sizeof name || port < 1 || port > UINT16_MAX ||
        rest[strspn(rest, " ")])
        return error_set(error, "\"%s\" is not an address: give HOST or HOST:PORT, with IPv4",
                         text);
    snprintf(name, sizeof name, "%.*s", (int)length, text);
    address->port = (uint16_t)port;
    return address_find_host(name, &address->host, error);
}

AddressText address_text(Address address) {
    AddressText result;
    char host[INET_ADDRSTRLEN];
    inet_ntop(AF_INET, &address.host, host, sizeof host);
    if (address.port)
        snprintf(result.text, sizeof result.text, "%s:%d", host, address.port);
    else
        snprintf(result.text, sizeof result.text, "%s", host);
    return result;
}

bool address_is_loopback(Address address) {
    return ntohl(address.host) >> 24 == IN_LOOPBACKNET;
}

struct sockaddr_in address_to_socket(Address address) {
    return (struct sockaddr_in){
        .sin_family = AF_INET, .sin_port = htons(address.port), .sin_addr = {address.host}};
}

Address address_from_socket(const struct sockaddr_in *address) {
    return (Address){address->sin_addr.s_addr, ntohs(address->sin_port)};
}
