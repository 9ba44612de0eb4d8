/* Real programs, for system tests and benchmarks. Whatever goes wrong here fails the test. A child
 * never outlives the test program, and its settings and recordings go to the scratch folder. */
#pragma once

#include <jansson.h>
#include <sys/types.h>

#include "common/base/bytes.h"

/* How long anything below waits before it fails the test. */
enum { PROCESS_PATIENCE_S = 120 };

typedef struct Process Process;

/* A list of arguments: process_start(ARGUMENTS("chicane-server", "--port", "0")). */
#define ARGUMENTS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Starts a program: one of ours if its name starts with "chicane", or else one on the PATH. Its
 * output goes to files, so it never waits for the test. Its input is a pipe. */
Process *process_start(const char *const *arguments);

/* Starts it and waits for it to exit with `status`. */
Process *process_run(int status, const char *const *arguments);

/* Kills it if it still runs. NULL is allowed. */
void process_free(Process *process);

pid_t process_id(const Process *process);
bool process_is_running(Process *process);

/* Writes a line to its input. */
void process_send(Process *process, const char *format, ...) PRINTF_LIKE(2);
void process_close_input(Process *process);
void process_signal(Process *process, int signal);

/* Waits for it to end. Returns its exit status, or 128 plus the signal that killed it. */
int process_wait(Process *process);
/* The same, and shows its standard error if the status is not this one. */
void process_expect(Process *process, int status);

/* All of its standard output or standard error so far, valid until the next such call. */
const char *process_output(Process *process);
const char *process_errors(Process *process);

/* Waits until either of them contains `text`. */
void process_await_text(Process *process, const char *text);

/* Waits for its next line of JSON whose "event" is `event`, passing over other lines. The process
 * owns the result, which stays valid. */
json_t *process_await(Process *process, const char *event);

/* A new array of all such lines so far, from the first. */
json_t *process_events(Process *process, const char *event);

/* Its whole standard output as one new JSON value. */
json_t *process_json(Process *process);

/* For a chicane-server with --json: waits until it listens, and gives "127.0.0.1:PORT". */
const char *process_address(Process *process);

/* What it has used so far; it must still be running. */
double process_cpu_s(const Process *process);
/* A figure from /proc/PID/status, such as "VmRSS" or "VmHWM". */
double process_memory_mib(const Process *process, const char *key);

/* A member that must be there, with that type. */
double member_number(const json_t *object, const char *key);
const char *member_text(const json_t *object, const char *key);
