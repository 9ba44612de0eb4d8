#include "server/beacon.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { POLL_QUERIES = 64, REPLY_BURST = 200, REPLIES_PER_S = 500 };

bool beacon_open(Beacon *beacon, Error *error) {
    *beacon = (Beacon){socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)};
    struct sockaddr_in anywhere = address_to_socket((Address){INADDR_ANY, DISCOVERY_PORT});
    int on = 1;
    if (setsockopt(beacon->socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) == 0 &&
        bind(beacon->socket, (struct sockaddr *)&anywhere, sizeof anywhere) == 0)
        return true;
    error_format(error, "cannot listen on the discovery port %d: %s", DISCOVERY_PORT,
                 strerror(errno));
    beacon_close(beacon);
    return false;
}

void beacon_close(Beacon *beacon) {
    if (beacon->socket >= 0)
        close(beacon->socket);
    beacon->socket = -1;
}

void beacon_answer(Beacon *beacon, Endpoint *endpoint, const Advert *advert, double now_s) {
    for (int i = 0; i < POLL_QUERIES; i++) {
        uint8_t query[DISCOVERY_BYTES];
        struct sockaddr_in from;
        ssize_t size = recvfrom(beacon->socket, query, sizeof query, 0, (struct sockaddr *)&from,
                                &(socklen_t){sizeof from});
        if (size < 0)
            return;
        uint64_t stamp;
        if (!discovery_read_query((Bytes){query, (size_t)size}, &stamp) ||
            !allowance_spend(&beacon->replies, REPLY_BURST, 1.0 / REPLIES_PER_S, now_s))
            continue;
        Buffer reply = {0};
        discovery_write_reply(stamp, advert, &reply);
        endpoint_send_raw(endpoint, address_from_socket(&from), buffer_bytes(&reply));
        buffer_free(&reply);
    }
}
