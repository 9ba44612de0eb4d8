/* chicane-bot: computer drivers and spectators over real connections. */
#include <signal.h>
#include <sys/resource.h>

#include "client/bot/crowd.h"
#include "client/bot/trace.h"
#include "common/ai/driver.h"
#include "common/base/clock.h"
#include "common/scene/command_line.h"

#define POLL_S (0.25 / TICK_HZ)

static const Property properties[] = {
    {"Count", PROPERTY_INT, offsetof(CrowdOptions, count), "1",
     "How many bots, each with its own connection", .min = 1, .max = LIMIT_SPECTATORS},
    {"Watch", PROPERTY_BOOL, offsetof(CrowdOptions, watch), NULL,
     "Spectate: the first bot decodes, and the rest only receive"},
    {"Keys", PROPERTY_BOOL, offsetof(CrowdOptions, keys), NULL,
     "Drive with on/off controls, as at a keyboard"},
    {"Name", PROPERTY_TEXT, offsetof(CrowdOptions, name), NULL, "The first bot's name",
     .max = LIMIT_NAME_CHARS},
    {"Password", PROPERTY_TEXT, offsetof(CrowdOptions, password), NULL, "The server's password"},
    {"Car", PROPERTY_TEXT, offsetof(CrowdOptions, car), NULL,
     "One of the server's cars, rather than its default", .placeholder = "CAR"},
    {"Skill", PROPERTY_INT, offsetof(CrowdOptions, skill), NULL,
     "How well they drive; 0 is as well as the server's own bots", .max = SKILL_MAX},
    {"RecordDir", PROPERTY_TEXT, offsetof(CrowdOptions, record_dir), NULL,
     "Save each race here as the first bot receives it", .placeholder = "DIR"},
    {"Trace", PROPERTY_TEXT, offsetof(CrowdOptions, trace), NULL,
     "Write CSV of where the first bot would draw every car at each tick", .placeholder = "FILE"},
};

static const EntityType options_type = {"Bots", "Drivers or spectators",
                                        ENTITY_TABLE(CrowdOptions, properties)};

static volatile sig_atomic_t interrupted;

static void interrupt(int signal) {
    interrupted = signal;
}

static void report(const char *text) {
    fprintf(stderr, "chicane-bot: %s\n", text);
}

/* Each bot has a socket, and the usual soft limit is 1,024. */
static void allow_many_sockets(void) {
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
}

static void trace_link(Trace *trace, Link *link, double now_s) {
    Moment moment;
    if (link_moment(link, now_s, &moment))
        trace_add(trace, link_race(link)->serial, link_race(link)->setup, &moment);
}

static void print_summary(const Crowd *crowd, double elapsed_s) {
    double received = 0, sent = 0;
    for (int i = 0; i < crowd->opened; i++) {
        LinkQuality quality = link_quality(crowd->bots[i].link);
        received += (double)quality.received_bytes;
        sent += (double)quality.sent_bytes;
    }
    double bot_seconds = crowd->opened * elapsed_s;
    printf("%d of %d stayed to the end. In %.1f s each received %.0f B/s and sent %.0f B/s.\n",
           crowd->opened - crowd->failed, crowd->options->count, elapsed_s, received / bot_seconds,
           sent / bot_seconds);
}

/* `trace` may be NULL. Returns whether no connection failed. */
static bool run_crowd(const CrowdOptions *options, const char *address, Trace *trace) {
    Crowd crowd;
    crowd_init(&crowd, options, address);
    double start_s = clock_now_s(), now_s = start_s;
    while (!interrupted && crowd_poll(&crowd, now_s, report)) {
        if (trace)
            trace_link(trace, crowd_first(&crowd), now_s);
        clock_sleep_until(now_s + POLL_S);
        now_s = clock_now_s();
    }
    if (crowd.opened > crowd.failed)
        print_summary(&crowd, now_s - start_s);
    bool succeeded = crowd.failed == 0;
    crowd_free(&crowd);
    return succeeded;
}

static bool run(const CrowdOptions *options, const char *address) {
    signal(SIGINT, interrupt);
    signal(SIGTERM, interrupt);
    allow_many_sockets();
    if (!*options->trace)
        return run_crowd(options, address, NULL);

    Trace trace;
    Error error;
    if (trace_open(&trace, options->trace, &error)) {
        bool succeeded = run_crowd(options, address, &trace);
        if (trace_close(&trace, &error))
            return succeeded;
    }
    report(error.text);
    return false;
}

static int obey(int argc, char **argv, Arena *arena) {
    CrowdOptions options;
    properties_init(&options_type, &options, arena);
    CommandLine line = {
        "chicane-bot",
        "Usage: chicane-bot HOST[:PORT] [OPTION...]\n\n"
        "Joins a server with computer drivers or spectators, and stays until the server ends.",
        "  chicane-bot localhost --count 7\n"
        "  chicane-bot 192.168.1.20:27600 --watch --count 1000\n"
        "  chicane-bot localhost --keys --name Ana --trace drawn.csv",
        &(OptionGroup){"Options", &options_type, &options},
        1,
    };
    TextList operands;
    CommandVerdict verdict = command_line_parse(&line, argc, argv, &operands, arena);
    if (verdict != COMMAND_RUN)
        return verdict == COMMAND_ANSWERED ? EXIT_SUCCESS : EXIT_USAGE;
    if (operands.count != 1)
        return command_line_refuse(&line, "give one server, as HOST or HOST:PORT");
    if (!options.watch && options.count > LIMIT_CARS)
        return command_line_refuse(&line, "a race has at most %d cars; more can --watch",
                                   LIMIT_CARS);
    return run(&options, operands.items[0]) ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int argc, char **argv) {
    Arena arena = {0};
    int status = obey(argc, argv, &arena);
    arena_free(&arena);
    return status;
}
