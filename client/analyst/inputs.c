#include "client/analyst/inputs.h"

#include <stdio.h>
#include <strings.h>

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
    if (survey.events_left_out) {
        error_format(&warning,
                     "events that are out of order, or past the limit of %d, were passed over",
                     LIMIT_RECORDING_EVENTS);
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
