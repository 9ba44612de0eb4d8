#include "tests/support/relayed_race.h"

#include <stdio.h>

#include "tests/support/test.h"

#define TRACED_NAME "Traced"

typedef struct {
    char text[16];
} Number;

static Number number(int value) {
    Number written;
    snprintf(written.text, sizeof written.text, "%d", value);
    return written;
}

RelayedRace relayed_race_start(RelayedRaceOptions options) {
    RelayedRace race = {0};
    int keyed = options.drivers / 2;
    race.server = process_start(ARGUMENTS(
        "chicane-server", "--bind", "127.0.0.1", "--port", "0", "--json", "--races", "1", "--track",
        options.track, "--bots", "0", "--laps", "99", "--seed", "1", "--players",
        number(options.drivers).text, "--time-limit", number(options.seconds).text));
    race.relay = link_relay_start(process_address(race.server), options.link, 1);
    const char *address = link_relay_address(race.relay);
    race.keyed =
        process_start(ARGUMENTS("chicane-bot", address, "--keys", "--count", number(keyed).text));
    for (int i = 0; i < keyed; i++)
        process_await(race.server, "joined");
    race.trace = test_path(path_format("trace-%d.csv", process_id(race.server)).text);
    race.traced =
        process_start(ARGUMENTS("chicane-bot", address, "--name", TRACED_NAME, "--count",
                                number(options.drivers - keyed).text, "--trace", race.trace.text));
    return race;
}

void relayed_race_finish(RelayedRace *race) {
    const char *path = member_text(process_await(race->server, "results"), "recording");
    /* A lost goodbye would leave a bot to find that the server has vanished. */
    link_relay_set(race->relay, LINK_LAN);
    process_expect(race->server, 0);
    process_expect(race->keyed, 0);
    process_expect(race->traced, 0);
    Error error;
    assert_ok(race->recording = recording_open(path, &error), error);
}

static void add_trace(Tracking *tracking, const RaceSetup *setup, const char *path) {
    FILE *file = fopen(path, "r");
    char line[256], name[NAME_BYTES];
    require(file && fgets(line, sizeof line, file));
    require(strcmp(line, "time_s,driver,x_m,y_m,z_m\n") == 0);
    while (fgets(line, sizeof line, file)) {
        double time_s;
        Vec3 at;
        require(sscanf(line, "%lf,%128[^,],%f,%f,%f", &time_s, name, &at.x, &at.y, &at.z) == 5);
        int car = race_setup_find(setup, name);
        require(car >= 0);
        tracking_add_drawn(tracking, race_tick(time_s), car, at);
    }
    fclose(file);
}

Tracking relayed_race_tracking(const RelayedRace *race) {
    const RaceSetup *setup = recording_setup(race->recording);
    Tracking tracking = {setup->car_count, race_setup_find(setup, TRACED_NAME)};
    require(tracking.own >= 0);
    for (int32_t tick = 0; tick <= recording_last_tick(race->recording); tick++) {
        const Frame *frame = recording_frame(race->recording, tick);
        require(frame);
        tracking_add_frame(&tracking, frame);
    }
    int count;
    const RaceEvent *events = recording_events(race->recording, &count);
    tracking_add_events(&tracking, events, count);
    add_trace(&tracking, setup, race->trace.text);
    return tracking;
}

void relayed_race_free(RelayedRace *race) {
    recording_free(race->recording);
    link_relay_stop(race->relay);
    process_free(race->server);
    process_free(race->keyed);
    process_free(race->traced);
}
