/* The samples in replays/ must go on reading as they did. Nothing here runs the simulation. */
#include "tests/support/agreement.h"
#include "tests/support/process.h"
#include "tests/support/test.h"

static Recording *recording;
static json_t *facts;

static int set_up(void **state) {
    (void)state;
    recording = agreement_open(CHICANE_SOURCE_DIR "/replays/lakeside.chr");
    facts = json_load_file(CHICANE_SOURCE_DIR "/replays/lakeside.json", 0, NULL);
    return facts == NULL;
}

static int tear_down(void **state) {
    (void)state;
    recording_free(recording);
    json_decref(facts);
    return 0;
}

/* Takes over `found`. */
static void assert_fact(const char *key, json_t *found) {
    if (!json_equal(found, json_object_get(facts, key)))
        test_fail(__FILE__, __LINE__, "%s is now %s", key, json_dumps(found, JSON_ENCODE_ANY));
    json_decref(found);
}

TEST(the_set_up_is_as_it_was) {
    const RaceSetup *setup = recording_setup(recording);
    json_t *drivers = json_array();
    for (int car = 0; car < setup->car_count; car++)
        json_array_append_new(drivers, json_string(setup->entrants[car].name));
    assert_fact("drivers", drivers);
    assert_fact("track", json_string(setup->track->name));
    assert_fact("road_samples", json_integer(setup->track->sample_count));
}

TEST(every_channel_of_every_frame_is_as_it_was) {
    int64_t sums[CHANNEL_COUNT] = {0};
    int32_t tick = 0;
    for (const Frame *frame; (frame = recording_frame(recording, tick)); tick++)
        for (int car = 0; car < frame->car_count; car++)
            for (int id = 0; id < CHANNEL_COUNT; id++)
                sums[id] += frame->cars[car].values[id];
    assert_fact("last_tick", json_integer(tick - 1));
    json_t *found = json_object();
    for (int id = 0; id < CHANNEL_COUNT; id++)
        if (json_object_get(json_object_get(facts, "channel_sums"), channels[id].name))
            json_object_set_new(found, channels[id].name, json_integer(sums[id]));
    assert_fact("channel_sums", found);
}

TEST(the_events_chat_and_results_are_as_they_were) {
    int count, kinds[RACE_EVENT_KIND_COUNT] = {0};
    json_t *laps = json_array(), *counts = json_array(), *chat = json_array(),
           *order = json_array();
    const RaceEvent *events = recording_events(recording, &count);
    for (int i = 0; i < count; i++) {
        const Lap *lap = &events[i].lap;
        kinds[events[i].kind]++;
        if (events[i].kind == RACE_EVENT_LAP)
            json_array_append_new(laps, json_pack("[iiiiiii]", lap->car, lap->number, lap->time_ms,
                                                  lap->sectors_ms[0], lap->sectors_ms[1],
                                                  lap->sectors_ms[2], lap->fault));
    }
    for (int kind = 0; kind <= RACE_EVENT_RETIRE; kind++)
        json_array_append_new(counts, json_integer(kinds[kind]));
    const Notice *notices = recording_notices(recording, &count);
    for (int i = 0; i < count; i++)
        json_array_append_new(chat, json_string(notices[i].text));
    Results results;
    recording_results(recording, &results);
    for (int i = 0; i < results.count; i++)
        json_array_append_new(
            order, json_pack("[ii]", results.standings[i].car, results.standings[i].time_ms));
    assert_fact("laps", laps);
    assert_fact("event_counts", counts);
    assert_fact("chat", chat);
    assert_fact("results", order);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_set_up_is_as_it_was),
        cmocka_unit_test(every_channel_of_every_frame_is_as_it_was),
        cmocka_unit_test(the_events_chat_and_results_are_as_they_were),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
