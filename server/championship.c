#include "server/championship.h"

#include <string.h>

#include "common/base/text.h"
#include "server/ledger.h"

enum { MAX_SCORES = 1024, MAX_POINTS = 1 << 30, MAX_RACE_POINTS = 1000 };

static const int points_by_position[] = {25, 18, 15, 12, 10, 8, 6, 4, 2, 1};

json_t *championship_points(const RaceSetup *setup, const Standing *standings) {
    json_t *points = json_object();
    for (int i = 0; i < mini(setup->car_count, COUNT_OF(points_by_position)); i++)
        if (!standings[i].retired)
            json_object_set_new(points, setup->entrants[standings[i].car].name,
                                json_integer(points_by_position[i]));
    return points;
}

static int compare_scores(const void *a, const void *b) {
    const Score *first = a, *second = b;
    if (first->points != second->points)
        return second->points - first->points;
    return first->wins != second->wins ? second->wins - first->wins
                                       : strcmp(first->name, second->name);
}

static void award(Championship *championship, const char *driver, int points) {
    Score fresh = {0}, *score = NULL;
    text_clean(fresh.name, sizeof fresh.name, driver, LIMIT_NAME_CHARS);
    for (int i = 0; i < championship->scores.count && !score; i++)
        if (strcmp(championship->scores.items[i].name, fresh.name) == 0)
            score = &championship->scores.items[i];
    if (!score) {
        score = ARRAY_PUSH(championship->scores);
        *score = fresh;
    }
    score->points = mini(score->points + points, MAX_POINTS);
    score->wins += points == points_by_position[0];
}

static void count_line(const json_t *line, void *context) {
    Championship *championship = context;
    json_t *points = json_object_get(line, "points"), *value;
    if (json_is_true(json_object_get(line, "new_championship")))
        championship->races = championship->scores.count = 0;
    if (json_object_size(points) == 0)
        return;
    championship->races++;
    const char *driver;
    json_object_foreach(points, driver, value) {
        award(championship, driver, (int)fmin(fmax(json_number_value(value), 0), MAX_RACE_POINTS));
    }
    qsort(championship->scores.items, (size_t)championship->scores.count, sizeof(Score),
          compare_scores);
    championship->scores.count = mini(championship->scores.count, MAX_SCORES);
}

bool championship_open(Championship *championship, const char *path, Error *error) {
    championship->file = path_format("%s", path);
    return ledger_read(path, count_line, championship, error);
}

bool championship_add(Championship *championship, const json_t *results, Error *error) {
    count_line(results, championship);
    return ledger_append(championship->file.text, results, error);
}

bool championship_reset(Championship *championship, Error *error) {
    json_t *line = json_pack("{sb}", "new_championship", true);
    bool ok = championship_add(championship, line, error);
    json_decref(line);
    return ok;
}

void championship_free(Championship *championship) {
    free(championship->scores.items);
}
