/* The cut command. A clip keeps its race's ticks, and the events from before it, so that its timing
 * is that of the race at that point. */
#include "client/analyst/inputs.h"
#include "client/analyst/meter.h"
#include "client/analyst/output.h"
#include "common/replay/writer.h"

typedef struct {
    Recording *source;
    Writer *writer;
    int32_t first_tick, last_tick;
    int events_copied, notices_passed;
} Clip;

/* Checkpoints are most of a race's events, and only the recent ones decide the gaps between cars.
 */
static bool is_stale(const Clip *clip, const RaceEvent *event) {
    enum { RECENT_MS = 5 * 60 * 1000 };
    return event->kind == RACE_EVENT_SPLIT &&
           event->time_ms < race_time_ms(clip->first_tick) - RECENT_MS;
}

static void copy_journal_until(Clip *clip, int32_t time_ms) {
    int count;
    const RaceEvent *events = recording_events(clip->source, &count);
    for (; clip->events_copied < count && events[clip->events_copied].time_ms <= time_ms;
         clip->events_copied++)
        if (!is_stale(clip, &events[clip->events_copied]))
            writer_event(clip->writer, &events[clip->events_copied]);
    const Notice *notices = recording_notices(clip->source, &count);
    for (; clip->notices_passed < count && notices[clip->notices_passed].time_ms <= time_ms;
         clip->notices_passed++)
        if (notices[clip->notices_passed].time_ms >= race_time_ms(clip->first_tick))
            writer_notice(clip->writer, &notices[clip->notices_passed]);
}

static void copy_race(Clip *clip) {
    Meter meter;
    ProgressReport progress = meter_start(&meter, "Cutting");
    for (const Frame *frame = recording_next_frame(clip->source, clip->first_tick);
         frame && frame->tick <= clip->last_tick;
         frame = recording_next_frame(clip->source, frame->tick + 1)) {
        copy_journal_until(clip, (int32_t)ceil(race_time_s(frame->tick) * 1000));
        writer_frame(clip->writer, frame);
        progress_report(progress, (frame->tick - clip->first_tick) /
                                      (clip->last_tick - clip->first_tick + 1.0));
    }
    meter_finish(&meter);
    if (clip->last_tick == recording_last_tick(clip->source) &&
        recording_is_complete(clip->source)) {
        Results results;
        recording_results(clip->source, &results);
        copy_journal_until(clip, INT32_MAX);
        writer_copy_results(clip->writer, &results);
    }
}

static bool choose_ticks(const Request *request, Clip *clip, Error *error) {
    int32_t first = recording_first_tick(clip->source), last = recording_last_tick(clip->source);
    clip->first_tick = maxi((int32_t)lround(race_tick(request->from_s)), first);
    clip->last_tick = request->to_s == TIME_NOT_GIVEN
                          ? last
                          : mini((int32_t)lround(race_tick(request->to_s)), last);
    const Frame *frame = recording_next_frame(clip->source, clip->first_tick);
    return (frame && frame->tick <= clip->last_tick) ||
           error_set(error, "%s: has no frames at those times; it runs from %.2f to %.2f s",
                     request->operands.items[0], race_time_s(first), race_time_s(last));
}

bool command_cut(const Request *request, Error *error) {
    Clip clip = {input_open(request->operands.items[0], error)};
    FileDraft draft = {0};
    bool ok = clip.source && choose_ticks(request, &clip, error) &&
              output_open(request, request->output, &draft, error);
    if (ok) {
        Buffer header = {0};
        recording_copy_header(clip.source, &header);
        clip.writer = writer_create(NULL, (WriterOutputs){.stream = draft.stream});
        ok = writer_relay(clip.writer, buffer_bytes(&header), error);
        buffer_free(&header);
    }
    if (ok)
        copy_race(&clip);
    writer_close(clip.writer);
    ok = ok && file_draft_commit(&draft, error);
    file_draft_discard(&draft);
    recording_free(clip.source);
    return ok;
}
