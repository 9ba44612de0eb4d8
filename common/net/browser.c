/* The asking half of discovery.h. */
#include "common/net/discovery.h"

#include <errno.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <string.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

#include "common/base/clock.h"
#include "common/net/address.h"
#include "common/net/message.h"

enum { POLL_REPLIES = 1024 };

/* Broadcasts are easily lost on Wi-Fi, so a server is asked several times before it is forgotten.
 */
static const double ask_every_s = 0.4, forget_after_s = 3;

struct Browser {
    int socket;
    double next_ask_s;
    ListedServer servers[DISCOVERY_SERVERS];
    int count;
};

Browser *browser_open(Error *error) {
    int udp = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0), on = 1;
    if (udp < 0) {
        error_format(error, "cannot search the network: %s", strerror(errno));
        return NULL;
    }
    setsockopt(udp, SOL_SOCKET, SO_BROADCAST, &on, sizeof on);
    setsockopt(udp, SOL_SOCKET, SO_TIMESTAMPNS, &on, sizeof on);
    Browser *browser = memory_alloc(1, sizeof *browser);
    browser->socket = udp;
    return browser;
}

void browser_close(Browser *browser) {
    if (browser)
        close(browser->socket);
    free(browser);
}

static uint64_t nanoseconds(struct timespec time) {
    return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
}

static uint32_t host_of(const struct sockaddr *address) {
    return ((const struct sockaddr_in *)address)->sin_addr.s_addr;
}

/* A query carries the time on the clock with which the kernel stamps the replies. */
static void ask_every_interface(const Browser *browser) {
    struct ifaddrs *interfaces;
    if (getifaddrs(&interfaces) != 0)
        return;
    Buffer query = {0};
    for (const struct ifaddrs *each = interfaces; each; each = each->ifa_next) {
        if (!each->ifa_addr || each->ifa_addr->sa_family != AF_INET ||
            !(each->ifa_flags & IFF_UP) || !(each->ifa_flags & (IFF_BROADCAST | IFF_LOOPBACK)))
            continue;
        struct timespec now;
        clock_gettime(CLOCK_REALTIME, &now);
        query.size = 0;
        discovery_write_query(nanoseconds(now), &query);
        uint32_t everyone = host_of(each->ifa_addr) | ~host_of(each->ifa_netmask);
        struct sockaddr_in to = address_to_socket((Address){everyone, DISCOVERY_PORT});
        sendto(browser->socket, query.data, query.size, 0, (struct sockaddr *)&to, sizeof to);
    }
    buffer_free(&query);
    freeifaddrs(interfaces);
}

/* A server keeps the address by which it was first heard for as long as that answers. */
static void note_server(Browser *browser, const ListedServer *heard) {
    int index = 0;
    while (index < browser->count && browser->servers[index].advert.id != heard->advert.id)
        index++;
    if (index == DISCOVERY_SERVERS)
        return;
    ListedServer *listed = &browser->servers[index];
    if (index == browser->count)
        browser->count++;
    else if (strcmp(listed->address, heard->address) != 0 &&
             heard->heard_s < listed->heard_s + forget_after_s / 2)
        return;
    *listed = *heard;
}

/* False when there are no more. */
static bool take_reply(Browser *browser, double now_s) {
    uint8_t bytes[DISCOVERY_BYTES];
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(struct timespec))] = {0};
    struct sockaddr_in from;
    struct msghdr header = {.msg_name = &from,
                            .msg_namelen = sizeof from,
                            .msg_iov = &(struct iovec){bytes, sizeof bytes},
                            .msg_iovlen = 1,
                            .msg_control = control,
                            .msg_controllen = sizeof control};
    ssize_t size = recvmsg(browser->socket, &header, 0);
    ListedServer heard = {.heard_s = now_s};
    uint64_t asked_ns;
    if (size < 0 || !discovery_read_reply((Bytes){bytes, (size_t)size}, &asked_ns, &heard.advert))
        return size >= 0;
    struct timespec arrived;
    memcpy(&arrived, CMSG_DATA((struct cmsghdr *)control), sizeof arrived);
    heard.ping_ms = minf((float)(nanoseconds(arrived) - asked_ns) * 1e-6f, 9999);
    heard.compatible =
        heard.advert.protocol == PROTOCOL_VERSION && heard.advert.simulation == SIMULATION_VERSION;
    memcpy(heard.address, address_text(address_from_socket(&from)).text, sizeof heard.address);
    note_server(browser, &heard);
    return true;
}

static int compare_servers(const void *a, const void *b) {
    const ListedServer *first = a, *second = b;
    int order = strcasecmp(first->advert.name, second->advert.name);
    return order ? order : strcmp(first->address, second->address);
}

void browser_poll(Browser *browser, double now_s) {
    if (now_s >= browser->next_ask_s) {
        ask_every_interface(browser);
        browser->next_ask_s = now_s + ask_every_s;
    }
    for (int i = 0; i < POLL_REPLIES && take_reply(browser, now_s); i++)
        continue;
    for (int i = browser->count - 1; i >= 0; i--)
        if (now_s > browser->servers[i].heard_s + forget_after_s)
            browser->servers[i] = browser->servers[--browser->count];
    qsort(browser->servers, (size_t)browser->count, sizeof(ListedServer), compare_servers);
}

const ListedServer *browser_servers(const Browser *browser, int *count) {
    *count = browser->count;
    return browser->servers;
}

void browser_search(Browser *browser, double duration_s) {
    for (double end_s = clock_now_s() + duration_s; clock_now_s() < end_s;) {
        browser_poll(browser, clock_now_s());
        clock_sleep_until(clock_now_s() + 0.02);
    }
}
