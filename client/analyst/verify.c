/* The verify command. */
#include "client/analyst/commands.h"
#include "client/analyst/meter.h"
#include "common/replay/json.h"

static void print_json(const Verdict *verdict) {
    static const char *const names[] = {[VERDICT_MATCHES] = "matches",
                                        [VERDICT_DIFFERS] = "differs",
                                        [VERDICT_UNVERIFIABLE] = "unverifiable"};
    json_print_line(stdout,
                    json_pack("{s:s, s:i, s:i, s:s*}", "verdict", names[verdict->kind], "tick",
                              verdict->tick, "laps", verdict->laps, "reason",
                              verdict->kind == VERDICT_MATCHES ? NULL : verdict->reason.text));
}

bool command_verify(const Request *request, Error *error) {
    const char *path = request->operands.items[0];
    Recording *recording = recording_open(path, error);
    if (!recording)
        return false;
    Meter meter;
    Verdict verdict = recording_verify(recording, meter_start(&meter, "Verifying"));
    meter_finish(&meter);
    if (request->json)
        print_json(&verdict);
    else if (verdict.kind == VERDICT_MATCHES)
        printf("Verified: the inputs give all %d ticks%s %d lap time%s%s.\n", verdict.tick,
               recording_is_complete(recording) ? "," : " and", verdict.laps,
               verdict.laps == 1 ? "" : "s",
               recording_is_complete(recording)
                   ? " and the results"
                   : ". The recording stops before the end of the race");
    recording_free(recording);
    if (verdict.kind == VERDICT_UNVERIFIABLE)
        return error_set(error, "%s: cannot be verified: %s", path, verdict.reason.text);
    if (verdict.kind == VERDICT_DIFFERS)
        return error_set(error, "%s: first differs at tick %d (%.3f s): %s", path, verdict.tick,
                         race_time_s(verdict.tick), verdict.reason.text);
    return true;
}
