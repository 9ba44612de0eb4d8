/* How far from the server's truth a driver sees the cars, in a field of 16 with half on keys.
 *
 * First chicane-bot --trace is set against a real server's recording. Bots seldom touch, so the
 * same link is then tried in virtual time with drivers that ignore one another. */
#include <stdio.h>

#include "tests/support/bench.h"
#include "tests/support/relayed_race.h"
#include "tests/support/virtual_race.h"

enum { DRIVERS = 16, SECONDS = 45 };

typedef struct {
    const char *name;
    LinkConditions link;
    double own_cm, rivals_cm, clear_rivals_cm;
} Trial;

static void report(const char *title, const Trial *trial, TrackingErrors errors) {
    printf("%s, %s\n", trial->name, title);
    bench_target("  Own car, p99", 100 * errors.own_m, "cm", AT_MOST, trial->own_cm);
    bench_target("  Rivals within 30 m, p99", 100 * errors.rivals_m, "cm", AT_MOST,
                 trial->rivals_cm);
    bench_target("  The same without contact", 100 * errors.clear_rivals_m, "cm", AT_MOST,
                 trial->clear_rivals_cm);
    bench_figure("  Rivals within 30 m, on average", errors.rivals_near, "cars");
    bench_figure("  Contacts in the field", errors.contacts, "");
}

static void race_for_real(const Trial *trial) {
    RelayedRace race =
        relayed_race_start((RelayedRaceOptions){"lakeside", DRIVERS, SECONDS, trial->link});
    relayed_race_finish(&race);
    Tracking tracking = relayed_race_tracking(&race);
    report("real processes", trial, tracking_errors(&tracking));
    tracking_free(&tracking);
    relayed_race_free(&race);
}

static void brawl(const Trial *trial) {
    VirtualRace *race = virtual_race_create(
        (BotRaceOptions){.track = "lakeside", .cars = DRIVERS, .laps = -1, .seed = 1});
    for (int i = 0; i < DRIVERS; i++)
        virtual_race_join(race, (DRIVERS / 2 + i) % DRIVERS, trial->link, i % 2)->reckless = true;
    virtual_race_run(race, SECONDS);
    report("a brawl in virtual time", trial, tracking_errors(&race->tracking));
    virtual_race_free(race);
}

int main(void) {
    const Trial trials[] = {
        {"LAN", LINK_LAN, 2, 10, 5},
        {"100 ms round trip, 10 ms jitter, 5% loss", LINK_BAD, 25, 50, 30},
    };
    for (int i = 0; i < COUNT_OF(trials); i++) {
        race_for_real(&trials[i]);
        brawl(&trials[i]);
    }
    return 0;
}
