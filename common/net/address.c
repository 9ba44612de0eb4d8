#include "common/net/address.h"

#include <arpa/inet.h>
#include <netdb.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool address_find_host(const char *name, uint32_t *host, Error *error) {
    struct addrinfo wanted = {.ai_family = AF_INET, .ai_socktype = SOCK_DGRAM}, *found;
    int status = getaddrinfo(name, NULL, &wanted, &found);
    if (status != 0)
        return error_set(error, "cannot find the host \"%s\": %s", name, gai_strerror(status));
    *host = ((const struct sockaddr_in *)found->ai_addr)->sin_addr.s_addr;
    freeaddrinfo(found);
    return true;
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
