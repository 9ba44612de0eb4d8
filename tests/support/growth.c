#include "tests/support/growth.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/support/test.h"

#define NOISE 1.2 /* by which two timings of the same work can differ */

/* A large job is repeated as a small one is, or the small one alone would have the luck. */
enum { MOST_RUNS = 5, PATIENCE_MS = 10000 };

Cost cost_of_program(const char *const *arguments) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    pid_t child;
    int status;
    struct rusage usage;
    require(posix_spawn(&child, path_join(CHICANE_BINARY_DIR "/bin", arguments[0]).text, &actions,
                        NULL, (char *const *)arguments, environ) == 0);
    if (wait4(child, &status, 0, &usage) != child || status != 0)
        test_fail(__FILE__, __LINE__, "%s %s failed", arguments[0], arguments[1]);
    posix_spawn_file_actions_destroy(&actions);
    timeradd(&usage.ru_utime, &usage.ru_stime, &usage.ru_utime);
    return (Cost){(double)usage.ru_utime.tv_sec * 1e3 + (double)usage.ru_utime.tv_usec / 1e3,
                  (double)usage.ru_maxrss / 1024};
}

Cost cost_at_best(const char *const *arguments) {
    Cost best = cost_of_program(arguments);
    for (int runs = 1; runs < MOST_RUNS && runs * best.cpu_ms < PATIENCE_MS; runs++)
        best.cpu_ms = fmin(best.cpu_ms, cost_of_program(arguments).cpu_ms);
    return best;
}

void jobs_add(Jobs *jobs, const char *what, Cost cost) {
    *ARRAY_PUSH(*jobs) = (Job){what, cost};
}

void jobs_compare(const char *title, double input_growth, Jobs usual, Jobs large) {
    require(usual.count == large.count);
    printf("\n%s: %.1fx the input\n%-44s %9s %9s %7s\n", title, input_growth, "  CPU ms", "usual",
           "large", "ratio");
    for (int i = 0; i < usual.count; i++) {
        Cost from = usual.items[i].cost, to = large.items[i].cost;
        double growth = to.cpu_ms / from.cpu_ms;
        printf("  %-42s %9.1f %9.1f %6.1fx", usual.items[i].what, from.cpu_ms, to.cpu_ms, growth);
        if (from.mib > 0) {
            printf("   %5.1f to %5.1f MiB", from.mib, to.mib);
            growth = fmax(growth, to.mib / from.mib);
        }
        puts(growth > NOISE * input_growth ? "  [grows faster than its input: MISSED]" : "");
    }
    fflush(stdout);
    free(usual.items);
    free(large.items);
}
