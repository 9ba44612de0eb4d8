/* A lone bot at skill 100 against a point mass on each circuit's published racing line, and the
 * time that it takes to work out our own line. */
#include <stdio.h>

#include "common/base/clock.h"
#include "tests/support/bench.h"
#include "tests/support/real_circuits.h"

static const char *const cars[] = {"gt", "coupe", "hatch"};

int main(void) {
    double worst = -INFINITY, longest_s = 0;
    for (int circuit = 0; circuit < REAL_CIRCUITS; circuit++) {
        const char *name = real_circuits[circuit];
        CircuitPoints published = {0};
        Path file;
        double length_m;
        if (!real_circuit_copy(name, AS_PUBLISHED, &file, &length_m) ||
            !real_circuit_read("racelines", name, &published))
            return 0;
        for (int car = 0; car < COUNT_OF(cars); car++) {
            RaceSetup setup;
            bot_race_setup((BotRaceOptions){file.text, cars[car]}, &setup);
            double start_s = clock_cpu_s();
            racing_line_free(racing_line_create(&setup, setup.models[0]));
            longest_s = fmax(longest_s, clock_cpu_s() - start_s);

            double mass_s = point_mass_lap_s(&published, setup.models[0]);
            double bot_s = best_bot_lap_s(file.text, cars[car]);
            printf("%-10s %-6s point mass %7.2f s, bot %7.2f s: %+.1f%%\n", name, cars[car], mass_s,
                   bot_s, 100 * (bot_s / mass_s - 1));
            worst = fmax(worst, 100 * (bot_s / mass_s - 1));
            race_setup_free(&setup);
        }
        free(published.items);
    }
    bench_target("Lone bot at skill 100 over the point mass, at worst", worst, "%", AT_MOST, 5);
    bench_figure("Racing line and passing lines, longest", 1000 * longest_s, "ms");
    return 0;
}
