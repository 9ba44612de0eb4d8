#include "client/link/child_server.h"

#include <errno.h>
#include <jansson.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdarg.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/clock.h"
#include "common/base/path.h"
#include "common/base/text.h"
#include "common/net/address.h"
#include "common/scene/command_line.h"

enum { STOP_WAIT_S = 10 };

static const char program[] = "chicane-server";

struct ChildServer {
    pid_t id;
    int pipe; /* a socket, which unlike a pipe raises no signal when the child has gone */
    Buffer unread;
    ChildState state;
    AddressText address;
    Path recording;
    Error complaint;
    bool has_complained, has_news;
    void (*on_event)(const char *line, void *context);
    void *context;
};

typedef ARRAY(const char *) Arguments;

static void add_option(Arguments *arguments, const char *option, const char *value) {
    if (!value || !value[0])
        return;
    *ARRAY_PUSH(*arguments) = option;
    *ARRAY_PUSH(*arguments) = value;
}

static void add_list(Arguments *arguments, TextList list) {
    for (int i = 0; i < list.count; i++)
        *ARRAY_PUSH(*arguments) = list.items[i];
}

/* A host gets the usual port if it is free, so that friends need only type the address. */
static bool is_usual_port_free(void) {
    int udp = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    struct sockaddr_in usual = address_to_socket((Address){INADDR_ANY, DEFAULT_PORT});
    bool is_free = bind(udp, (struct sockaddr *)&usual, sizeof usual) == 0;
    close(udp);
    return is_free;
}

static Arguments list_arguments(const ChildOptions *options, Arena *arena) {
    Arguments arguments = {0};
    add_list(&arguments, (TextList){(const char *[]){program, "--json", "--child"}, 3});
    if (!options->lan)
        *ARRAY_PUSH(arguments) = "--solo";
    add_option(&arguments, "--port", options->lan && is_usual_port_free() ? NULL : "0");
    add_option(&arguments, "--name", options->name);
    add_option(&arguments, "--record-dir", options->record_dir);
    add_option(&arguments, "--resume", options->resume);
    if (options->race)
        add_list(&arguments, command_line_options(&race_options_type, options->race, arena));
    add_list(&arguments, options->extra);
    *ARRAY_PUSH(arguments) = NULL;
    return arguments;
}

/* Returns 0 or the cause. The child's input and both its outputs are `end`. */
static int spawn(ChildServer *child, const char *path, const ChildOptions *options, int end) {
    Arena arena = {0};
    Arguments arguments = list_arguments(options, &arena);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        posix_spawn_file_actions_adddup2(&actions, end, stream);
    posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
    int cause = posix_spawn(&child->id, path, &actions, NULL, (char **)arguments.items, environ);
    posix_spawn_file_actions_destroy(&actions);
    free(arguments.items);
    arena_free(&arena);
    return cause;
}

ChildServer *child_server_start(const ChildOptions *options, Error *error) {
    Path path = path_absolute(path_format("%s/../../bin/%s", path_assets().text, program).text);
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        error_format(error, "cannot start %s: %s", path.text, strerror(errno));
        return NULL;
    }
    ChildServer *child = memory_alloc(1, sizeof *child);
    *child =
        (ChildServer){.pipe = ends[0], .on_event = options->on_event, .context = options->context};
    /* The child reads its console before it lets anyone in. */
    if (options->password && options->password[0])
        child_server_command(child, "password %s", options->password);
    int cause = spawn(child, path.text, options, ends[1]);
    close(ends[1]);
    if (cause == 0)
        return child;
    error_format(error, "cannot start %s: %s", path.text, strerror(cause));
    close(child->pipe);
    free(child);
    return NULL;
}

static void take_event(ChildServer *child, const char *line) {
    json_t *event = json_loads(line, 0, NULL);
    int port;
    const char *recording;
    if (json_unpack(event, "{si}", "port", &port) == 0) {
        child->address = address_text((Address){htonl(INADDR_LOOPBACK), (uint16_t)port});
        child->state = CHILD_LISTENING;
    }
    if (json_unpack(event, "{ss}", "recording", &recording) == 0)
        child->recording = path_format("%s", recording);
    json_decref(event);
    if (child->on_event)
        child->on_event(line, child->context);
}

static void take_line(ChildServer *child, const char *line) {
    size_t length = strlen(program);
    if (line[0] == '{') {
        take_event(child, line);
    } else if (strncmp(line, program, length) == 0 && strncmp(line + length, ": ", 2) == 0) {
        error_format(&child->complaint, "%s", line + length + 2);
        child->has_complained = child->has_news = true;
    }
}

static void take_lines(ChildServer *child) {
    char *line = buffer_text(&child->unread);
    for (char *end; (end = strchr(line, '\n')); line = end + 1) {
        *end = 0;
        take_line(child, line);
    }
    child->unread.size = strlen(line);
    memmove(child->unread.data, line, child->unread.size);
}

/* Its output closes only as it exits, so this does not wait. */
static void take_exit(ChildServer *child) {
    int status = 0;
    waitpid(child->id, &status, 0);
    child->state = CHILD_ENDED;
    if (WIFSIGNALED(status))
        error_format(&child->complaint, "the server stopped: %s", strsignal(WTERMSIG(status)));
    else if (status != 0 && !child->has_complained)
        error_format(&child->complaint, "the server failed with status %d", WEXITSTATUS(status));
    child->has_news |= status != 0;
}

ChildState child_server_poll(ChildServer *child) {
    while (child->state != CHILD_ENDED) {
        char block[4096];
        ssize_t size = recv(child->pipe, block, sizeof block, MSG_DONTWAIT);
        if (size < 0 && (errno == EAGAIN || errno == EINTR))
            break;
        if (size > 0) {
            buffer_append(&child->unread, block, (size_t)size);
            take_lines(child);
        } else {
            take_exit(child);
        }
    }
    return child->state;
}

const char *child_server_address(const ChildServer *child) {
    return child->address.text;
}

const char *child_server_take_error(ChildServer *child) {
    bool has_news = child->has_news;
    child->has_news = false;
    return has_news ? child->complaint.text : NULL;
}

const char *child_server_recording(const ChildServer *child) {
    return child->recording.text;
}

void child_server_command(ChildServer *child, const char *format, ...) {
    char line[4000];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    /* A line break in a name or a file must not start another command. */
    text_clean(line, sizeof line, line, sizeof line);
    size_t length = strlen(line);
    line[length] = '\n';
    send(child->pipe, line, length + 1, MSG_DONTWAIT | MSG_NOSIGNAL);
}

void child_server_stop(ChildServer *child) {
    if (!child)
        return;
    shutdown(child->pipe, SHUT_WR);
    double kill_s = clock_now_s() + STOP_WAIT_S;
    while (child_server_poll(child) != CHILD_ENDED) {
        if (clock_now_s() > kill_s)
            kill(child->id, SIGKILL);
        poll(&(struct pollfd){child->pipe, POLLIN}, 1, 100);
    }
    close(child->pipe);
    buffer_free(&child->unread);
    free(child);
}
