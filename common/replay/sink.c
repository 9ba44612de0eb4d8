#include "common/replay/sink.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "common/base/clock.h"
#include "common/base/file.h"
#include "common/base/memory.h"
#include "common/base/text.h"

enum {
    BEHIND_S = 2,          /* spent on one write */
    MOST_BYTES = 16 << 20, /* queued: a quarter of an hour of a full field */
    CLOSING_WAIT_S = 5,
};

struct Sink {
    Path path;
    int descriptor;
    pthread_t thread;
    Ration *ration; /* NULL for none */

    pthread_mutex_t lock; /* guards all that follows */
    pthread_cond_t changed;
    Buffer queue;
    double busy_since_s;
    bool busy, closing, finished;
    bool abandoned; /* by a close that could not wait: the thread frees the sink */
    bool failed, was_behind, has_news;
    Error trouble;
};

static void sink_free(Sink *sink) {
    pthread_cond_destroy(&sink->changed);
    pthread_mutex_destroy(&sink->lock);
    buffer_free(&sink->queue);
    free(sink);
}

static void fail(Sink *sink, const char *cause) {
    if (sink->failed)
        return;
    sink->failed = sink->has_news = true;
    error_format(&sink->trouble, "%s: %s; the rest of the race is not recorded", sink->path.text,
                 cause);
}

/* Also drops what is queued. */
static void give_up(Sink *sink, const char *cause) {
    fail(sink, cause);
    buffer_free(&sink->queue);
}

static bool write_all(const Sink *sink, const Buffer *bytes, Error *error) {
    if (sink->ration && !ration_check_disk(sink->descriptor, bytes->size, error))
        return false;
    for (size_t done = 0; done < bytes->size;) {
        ssize_t written = write(sink->descriptor, bytes->data + done, bytes->size - done);
        if (written <= 0)
            return error_set(error, "%s", strerror(written < 0 ? errno : EIO));
        done += (size_t)written;
    }
    return true;
}

/* Called with the lock, which it gives up while the disk works. */
static void write_queue(Sink *sink) {
    Buffer taken = sink->queue;
    sink->queue = (Buffer){0};
    sink->busy_since_s = clock_now_s();
    sink->busy = true;
    pthread_mutex_unlock(&sink->lock);
    Error error;
    bool written = write_all(sink, &taken, &error);
    buffer_free(&taken);
    pthread_mutex_lock(&sink->lock);
    sink->busy = false;
    if (!written)
        give_up(sink, error.text);
}

static void *run_thread(void *argument) {
    Sink *sink = argument;
    pthread_mutex_lock(&sink->lock);
    while (sink->queue.size || !sink->closing) {
        if (sink->queue.size)
            write_queue(sink);
        else
            pthread_cond_wait(&sink->changed, &sink->lock);
    }
    pthread_mutex_unlock(&sink->lock);
    int failure = close(sink->descriptor) == 0 ? 0 : errno;
    pthread_mutex_lock(&sink->lock);
    if (failure)
        fail(sink, strerror(failure));
    sink->finished = true;
    bool abandoned = sink->abandoned;
    pthread_cond_broadcast(&sink->changed);
    pthread_mutex_unlock(&sink->lock);
    if (abandoned)
        sink_free(sink);
    return NULL;
}

Sink *sink_adopt(int descriptor, const char *path) {
    Sink *sink = memory_alloc(1, sizeof *sink);
    sink->path = path_format("%s", path);
    sink->descriptor = descriptor;
    pthread_mutex_init(&sink->lock, NULL);
    pthread_cond_init(&sink->changed, NULL);
    /* The thread inherits a mask that leaves signals to the caller, and that turns a limit on file
     * size from a fatal signal into a failed write. */
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int status = pthread_create(&sink->thread, NULL, run_thread, sink);
    assert(status == 0);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return sink;
}

Sink *sink_create(const char *folder, const char *label, Error *error) {
    if (!file_make_folder(folder, error))
        return NULL;
    char date[32];
    time_t now = time(NULL);
    strftime(date, sizeof date, "%Y-%m-%d_%H-%M-%S", localtime_r(&now, &(struct tm){0}));
    Buffer stem = {0};
    buffer_printf(&stem, "%s", path_join(folder, date).text);
    text_write_file_name(&stem, "_", label);

    Path path = path_format("%s.chr", buffer_text(&stem));
    int descriptor;
    for (int number = 2;
         (descriptor = open(path.text, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666)) < 0 &&
         errno == EEXIST;
         number++)
        path = path_format("%s_%d.chr", buffer_text(&stem), number);
    if (descriptor < 0)
        error_format(error, "%s: %s", path.text, strerror(errno));
    buffer_free(&stem);
    return descriptor < 0 ? NULL : sink_adopt(descriptor, path.text);
}

void sink_set_ration(Sink *sink, Ration *ration) {
    sink->ration = ration;
}

const char *sink_path(const Sink *sink) {
    return sink->path.text;
}

void sink_write(Sink *sink, Bytes bytes) {
    pthread_mutex_lock(&sink->lock);
    if (sink->busy && sink->queue.size > MOST_BYTES)
        give_up(sink, "the disk has stopped keeping up");
    Error error;
    if (!sink->failed && sink->ration && !ration_take(sink->ration, bytes.size, &error))
        fail(sink, error.text);
    if (!sink->failed) {
        buffer_append(&sink->queue, bytes.data, bytes.size);
        if (sink->busy && !sink->was_behind && clock_now_s() - sink->busy_since_s > BEHIND_S) {
            sink->was_behind = sink->has_news = true;
            error_format(&sink->trouble, "%s: the disk is slow, so the recording waits in memory",
                         sink->path.text);
        }
    }
    pthread_cond_signal(&sink->changed);
    pthread_mutex_unlock(&sink->lock);
}

bool sink_take_trouble(Sink *sink, Error *error) {
    pthread_mutex_lock(&sink->lock);
    bool has_news = sink->has_news;
    if (has_news)
        *error = sink->trouble;
    sink->has_news = false;
    pthread_mutex_unlock(&sink->lock);
    return has_news;
}

bool sink_is_idle(Sink *sink) {
    pthread_mutex_lock(&sink->lock);
    bool idle = !sink->busy && !sink->queue.size;
    pthread_mutex_unlock(&sink->lock);
    return idle;
}

bool sink_close(Sink *sink, Error *error) {
    if (!sink)
        return true;
    struct timespec deadline;
    clock_gettime(CLOCK_MONOTONIC, &deadline);
    deadline.tv_sec += CLOSING_WAIT_S;
    pthread_t thread = sink->thread;
    pthread_mutex_lock(&sink->lock);
    sink->closing = true;
    pthread_cond_broadcast(&sink->changed);
    while (!sink->finished &&
           pthread_cond_clockwait(&sink->changed, &sink->lock, CLOCK_MONOTONIC, &deadline) == 0) {
    }
    bool finished = sink->finished, complete = finished && !sink->failed;
    if (sink->failed)
        *error = sink->trouble;
    else if (!finished)
        error_format(error, "%s: the disk is too slow, so the end of the race may be missing",
                     sink->path.text);
    sink->abandoned = !finished;
    pthread_mutex_unlock(&sink->lock);
    if (finished) {
        pthread_join(thread, NULL);
        sink_free(sink);
    } else {
        pthread_detach(thread);
    }
    return complete;
}
