/* Network namespaces of a test's own, in which it may broadcast, lose packets and pull cables.
 * Sockets and child processes belong to the namespace that the test was in when they were made. */
#pragma once

#include <stdbool.h>

#include "common/base/error.h"

/* Moves this process, which must have no threads yet, into a new namespace that has only loopback.
 * Returns a handle to it; or -1, after saying so, where the system does not allow it. */
int namespace_create(void);

void namespace_enter(int handle);

/* Joins two namespaces by a cable. Its ends are both called lanSUBNET, and have the addresses
 * 10.0.SUBNET.1 in `first` and 10.0.SUBNET.2 in `second`, where this process is left. */
void namespace_connect(int first, int second, int subnet);

/* Runs a shell command, such as ip or nft, in the present namespace. It must succeed. */
void namespace_run(const char *format, ...) PRINTF_LIKE(1);
