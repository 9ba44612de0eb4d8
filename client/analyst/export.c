#include "client/analyst/export.h"

#include "client/analyst/meter.h"
#include "client/analyst/output.h"
#include "client/telemetry/laps.h"

bool export_next(const Export *export, FrameSpot *spot) {
    int32_t tick = spot->frame ? spot->frame->tick + 1 : export->first_tick;
    if (tick % TICK_HZ == 0)
        progress_report(export->progress, (tick - export->first_tick) /
                                              (export->last_tick - export->first_tick + 1.0));
    return frame_spot_find(export->recording, tick, spot) && spot->frame->tick <= export->last_tick;
}

static bool has_completed(Recording *recording, int32_t tick, int car, int laps) {
    const Frame *frame = recording_next_frame(recording, tick);
    return !frame || frame->cars[car].values[CHANNEL_LAP] >= laps;
}

/* The tick of the first frame in which the car has completed `laps` laps, or the one after the
 * recording's last. Every frame that is looked at costs a block of all the cars, so the search
 * starts where the lap's time says, and bisects only if that is missing. */
static int32_t tick_after_laps(Recording *recording, const LapTable *table, int car, int laps) {
    int32_t low = recording_first_tick(recording), high = recording_last_tick(recording) + 1;
    const TimedLap *timed = laps ? lap_table_find(table, car, laps) : NULL;
    int32_t guess = timed  ? (int32_t)race_tick((timed->start_ms + timed->lap.time_ms) / 1000.0)
                    : laps ? high
                           : low;
    const int32_t probes[] = {guess - 1, guess + 2};
    for (int i = 0; low < high; i++) {
        int32_t tick = i < COUNT_OF(probes) ? clampi(probes[i], low, high - 1) : (low + high) / 2;
        if (has_completed(recording, tick, car, laps))
            high = tick;
        else
            low = recording_next_frame(recording, tick)->tick + 1;
    }
    return low;
}

static void add_stint(Export *export, const LapTable *laps, int car) {
    Recording *recording = export->recording;
    int lap = export->request->lap;
    Stint stint = {car, recording_first_tick(recording), recording_last_tick(recording)};
    if (lap) {
        stint.first_tick =
            maxi(tick_after_laps(recording, laps, car, lap - 1), RACE_COUNTDOWN_TICKS);
        stint.last_tick = tick_after_laps(recording, laps, car, lap) - 1;
    }
    if (stint.first_tick < 0 || stint.first_tick > stint.last_tick)
        return;
    export->first_tick = mini(export->first_tick, stint.first_tick);
    export->last_tick = maxi(export->last_tick, stint.last_tick);
    export->stints[export->stint_count++] = stint;
}

static bool choose_stints(Export *export, Error *error) {
    const Request *request = export->request;
    const RaceSetup *setup = recording_setup(export->recording);
    int chosen = -1;
    if (request->driver[0] && !input_find_driver(setup, request->driver, &chosen, error))
        return false;
    LapTable laps = {0};
    lap_table_update(&laps, export->recording);
    for (int car = 0; car < setup->car_count; car++)
        if (chosen < 0 || car == chosen)
            add_stint(export, &laps, car);
    lap_table_free(&laps);
    if (export->stint_count)
        return true;
    return request->lap ? error_set(error, "it has no frames of lap %d", request->lap)
                        : error_set(error, "it has no frames");
}

static bool write_csv(const Export *export, Error *error) {
    const Request *request = export->request;
    FileDraft draft;
    if (!request->output[0]) {
        export_csv(export, stdout);
        return true;
    }
    if (!output_open(request, request->output, &draft, error))
        return false;
    export_csv(export, draft.stream);
    return file_draft_commit(&draft, error);
}

bool command_export(const Request *request, Error *error) {
    const char *path = request->operands.items[0];
    Export export = {request, input_open(path, error), .first_tick = INT32_MAX};
    bool ok =
        export.recording && (choose_stints(&export, error) || error_prefix(error, "%s", path));
    if (ok) {
        bool motec =
            request->format == FORMAT_MOTEC ||
            (request->format == FORMAT_BY_NAME && path_has_extension(request->output, ".ld"));
        Meter meter;
        export.progress = meter_start(&meter, "Exporting");
        ok = motec ? export_motec(&export, error) : write_csv(&export, error);
        meter_finish(&meter);
    }
    recording_free(export.recording);
    return ok;
}
