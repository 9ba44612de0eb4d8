#include "tests/support/process.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "common/base/clock.h"
#include "common/base/memory.h"
#include "tests/support/test.h"

/* One of the child's outputs, and what has been read of it. */
typedef struct {
    int file;
    Buffer text;
} Capture;

struct Process {
    Path program;
    pid_t id;
    int status; /* negative while it runs */
    int input;
    Capture output, errors;
    json_t *events;
    size_t parsed_bytes, awaited_events;
    char address[32];
};

static Capture capture_open(void) {
    Path path = test_path("output-XXXXXX");
    int file = mkostemp(path.text, O_APPEND | O_CLOEXEC);
    require(file >= 0);
    unlink(path.text);
    return (Capture){file};
}

static const char *capture_read(Capture *capture) {
    char block[16384];
    ssize_t size;
    while ((size = pread(capture->file, block, sizeof block, (off_t)capture->text.size)) > 0)
        buffer_append(&capture->text, block, (size_t)size);
    return buffer_text(&capture->text);
}

static void capture_close(Capture *capture) {
    close(capture->file);
    buffer_free(&capture->text);
}

Process *process_start(const char *const *arguments) {
    Process *process = memory_alloc(1, sizeof *process);
    bool ours = strncmp(arguments[0], "chicane", strlen("chicane")) == 0;
    process->program = path_format("%s%s", ours ? CHICANE_BINARY_DIR "/bin/" : "", arguments[0]);
    process->status = -1;
    process->output = capture_open();
    process->errors = capture_open();
    process->events = json_array();
    int input[2];
    require(pipe2(input, O_CLOEXEC) == 0);
    process->id = fork();
    require(process->id >= 0);
    if (process->id == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        dup2(input[0], STDIN_FILENO);
        dup2(process->output.file, STDOUT_FILENO);
        dup2(process->errors.file, STDERR_FILENO);
        execvp(process->program.text, (char *const *)arguments);
        perror(process->program.text);
        _exit(127);
    }
    close(input[0]);
    process->input = input[1];
    return process;
}

Process *process_run(int status, const char *const *arguments) {
    Process *process = process_start(arguments);
    process_expect(process, status);
    return process;
}

void process_free(Process *process) {
    if (!process)
        return;
    if (process_is_running(process)) {
        kill(process->id, SIGKILL);
        waitpid(process->id, NULL, 0);
    }
    process_close_input(process);
    capture_close(&process->output);
    capture_close(&process->errors);
    json_decref(process->events);
    free(process);
}

pid_t process_id(const Process *process) {
    return process->id;
}

bool process_is_running(Process *process) {
    int status;
    if (process->status < 0 && waitpid(process->id, &status, WNOHANG) == process->id)
        process->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    return process->status < 0;
}

void process_send(Process *process, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vdprintf(process->input, format, arguments);
    va_end(arguments);
    require(write(process->input, "\n", 1) == 1);
}

void process_close_input(Process *process) {
    if (process->input >= 0)
        close(process->input);
    process->input = -1;
}

void process_signal(Process *process, int signal) {
    require(process_is_running(process) && kill(process->id, signal) == 0);
}

const char *process_output(Process *process) {
    return capture_read(&process->output);
}

const char *process_errors(Process *process) {
    return capture_read(&process->errors);
}

/* Sleeps a little, unless there is no point in waiting any longer. */
static void keep_waiting(Process *process, bool was_running, double since_s, const char *for_what) {
    if (!was_running || clock_now_s() > since_s + PROCESS_PATIENCE_S)
        test_fail(__FILE__, __LINE__, "%s %s before %s. It said:\n%s", process->program.text,
                  was_running ? "ran out of time" : "ended", for_what, process_errors(process));
    clock_sleep_until(clock_now_s() + 0.01);
}

int process_wait(Process *process) {
    double since_s = clock_now_s();
    while (process_is_running(process))
        keep_waiting(process, true, since_s, "exiting");
    return process->status;
}

void process_expect(Process *process, int status) {
    if (process_wait(process) != status)
        test_fail(__FILE__, __LINE__, "%s exited with %d, not %d. It said:\n%s",
                  process->program.text, process->status, status, process_errors(process));
}

void process_await_text(Process *process, const char *text) {
    for (double since_s = clock_now_s();;) {
        bool running = process_is_running(process);
        if (strstr(process_output(process), text) || strstr(process_errors(process), text))
            return;
        keep_waiting(process, running, since_s, text);
    }
}

static void parse_new_lines(Process *process) {
    const char *text = process_output(process), *end;
    while ((end = strchr(text + process->parsed_bytes, '\n'))) {
        const char *line = text + process->parsed_bytes;
        json_t *event = json_loadb(line, (size_t)(end - line), 0, NULL);
        if (event)
            json_array_append_new(process->events, event);
        process->parsed_bytes = (size_t)(end + 1 - text);
    }
}

static bool is_event(const json_t *line, const char *event) {
    const char *name = json_string_value(json_object_get(line, "event"));
    return name && strcmp(name, event) == 0;
}

json_t *process_await(Process *process, const char *event) {
    for (double since_s = clock_now_s();;) {
        bool running = process_is_running(process);
        parse_new_lines(process);
        while (process->awaited_events < json_array_size(process->events)) {
            json_t *line = json_array_get(process->events, process->awaited_events++);
            if (is_event(line, event))
                return line;
        }
        keep_waiting(process, running, since_s, event);
    }
}

json_t *process_events(Process *process, const char *event) {
    parse_new_lines(process);
    json_t *found = json_array();
    for (size_t i = 0; i < json_array_size(process->events); i++)
        if (is_event(json_array_get(process->events, i), event))
            json_array_append(found, json_array_get(process->events, i));
    return found;
}

json_t *process_json(Process *process) {
    json_error_t error;
    json_t *value = json_loads(process_output(process), 0, &error);
    if (!value)
        test_fail(__FILE__, __LINE__, "%s printed no JSON: %s", process->program.text, error.text);
    return value;
}

const char *process_address(Process *process) {
    if (!process->address[0])
        snprintf(process->address, sizeof process->address, "127.0.0.1:%d",
                 (int)member_number(process_await(process, "listening"), "port"));
    return process->address;
}

double process_cpu_s(const Process *process) {
    clockid_t clock;
    struct timespec used;
    require(clock_getcpuclockid(process->id, &clock) == 0 && clock_gettime(clock, &used) == 0);
    return (double)used.tv_sec + (double)used.tv_nsec * 1e-9;
}

double process_memory_mib(const Process *process, const char *key) {
    FILE *status = fopen(path_format("/proc/%d/status", process->id).text, "r");
    require(status);
    char line[256];
    double kib = -1;
    while (kib < 0 && fgets(line, sizeof line, status))
        if (strncmp(line, key, strlen(key)) == 0)
            kib = strtod(line + strlen(key) + 1, NULL);
    fclose(status);
    require(kib >= 0);
    return kib / 1024;
}

double member_number(const json_t *object, const char *key) {
    const json_t *member = json_object_get(object, key);
    if (!json_is_number(member))
        test_fail(__FILE__, __LINE__, "there is no number \"%s\"", key);
    return json_number_value(member);
}

const char *member_text(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    if (!text)
        test_fail(__FILE__, __LINE__, "there is no text \"%s\"", key);
    return text;
}
