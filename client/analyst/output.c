#include "client/analyst/output.h"

#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/limits.h"

/* Every draft that was opened: two for each driver, at most. One that is complete has been renamed,
 * so removing its old name does nothing. */
static Path drafts[2 * LIMIT_CARS];
static volatile sig_atomic_t draft_count;

static void remove_drafts(int signal_number) {
    for (int i = 0; i < draft_count; i++)
        unlink(drafts[i].text);
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

static void remove_if_interrupted(const FileDraft *draft) {
    drafts[draft_count] = draft->temporary;
    draft_count++;
    signal(SIGINT, remove_drafts);
    signal(SIGTERM, remove_drafts);
}

bool output_open(const Request *request, const char *path, FileDraft *draft, Error *error) {
    struct stat output, input;
    for (int i = 0; i < request->operands.count && stat(path, &output) == 0; i++)
        if (stat(request->operands.items[i], &input) == 0 && input.st_dev == output.st_dev &&
            input.st_ino == output.st_ino)
            return error_set(error, "%s: that is the recording being read", path);
    if (!file_draft_open(draft, path, error))
        return false;
    remove_if_interrupted(draft);
    return true;
}
