#include "client/game/resume.h"

#include <unistd.h>

#include "client/game/records.h"
#include "tests/support/recordings.h"
#include "tests/support/test.h"

static Path record(int seconds, const char *name) {
    return record_race(bot_race_create((BotRaceOptions){.time_limit_ms = 1000 * seconds}), name);
}

TEST(a_recording_gives_way_only_to_one_that_goes_as_far_and_best_laps_follow) {
    Path earlier = record(3, "earlier.chr"), cut = record(1, "cut.chr");
    Path later = record(4, "later.chr");
    RaceSetup setup;
    bot_race_setup((BotRaceOptions){0}, &setup);
    PersonalBest best = {20000, earlier, "Bot 1", 1};
    Error error;
    assert_ok(records_offer(setup.track, setup.models[0], &best, &error), error);

    assert_false(resume_supersede(earlier.text, test_path("lost.chr").text, &error));
    assert_ok(resume_supersede(earlier.text, cut.text, &error), error);
    assert_int_equal(access(earlier.text, F_OK), 0);

    assert_ok(resume_supersede(earlier.text, later.text, &error), error);
    assert_int_equal(access(earlier.text, F_OK), -1);
    assert_ok(records_find(setup.track, setup.models[0], &best, &error), error);
    assert_string_equal(best.recording.text, later.text);
    race_setup_free(&setup);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_recording_gives_way_only_to_one_that_goes_as_far_and_best_laps_follow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
