/* IPv4 addresses, which are all that ENet speaks. */
#pragma once

#include <netinet/in.h>
#include <stdint.h>

#include "common/base/error.h"

enum { DEFAULT_PORT = 27600 };

typedef struct {
    uint32_t host; /* in network byte order */
    uint16_t port;
} Address;

typedef struct {
    char text[24];
} AddressText;

/* Finds a host by its number or its name, for which it waits a few seconds at most. */
bool address_find_host(const char *name, uint32_t *host, Error *error);
/* The same for "HOST[:PORT]". */
bool address_parse(const char *text, Address *address, Error *error);

/* "192.168.1.7:27600", or without the port if that is 0. */
AddressText address_text(Address address);
bool address_is_loopback(Address address);

struct sockaddr_in address_to_socket(Address address);
Address address_from_socket(const struct sockaddr_in *address);
