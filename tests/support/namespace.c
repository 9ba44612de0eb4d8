#include "tests/support/namespace.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <stdio.h>
#include <unistd.h>

#include "tests/support/process.h"
#include "tests/support/test.h"

/* Someone who is not root becomes root of a user namespace, which is enough for this. */
static bool become_root(void) {
    uid_t user = geteuid();
    if (user == 0)
        return true;
    FILE *map = unshare(CLONE_NEWUSER) == 0 ? fopen("/proc/self/uid_map", "w") : NULL;
    if (map)
        fprintf(map, "0 %u 1\n", user);
    return map && fclose(map) == 0;
}

int namespace_create(void) {
    if (!become_root() || unshare(CLONE_NEWNET) != 0) {
        printf("skipped: cannot make a network namespace: %s\n", strerror(errno));
        return -1;
    }
    namespace_run("ip link set lo up");
    int handle = open("/proc/self/ns/net", O_RDONLY);
    require(handle >= 0);
    return handle;
}

void namespace_enter(int handle) {
    require(setns(handle, CLONE_NEWNET) == 0);
}

void namespace_connect(int first, int second, int subnet) {
    namespace_enter(first);
    namespace_run("ip link add name lan%d type veth peer name lan%d netns /proc/self/fd/%d", subnet,
                  subnet, second);
    for (int end = 1; end <= 2; end++) {
        namespace_enter(end == 1 ? first : second);
        namespace_run("ip address add 10.0.%d.%d/24 dev lan%d && ip link set lan%d up", subnet, end,
                      subnet, subnet);
    }
}

void namespace_run(const char *format, ...) {
    char command[1024] = "PATH=$PATH:/usr/sbin:/sbin; ";
    size_t used = strlen(command);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(command + used, sizeof command - used, format, arguments);
    va_end(arguments);
    process_free(process_run(0, ARGUMENTS("sh", "-c", command)));
}
