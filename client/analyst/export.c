#include "client/analyst/export.h"

#include "client/analyst/meter.h"

bool export_next(const Export *export, FrameSpot *spot) {
    int32_t tick = spot->frame ? spot->frame->tick + 1 : export->first_tick;
    if (tick % TICK_HZ == 0)
        progress_report(export->progress, (tick - export->first_tick) /
                                              (export->last_tick - export->first_tick + 1.0));
    return frame_spot_find(export->recording, tick, spot) && spot->frame->tick <= export->last_tick;
}

/* The tick of the first frame in which the car has completed `laps` laps, or the one after the
 * recording's last. */
static int32_t tick_after_laps(Recording *recording, int car, int laps) {
    int32_t low = recording_first_tick(recording), high = recording_last_tick(recording) + 1;
    while (low < high) {
        int32_t middle = low + (high - low) / 2;
        const Frame *frame = recording_next_frame(recording, middle);
        if (frame && frame->cars[car].values[CHANNEL_LAP] < laps)
            low = frame->tick + 1;
        else
            high = middle;
    }
    return low;
}

static void add_stint(Export *export, int car) {
    Recording *recording = export->recording;
    int lap = export->request->lap;
    Stint stint = {car, recording_first_tick(recording), recording_last_tick(recording)};
    if (lap) {
        stint.first_tick = maxi(tick_after_laps(recording, car, lap - 1), RACE_COUNTDOWN_TICKS);
        stint.last_tick = tick_after_laps(recording, car, lap) - 1;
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
    for (int car = 0; car < setup->car_count; car++)
        if (chosen < 0 || car == chosen)
            add_stint(export, car);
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
