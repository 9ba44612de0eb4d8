/* The UDP payload that a real server sends to each of 16 drivers in a pack on a LAN, ENet's own
 * bytes and all other messages included, as counted by a relay between them. */
#include "common/base/clock.h"
#include "tests/support/bench.h"
#include "tests/support/relayed_race.h"

enum { DRIVERS = 16, LAUNCH_S = 5, WINDOW_S = 20 };

static double drafting_share(Recording *recording) {
    int drafting = 0;
    for (int i = 0; i < WINDOW_S * TICK_HZ; i++) {
        const Frame *frame = recording_frame(recording, (int32_t)race_tick(LAUNCH_S) + i);
        for (int car = 0; car < DRIVERS; car++)
            drafting += frame->cars[car].values[CHANNEL_SLIPSTREAM] > 0;
    }
    return (double)drafting / (WINDOW_S * TICK_HZ * DRIVERS);
}

int main(void) {
    bench_run_peer("stk-server.sh", "16", NULL);
    RelayedRace race = relayed_race_start(
        (RelayedRaceOptions){"lakeside", DRIVERS, LAUNCH_S + WINDOW_S + 2, LINK_LAN});
    process_await(race.server, "green");
    clock_sleep_until(clock_now_s() + LAUNCH_S);
    double start_s = clock_now_s();
    RelayTraffic before = link_relay_traffic(race.relay);
    clock_sleep_until(start_s + WINDOW_S);
    RelayTraffic after = link_relay_traffic(race.relay);
    double driver_seconds = DRIVERS * (clock_now_s() - start_s);
    relayed_race_finish(&race);

    double down = (double)(after.down_bytes - before.down_bytes) / driver_seconds;
    bench_ratio("UDP payload to each of 16 drivers", down, "B/s",
                bench_peer("STK", "down_payload_Bps_per_client", 11700), AT_MOST, 0.5);
    bench_figure("Datagrams to each driver",
                 (double)(after.down_datagrams - before.down_datagrams) / driver_seconds, "/s");
    bench_figure("Snapshot size, with ENet's bytes", down / TICK_HZ, "B");
    bench_figure("Snapshot size for each car", down / TICK_HZ / DRIVERS, "B");
    bench_figure("UDP payload from each driver",
                 (double)(after.up_bytes - before.up_bytes) / driver_seconds, "B/s");
    bench_figure("Time that the cars spent in a slipstream", 100 * drafting_share(race.recording),
                 "%");
    relayed_race_free(&race);
    return 0;
}
