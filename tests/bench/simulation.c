/* Car-seconds simulated for each second of CPU, computer drivers and their frames included. */
#include "common/base/clock.h"
#include "tests/support/bench.h"
#include "tests/support/bot_race.h"

enum { RACE_S = 180, RUNS = 5 };

/* The median of several runs, from the green light, with every car racing to the end. */
static double simulation_speed(int cars) {
    double speeds[RUNS];
    for (int run = 0; run < RUNS; run++) {
        BotRace *race = bot_race_create(
            (BotRaceOptions){.track = "lakeside", .cars = cars, .laps = -1, .seed = (uint64_t)run});
        for (int tick = 0; tick < RACE_COUNTDOWN_TICKS; tick++)
            bot_race_step(race);
        double start_s = clock_cpu_s();
        for (int tick = 0; tick < RACE_S * TICK_HZ; tick++)
            bot_race_step(race);
        speeds[run] = cars * RACE_S / (clock_cpu_s() - start_s);
        bot_race_free(race);
    }
    return bench_percentile(speeds, RUNS, 0.5);
}

int main(void) {
    bench_run_peer("torcs-sim.sh", "8", "20");
    const char *unit = "car-s per CPU s";
    double small = simulation_speed(8), middle = simulation_speed(20), large = simulation_speed(64);
    bench_ratio("Simulation, 8 cars", small, unit,
                bench_peer("TORCS", "torcs_8_car_s_per_cpu_s", 1356), AT_LEAST, 3);
    bench_ratio("Simulation, 20 cars", middle, unit,
                bench_peer("TORCS", "torcs_20_car_s_per_cpu_s", 809), AT_LEAST, 5);
    bench_figure("Simulation, 64 cars", large, unit);
    bench_target("Cost of a car among 64, over among 8", small / large, "x", AT_MOST, 1.5);
    return 0;
}
