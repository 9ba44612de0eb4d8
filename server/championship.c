#include "server/championship.h"

#include <errno.h>
#include <string.h>

#include "common/base/file.h"
#include "common/base/text.h"

enum { MAX_SCORES = 1024, MAX_POINTS = 1 << 30 };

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

static void count_line(Championship *championship, const json_t *line) {
    json_t *points = json_object_get(line, "points"), *value;
    if (json_is_true(json_object_get(line, "new_championship")))
        championship->races = championship->scores.count = 0;
    if (json_object_size(points) == 0)
        return;
    championship->races++;
    const char *driver;
    json_object_foreach(points, driver, value) {
        award(championship, driver, (int)fmin(fmax(json_number_value(value), 0), 1000));
    }
    qsort(championship->scores.items, (size_t)championship->scores.count, sizeof(Score),
          compare_scores);
    championship->scores.count = mini(championship->scores.count, MAX_SCORES);
}

bool championship_open(Championship *championship, const char *path, Error *error) {
    championship->file = path_format("%s", path);
    FILE *file = fopen(path, "re");
    if (!file)
        return errno == ENOENT || error_set(error, "%s: %s", path, strerror(errno));
    char line[1 << 16];
    while (fgets(line, sizeof line, file)) {
        const char *start = strchr(line, '{'); /* an editor may have left a byte-order mark */
        json_t *value = start ? json_loads(start, 0, NULL) : NULL;
        count_line(championship, value);
        json_decref(value);
    }
    bool ok = !ferror(file) || error_set(error, "%s: %s", path, strerror(errno));
    fclose(file);
    return ok;
}

static bool append_line(const char *path, const json_t *line, Error *error) {
    if (!file_make_folder(path_folder(path).text, error))
        return false;
    FILE *file = fopen(path, "a+e");
    if (!file)
        return error_set(error, "%s: %s", path, strerror(errno));
    bool torn = fseek(file, -1, SEEK_END) == 0 && fgetc(file) != '\n';
    fseek(file, 0, SEEK_END);
    bool ok = fputs(torn ? "\n" : "", file) >= 0 && json_dumpf(line, file, JSON_COMPACT) == 0 &&
              fputc('\n', file) >= 0;
    return (fclose(file) == 0 && ok) || error_set(error, "%s: %s", path, strerror(errno));
}

bool championship_add(Championship *championship, const json_t *results, Error *error) {
    count_line(championship, results);
    return !championship->file.text[0] || append_line(championship->file.text, results, error);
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
