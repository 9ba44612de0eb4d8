/* The report command: one page, made of assets/report/report.html with its style, its scripts and
 * the races' data put where it has {{NAME}}. */
#include <string.h>

#include "client/analyst/inputs.h"
#include "client/analyst/meter.h"
#include "client/analyst/output.h"
#include "client/analyst/report_data.h"

enum {
    MOST_TRACES = 240,          /* some 7 MB of page */
    MOST_TRACE_POINTS = 600000, /* held at once */
    MOST_TEMPLATE_BYTES = 1 << 20,
};

typedef struct {
    const Request *request;
    FILE *stream;
    uint64_t track_hash;
    int sample_count;
    Corners corners;
} Report;

/* Inside a script element only "<" can do harm, and in JSON it can only stand inside a string. */
static int write_escaped(const char *text, size_t size, void *stream) {
    for (const char *end = text + size; text < end; text++)
        if (*text == '<')
            fputs("\\u003c", stream);
        else
            putc_unlocked(*text, stream);
    return 0;
}

/* The data is an array of single-member objects, so that no more than one lap is JSON at a time. */
static void write_item(const Report *report, const char *separator, const char *key,
                       json_t *value) {
    fprintf(report->stream, "%s{\"%s\":", separator, key);
    json_dump_callback(value, write_escaped, report->stream, JSON_COMPACT | JSON_REAL_PRECISION(7));
    fputs("}", report->stream);
    json_decref(value);
}

typedef struct {
    TimedLap timed;
    int rank; /* among its driver's laps */
} Candidate;

static int by_merit(const void *a, const void *b) {
    const Lap *first = &((const Candidate *)a)->timed.lap,
              *second = &((const Candidate *)b)->timed.lap;
    int by_validity = (first->fault != LAP_VALID) - (second->fault != LAP_VALID);
    return by_validity ? by_validity : first->time_ms - second->time_ms;
}

static int by_rank(const void *a, const void *b) {
    int difference = ((const Candidate *)a)->rank - ((const Candidate *)b)->rank;
    return difference ? difference : by_merit(a, b);
}

/* Up to `most` laps: everyone's best, then everyone's second best, and so on. */
static int choose_laps(const LapTable *table, int most, TimedLap *chosen) {
    int count = table->laps.count, ranks[LIMIT_CARS] = {0};
    Candidate *candidates = memory_alloc((size_t)count, sizeof *candidates);
    for (int i = 0; i < count; i++)
        candidates[i].timed = table->laps.items[i];
    qsort(candidates, (size_t)count, sizeof *candidates, by_merit);
    for (int i = 0; i < count; i++)
        candidates[i].rank = ranks[candidates[i].timed.lap.car]++;
    qsort(candidates, (size_t)count, sizeof *candidates, by_rank);
    count = mini(count, most);
    for (int i = 0; i < count; i++)
        chosen[i] = candidates[i].timed;
    free(candidates);
    return count;
}

static void write_traces(const Report *report, Recording *recording, const LapTable *laps,
                         int race) {
    int most = mini(maxi(MOST_TRACES / report->request->operands.count, 1),
                    MOST_TRACE_POINTS / recording_setup(recording)->track->sample_count);
    TimedLap chosen[MOST_TRACES];
    Trace *traces[MOST_TRACES];
    int count = choose_laps(laps, most, chosen);
    Meter meter;
    traces_read(recording, chosen, count, traces, meter_start(&meter, "Reading laps"));
    meter_finish(&meter);
    for (int i = 0; i < count; i++) {
        if (traces[i])
            write_item(report, ",\n", "trace", report_trace(traces[i], &report->corners, race));
        trace_free(traces[i]);
    }
}

static bool write_race(Report *report, int race, Error *error) {
    const char *const *paths = report->request->operands.items;
    Recording *recording = input_open(paths[race], error);
    if (!recording)
        return false;
    const Track *track = recording_setup(recording)->track;
    if (race == 0) {
        report->track_hash = track->hash;
        report->corners = corners_find(track);
        report->sample_count = track->sample_count;
        write_item(report, "[", "track", report_track(track, &report->corners));
    }
    bool ok = (track->hash == report->track_hash && track->sample_count == report->sample_count) ||
              error_set(error, "%s: its track, %s, is not the one in %s; a report is of one track",
                        paths[race], track->name, paths[0]);
    if (ok) {
        LapTable laps = {0};
        lap_table_update(&laps, recording);
        write_item(report, ",\n", "race", report_race(recording, paths[race], &laps));
        write_traces(report, recording, &laps, race);
        lap_table_free(&laps);
    }
    recording_free(recording);
    return ok;
}

static bool write_data(Report *report, Error *error) {
    for (int race = 0; race < report->request->operands.count; race++)
        if (!write_race(report, race, error))
            return false;
    fputs("]", report->stream);
    return true;
}

static bool read_template(const char *name, Buffer *text, Error *error) {
    return file_read(path_format("%s/report/%s", path_assets().text, name).text,
                     MOST_TEMPLATE_BYTES, text, error);
}

static bool write_part(Report *report, const char *name, Error *error) {
    if (strcmp(name, "data") == 0)
        return write_data(report, error);
    Buffer text = {0};
    bool ok = read_template(name, &text, error);
    fputs(buffer_text(&text), report->stream);
    buffer_free(&text);
    return ok;
}

static bool write_page(Report *report, Error *error) {
    Buffer page = {0};
    bool ok = read_template("report.html", &page, error);
    char *rest = buffer_text(&page), *open, *close;
    while (ok && (open = strstr(rest, "{{")) && (close = strstr(open, "}}"))) {
        *open = *close = 0;
        fputs(rest, report->stream);
        ok = write_part(report, open + 2, error);
        rest = close + 2;
    }
    fputs(rest, report->stream);
    buffer_free(&page);
    return ok;
}

bool command_report(const Request *request, Error *error) {
    FileDraft draft;
    if (!output_open(request, request->output, &draft, error))
        return false;
    Report report = {request, draft.stream};
    bool ok = write_page(&report, error) && file_draft_commit(&draft, error);
    file_draft_discard(&draft);
    free(report.corners.items);
    return ok;
}
