/* chicane-server: gives the server its clock, its console and its signals. */
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <unistd.h>

#include "common/base/clock.h"
#include "server/console.h"
#include "server/outlet.h"

enum { FAST_TICKS = 256 }; /* between looks at the console */

/* How long clients get to take the end of the recording. A parent waits for its child, and its own
 * link is not answering meanwhile. */
static const double signal_grace_s = 2, child_grace_s = 0.25;

static volatile sig_atomic_t interrupted;

static void on_signal(int number) {
    (void)number;
    interrupted = true;
}

static void catch_signals(void) {
    struct sigaction action = {.sa_handler = on_signal};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    /* These become errors from read and write: a reader that has gone, a file past its limit, and
     * a terminal that belongs to the foreground. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGTTIN, SIG_IGN);
}

/* If standard input were closed, a socket could take its place and be read as the console. */
static void fill_closed_streams(void) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0 && open("/dev/null", O_RDWR) < 0)
            exit(EXIT_FAILURE);
}

typedef struct {
    char text[4096];
    size_t length;
    double retry_s; /* standard input is left alone until then */
} Keyboard;

static void take_character(Keyboard *keyboard, Server *server, char character) {
    if (character == '\n') {
        keyboard->text[keyboard->length] = 0;
        keyboard->length = 0;
        console_execute(server, keyboard->text);
    } else if (keyboard->length + 1 < sizeof keyboard->text) {
        keyboard->text[keyboard->length++] = character;
    }
}

static void read_commands(Keyboard *keyboard, Server *server) {
    char block[4096];
    ssize_t size = read(STDIN_FILENO, block, sizeof block);
    for (ssize_t i = 0; i < size; i++)
        take_character(keyboard, server, block[i]);
    if (size > 0)
        return;
    keyboard->retry_s = size < 0 ? clock_now_s() + 1 : INFINITY;
    if (size == 0)
        take_character(keyboard, server, '\n');
    if (size == 0 && server->options->run.child)
        server_close(server, child_grace_s);
}

/* Sleeps until the server is due or something arrives. Attends to all but the game's packets. */
static void wait_for_work(Server *server, Keyboard *keyboard) {
    double now_s = clock_now_s(), wait_s = fmax(server_next_poll_s(server) - now_s, 0);
    struct pollfd sources[] = {
        {now_s >= keyboard->retry_s ? STDIN_FILENO : -1, POLLIN},
        {server->beacon.socket, POLLIN},
        {server_wakes_for_packets(server) ? endpoint_status(server->endpoint).socket : -1, POLLIN},
    };
    struct timespec timeout = {(time_t)wait_s, (long)(fmod(wait_s, 1) * 1e9)};
    if (ppoll(sources, COUNT_OF(sources), &timeout, NULL) <= 0)
        return;
    if (sources[0].revents)
        read_commands(keyboard, server);
    if (sources[1].revents)
        server_answer_browsers(server, clock_now_s());
}

static int serve(ServerOptions *options, Report report) {
    Error error;
    Server *server = server_create(options, report, clock_now_s(), &error);
    if (!server) {
        report_trouble(&report, "%s", error.text);
        return EXIT_FAILURE;
    }
    if (isatty(STDIN_FILENO) && !options->run.fast)
        console_introduce(server);
    Keyboard keyboard = {.retry_s = options->run.fast && !options->run.child ? INFINITY : 0};
    unsigned polls = 0;
    do {
        if (!options->run.fast || polls++ % FAST_TICKS == 0)
            wait_for_work(server, &keyboard);
        if (interrupted)
            server_close(server, signal_grace_s);
    } while (server_poll(server, clock_now_s()));
    return server_free(server) ? EXIT_SUCCESS : EXIT_FAILURE;
}

/* With no race to keep time for, output may as well wait for its reader. */
static FILE *open_output(FILE *stream, const ServerOptions *options) {
    return options->run.fast ? stream : outlet_open(stream);
}

static int serve_and_report(ServerOptions *options) {
    Report report = {open_output(stdout, options), open_output(stderr, options), options->run.json};
    int status = serve(options, report);
    bool failed = ferror(report.results);
    if (fclose(report.results) != 0 || failed) {
        report_trouble(&report, "standard output could not be written");
        status = EXIT_FAILURE;
    }
    if (report.messages != stderr)
        fclose(report.messages);
    return status;
}

int main(int argc, char **argv) {
    ServerOptions options;
    int status;
    fill_closed_streams();
    catch_signals();
    if (server_options_read(&options, argc, argv, &status))
        status = serve_and_report(&options);
    server_options_free(&options);
    return status;
}
