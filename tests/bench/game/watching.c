/* The replay list with 1,000 files, and what a seek costs the watch screen before it draws. */
#include <time.h>
#include <unistd.h>

#include "client/game/shelf.h"
#include "client/view/board.h"
#include "client/view/director.h"
#include "common/base/random.h"
#include "tests/support/bench.h"
#include "tests/support/recordings.h"
#include "tests/support/test.h"

enum { FILES = 1000, ROWS_IN_SIGHT = 18, CARS = 32, RACE_S = 600, SEEKS = 40 };

static double cpu_ms(void) {
    return 1000.0 * (double)clock() / CLOCKS_PER_SEC;
}

static void measure_list(const char *recording) {
    Path folder = path_folder(test_write("list/notes.txt", "").text);
    for (int i = 0; i < FILES; i++)
        require(link(recording, path_format("%s/race-%d.chr", folder.text, i).text) == 0);
    double start_ms = cpu_ms();
    Shelf shelf = shelf_open(folder.text);
    for (int i = 0; i < ROWS_IN_SIGHT; i++)
        require(shelf_summary(&shelf, i));
    bench_target("Opening a replay list of 1,000 files", cpu_ms() - start_ms, "ms", AT_MOST,
                 1000.0 / TICK_HZ);

    start_ms = cpu_ms();
    ShelfSearch search = {0};
    while (!shelf_search(&shelf, &search, shelf_mentions, "lakeside")) {
    }
    require(search.found.count == FILES);
    bench_figure("Searching all of them, spread over frames", cpu_ms() - start_ms, "ms");
    free(search.found.items);
    shelf_free(&shelf);
}

static void measure_seeks(const char *path) {
    Recording *recording = agreement_open(path);
    Highlights highlights = {0};
    Timing timing = timing_create(recording_setup(recording));
    highlights_update(&highlights, recording);
    timing_update(&timing, recording);
    Director director = {0};
    Random random = {1};
    static Board board;
    double director_ms[SEEKS], board_ms[SEEKS];
    for (int i = 0; i < SEEKS; i++) {
        double time_s = random_between(&random, 0, RACE_S), start_ms = cpu_ms();
        director_cut(&director, recording, &highlights, time_s);
        director_ms[i] = cpu_ms() - start_ms;
        start_ms = cpu_ms();
        board_fill(&board, recording, &timing, (int32_t)(time_s * 1000));
        board_ms[i] = cpu_ms() - start_ms;
    }
    bench_figure("The director's shot after a seek, 32 cars, median",
                 bench_percentile(director_ms, SEEKS, 0.5), "ms");
    bench_figure("The same, worst", bench_percentile(director_ms, SEEKS, 1), "ms");
    bench_figure("The timing board, median", bench_percentile(board_ms, SEEKS, 0.5), "ms");
    timing_free(&timing);
    highlights_free(&highlights);
    recording_free(recording);
}

int main(void) {
    Path path = record_race(bot_race_create((BotRaceOptions){"lakeside", .cars = CARS, .laps = -1,
                                                             .time_limit_ms = RACE_S * 1000}),
                            "race.chr");
    measure_list(path.text);
    measure_seeks(path.text);
    return 0;
}
