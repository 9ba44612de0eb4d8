#include "tests/support/agreement.h"

#include <glob.h>

#include "common/replay/json.h"
#include "common/replay/verify.h"
#include "tests/support/test.h"

Recording *agreement_open(const char *path) {
    Error error;
    Recording *recording = recording_open(path, &error);
    assert_ok(recording, error);
    return recording;
}

Recording *agreement_open_only(const char *folder) {
    glob_t found;
    require(glob(path_join(folder, "*").text, 0, NULL, &found) == 0 && found.gl_pathc == 1);
    Recording *recording = agreement_open(found.gl_pathv[0]);
    globfree(&found);
    return recording;
}

void agreement_check_laps(const Recording *recording, const json_t *laps) {
    int count;
    const RaceEvent *events = recording_events(recording, &count);
    size_t found = 0;
    for (int i = 0; i < count; i++) {
        if (events[i].kind != RACE_EVENT_LAP)
            continue;
        json_t *lap = json_lap(recording_setup(recording), &events[i].lap);
        require(json_equal(lap, json_array_get(laps, found++)));
        json_decref(lap);
    }
    require(found > 0 && found == json_array_size(laps));
}

int agreement_check_frames(Recording *a, Recording *b) {
    int shared = 0;
    for (const Frame *frame = recording_next_frame(a, 0); frame;
         frame = recording_next_frame(a, frame->tick + 1)) {
        const Frame *other = recording_frame(b, frame->tick);
        for (int car = 0; other && car < frame->car_count; car++)
            if (vec3_distance(frame_position(frame, car), frame_position(other, car)) > 0)
                test_fail(__FILE__, __LINE__, "car %d differs at tick %d", car, frame->tick);
        shared += other != NULL;
    }
    return shared;
}

void agreement_check_verifies(Recording *recording) {
    Verdict verdict = recording_verify(recording, (ProgressReport){0});
    assert_ok(verdict.kind == VERDICT_MATCHES, verdict.reason);
}
