#include "server/archive.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "common/base/file.h"

bool archive_check(const Archive *archive, Error *error) {
    const char *folder = archive->folder.text;
    if (!folder[0] ||
        (file_make_folder(folder, error) &&
         (access(folder, W_OK) == 0 || error_set(error, "%s: %s", folder, strerror(errno)))))
        return true;
    return error_prefix(error, "cannot record (choose another --record-dir, or --no-record)");
}

static void report_loss(Archive *archive, const Error *error) {
    archive->lost = true;
    report_trouble(archive->report, "a recording is missing or incomplete: %s", error->text);
}

void archive_begin(Archive *archive, const char *label) {
    archive->path.text[0] = 0;
    if (!archive->folder.text[0])
        return;
    Error error;
    archive->sink = sink_create(archive->folder.text, label, &error);
    if (archive->sink)
        archive->path = path_absolute(sink_path(archive->sink));
    else
        report_loss(archive, &error);
}

bool archive_is_idle(const Archive *archive) {
    return !archive->sink || sink_is_idle(archive->sink);
}

static bool close_sink(Archive *archive, Sink *sink) {
    Error error;
    bool whole = sink_close(sink, &error);
    if (!whole)
        report_loss(archive, &error);
    return whole;
}

bool archive_end(Archive *archive) {
    Sink *sink = archive->sink;
    archive->sink = NULL;
    if (!sink || sink_is_idle(sink))
        return sink && close_sink(archive, sink);
    *ARRAY_PUSH(archive->draining) = sink;
    return false;
}

void archive_tend(Archive *archive) {
    Error error;
    if (archive->sink && sink_take_trouble(archive->sink, &error))
        report_trouble(archive->report, "%s", error.text);
    for (int i = archive->draining.count - 1; i >= 0; i--) {
        if (sink_is_idle(archive->draining.items[i])) {
            close_sink(archive, archive->draining.items[i]);
            archive->draining.items[i] = archive->draining.items[--archive->draining.count];
        }
    }
}

bool archive_close(Archive *archive) {
    archive_end(archive);
    for (int i = 0; i < archive->draining.count; i++)
        close_sink(archive, archive->draining.items[i]);
    free(archive->draining.items);
    return !archive->lost;
}
