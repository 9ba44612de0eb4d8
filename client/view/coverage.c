#include "client/view/coverage.h"

#include <stdio.h>
#include <string.h>

#include "common/base/text.h"

#define LOOK_INTERVAL_S 0.2
#define GIVE_UP_S 3.0 /* a file that has not grown for so long has stopped */
enum { BRIDGED_TICKS = TICK_HZ / 3 };

Coverage coverage_of(Recording *recording) {
    Coverage coverage = {0};
    recording_survey(recording, &coverage.survey);
    return coverage;
}

void coverage_follow_file(Coverage *coverage, Recording *recording, double now_s) {
    if (coverage->survey.closed || now_s < coverage->looked_s + LOOK_INTERVAL_S)
        return;
    coverage->looked_s = now_s;
    if (recording_refresh(recording)) {
        coverage->growing = true;
        coverage->grew_s = now_s;
    } else if (coverage->growing &&
               (now_s > coverage->grew_s + GIVE_UP_S || recording_is_complete(recording))) {
        *coverage = coverage_of(recording);
    }
}

static TimeText tick_text(int32_t tick) {
    return text_time((int32_t)lround(fmax(race_time_s(tick), 0) * 1000));
}

CoverageText coverage_describe(const Coverage *coverage, const Recording *recording) {
    const Survey *survey = &coverage->survey;
    CoverageText out = {""};
    if (survey->missing_ticks > BRIDGED_TICKS) {
        char places[32] = "";
        if (survey->gap_count > 1)
            snprintf(places, sizeof places, " in %d places", survey->gap_count);
        snprintf(out.text, sizeof out.text, "%s: %.1f s missing%s, from %s. ",
                 survey->damaged_bytes ? "Damaged" : "Incomplete", survey->missing_ticks * TICK_S,
                 places, tick_text(survey->gaps[0].first_tick).text);
    } else if (survey->damaged_bytes && !coverage->growing) {
        snprintf(out.text, sizeof out.text, "Damaged: %llu bytes cannot be read. ",
                 (unsigned long long)survey->damaged_bytes);
    }
    size_t used = strlen(out.text);
    if (!coverage->growing && !survey->closed && !recording_is_complete(recording))
        snprintf(out.text + used, sizeof out.text - used, "Cut off at %s, before the results.",
                 tick_text(recording_last_tick(recording)).text);
    return out;
}

bool coverage_find_hole(Recording *recording, double time_s, Hole *hole) {
    double tick = race_tick(time_s);
    FrameWindow window = recording_window(recording, tick);
    for (int i = 1; i < window.count; i++) {
        int32_t before = window.frames[i - 1]->tick, after = window.frames[i]->tick;
        if (after - before > BRIDGED_TICKS && tick > before + 1e-3 && tick < after - 1e-3) {
            *hole = (Hole){race_time_s(before), race_time_s(after)};
            return true;
        }
    }
    return false;
}
