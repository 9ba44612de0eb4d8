/* Looking up a host when the name server is dead. */
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/net/address.h"
#include "tests/support/namespace.h"
#include "tests/support/test.h"

enum { DNS_PORT = 53 };

/* In a child, whose root is the scratch folder, so that the resolver sees only the files there. */
static int look_up_in(const char *root) {
    Address address;
    Error error;
    if (chroot(root) != 0)
        return EXIT_SKIPPED;
    bool found = address_parse("race.test", &address, &error);
    return found || !strstr(error.text, "\"race.test\": no name server answers");
}

TEST(a_look_up_gives_up_long_before_the_resolver_would) {
    test_write("root/etc/nsswitch.conf", "hosts: dns\n");
    test_write("root/etc/resolv.conf", "nameserver 127.0.0.1\noptions timeout:30 attempts:2\n");
    int silent = socket(AF_INET, SOCK_DGRAM, 0), status;
    struct sockaddr_in own = address_to_socket((Address){htonl(INADDR_LOOPBACK), DNS_PORT});
    require(bind(silent, (struct sockaddr *)&own, sizeof own) == 0);
    pid_t child = fork();
    if (child == 0)
        _exit(look_up_in(test_path("root").text));
    require(waitpid(child, &status, 0) == child && WIFEXITED(status));
    if (WEXITSTATUS(status) == EXIT_SKIPPED)
        skip();
    assert_int_equal(WEXITSTATUS(status), 0);
    char query[512];
    assert_true(recv(silent, query, sizeof query, MSG_DONTWAIT) > 0);
    close(silent);
}

int main(void) {
    if (namespace_create() < 0)
        return EXIT_SKIPPED;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_look_up_gives_up_long_before_the_resolver_would),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
