/* Twenty bots race three laps of each real circuit, mirrored and reversed too, dry and wet; then of
 * each shipped track in each car. Arguments: the car for the real circuits, and a seed. */
#include <stdio.h>

#include "tests/support/bench.h"
#include "tests/support/real_circuits.h"

enum { CARS = 20, LAPS = 3 };

typedef struct {
    int races, unfinished, most_resets, without_lap, contacts;
    double slowest, length_error;
} Tally;

static Trial run(Tally *tally, const char *what, BotRaceOptions options) {
    options.cars = CARS;
    options.laps = LAPS;
    Trial trial = trial_run(options);
    printf("%-24s %s: %2d finished, %d resets, %2d contacts, %d without a valid lap, slowest "
           "%+.1f%%\n",
           what, weather_names[options.weather], trial.finished, trial.resets, trial.contacts,
           trial.without_lap, 100 * (trial.slowest - 1));
    tally->races++;
    tally->unfinished += CARS - trial.finished;
    tally->most_resets = maxi(tally->most_resets, trial.resets);
    tally->without_lap += trial.without_lap;
    tally->contacts += trial.contacts;
    tally->slowest = fmax(tally->slowest, trial.slowest);
    return trial;
}

static void report(const Tally *tally) {
    bench_target("Bots that did not finish every lap", tally->unfinished, "", AT_MOST, 0);
    bench_target("Most resets in a race", tally->most_resets, "", AT_MOST, 1);
    bench_target("Bots without a valid lap", tally->without_lap, "", AT_MOST, 0);
    bench_target("Slowest best lap, over a lone bot's", 100 * (tally->slowest - 1), "%", AT_MOST,
                 10);
    bench_figure("Contacts between cars in a race", (double)tally->contacts / tally->races, "");
}

static void race_real_circuits(const char *car, uint64_t seed) {
    Tally tally = {0};
    for (int i = 0; i < REAL_CIRCUITS * VARIANT_COUNT; i++) {
        const char *name = real_circuits[i / VARIANT_COUNT];
        Path file, what = path_format("%s %s", name, variant_names[i % VARIANT_COUNT]);
        double polyline_m;
        if (!real_circuit_copy(name, i % VARIANT_COUNT, &file, &polyline_m))
            return;
        for (int weather = 0; weather < WEATHER_COUNT; weather++) {
            BotRaceOptions options = {file.text, car, .seed = seed + i, .weather = weather};
            Trial trial = run(&tally, what.text, options);
            tally.length_error = fmax(tally.length_error, fabs(trial.length_m / polyline_m - 1));
        }
    }
    report(&tally);
    bench_target("Lap length against the polyline's", 100 * tally.length_error, "%", AT_MOST, 0.5);
}

static void race_shipped_tracks(uint64_t seed) {
    static const char *const tracks[] = {"lakeside", "alpine", "harbour"};
    static const char *const cars[] = {"gt", "coupe", "hatch"};
    Tally tally = {0};
    for (int track = 0; track < COUNT_OF(tracks); track++)
        for (int car = 0; car < COUNT_OF(cars); car++)
            for (int weather = 0; weather < WEATHER_COUNT; weather++)
                run(&tally, path_format("%s %s", tracks[track], cars[car]).text,
                    (BotRaceOptions){tracks[track], cars[car], .seed = seed++, .weather = weather});
    report(&tally);
}

int main(int argc, char **argv) {
    uint64_t seed = argc > 2 ? strtoull(argv[2], NULL, 10) : 0;
    race_real_circuits(argc > 1 ? argv[1] : "gt", seed);
    race_shipped_tracks(seed);
    return 0;
}
