#include "client/analyst/inputs.h"

#include <signal.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "common/base/text.h"

static void warn(const char *path, Error *warning) {
    error_add_context(warning, "warning: %s", path);
    fprintf(stderr, "%s\n", warning->text);
}

static void warn_of_gaps(const char *path, const Survey *survey) {
    Buffer list = {0};
    int shown = mini(survey->gap_count, COUNT_OF(survey->gaps));
    for (int i = 0; i < shown; i++)
        buffer_printf(&list, "%s%.2f to %.2f s", i ? ", " : "",
                      race_time_s(survey->gaps[i].first_tick),
                      race_time_s(survey->gaps[i].last_tick + 1));
    if (shown < survey->gap_count)
        buffer_printf(&list, ", and %d more gaps", survey->gap_count - shown);
    Error warning;
    error_format(&warning, "%.2f s of frames are missing: %s", survey->missing_ticks * TICK_S,
                 buffer_text(&list));
    warn(path, &warning);
    buffer_free(&list);
}

Recording *input_open(const char *path, Error *error) {
    Recording *recording = recording_open(path, error);
    if (!recording)
        return NULL;
    Survey survey;
    Error warning;
    recording_survey(recording, &survey);
    if (survey.damaged_bytes) {
        error_format(&warning, "%llu bytes are damaged, and were passed over",
                     (unsigned long long)survey.damaged_bytes);
        warn(path, &warning);
    }
    if (survey.gap_count)
        warn_of_gaps(path, &survey);
    if (!survey.closed) {
        int32_t last_tick = recording_last_tick(recording);
        if (last_tick < 0)
            error_format(&warning, "there are no frames");
        else
            error_format(&warning, "the last frame is at %.2f s", race_time_s(last_tick));
        error_add_context(&warning, "cut off, or still being written");
        warn(path, &warning);
    }
    return recording;
}

bool input_find_driver(const RaceSetup *setup, const char *name, int *car, Error *error) {
    *car = race_setup_find(setup, name);
    Suggestion suggestion = {name};
    for (int i = 0; *car < 0 && i < setup->car_count; i++) {
        if (strcasecmp(setup->entrants[i].name, name) == 0)
            *car = i;
        suggestion_consider(&suggestion, setup->entrants[i].name);
    }
    if (*car >= 0)
        return true;
    error_format(error, "there is no driver \"%s\"%s", name,
                 suggestion.best ? "" : " (the info command lists them)");
    return suggestion_offer(&suggestion, error);
}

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

DateText input_date(const Recording *recording, const char *format) {
    DateText date = {""};
    time_t started = (time_t)recording_provenance(recording)->started_unix_s;
    struct tm local;
    if (localtime_r(&started, &local))
        strftime(date.text, sizeof date.text, format, &local);
    return date;
}
