#include "tests/support/real_circuits.h"

#include <stdio.h>

#include "common/base/text.h"
#include "common/sim/performance.h"
#include "tests/support/test.h"

const char *const real_circuits[] = {"IMS", "Monza", "Norisring", "Spa", "Suzuka", "Zandvoort"};
const char *const variant_names[] = {"as published", "mirrored", "reversed"};

bool real_circuit_read(const char *folder, const char *name, CircuitPoints *points) {
    Path path;
    if (!test_shared(path_format("circuits/%s/%s.csv", folder, name).text, &path))
        return false;
    FILE *file = fopen(path.text, "r");
    require(file);
    for (char line[256]; fgets(line, sizeof line, file);) {
        double columns[4] = {0};
        const char *rest = text_read_number(line, &columns[0]);
        for (int i = 1; i < 4 && rest && *rest == ','; i++)
            rest = text_read_number(rest + 1, &columns[i]);
        if (rest)
            *ARRAY_PUSH(*points) = (CircuitPoint){{columns[0], columns[1]}, columns[2], columns[3]};
    }
    fclose(file);
    return true;
}

bool real_circuit_copy(const char *name, Variant variant, Path *path, double *polyline_m) {
    CircuitPoints points = {0};
    if (!real_circuit_read("tracks", name, &points))
        return false;
    Buffer text = {0};
    *polyline_m = 0;
    for (int i = 0, count = points.count; i < count; i++) {
        CircuitPoint point = points.items[variant == REVERSED ? (count - i) % count : i];
        bool swapped = variant != AS_PUBLISHED;
        buffer_printf(&text, "%.4f,%.4f,%.3f,%.3f\n",
                      variant == MIRRORED ? -point.position.x : point.position.x, point.position.y,
                      swapped ? point.left_m : point.right_m,
                      swapped ? point.right_m : point.left_m);
        *polyline_m +=
            vec2_distance(points.items[i].position, points.items[(i + 1) % count].position);
    }
    *path = test_write(path_format("%s.csv", name).text, buffer_text(&text));
    buffer_free(&text);
    free(points.items);
    return true;
}

static int32_t lone_best_lap_ms(BotRaceOptions options, const CarModel *model) {
    options.cars = 1;
    options.keys = 0;
    options.car = model->name;
    BotRace *bots = bot_race_create(options);
    while (bot_race_step(bots))
        continue;
    int32_t best_ms = bots->race->standings[0].best_lap_ms;
    bot_race_free(bots);
    return best_ms;
}

Trial trial_run(BotRaceOptions options) {
    BotRace *bots = bot_race_create(options);
    const Race *race = bots->race;
    Trial trial = {.length_m = bots->setup.track->length_m};
    while (bot_race_step(bots))
        for (int i = 0; i < race->event_count; i++)
            trial.contacts +=
                race->events[i].kind == RACE_EVENT_CONTACT && race->events[i].other >= 0;
    double lone_ms[RACE_MAX_MODELS];
    for (int model = 0; model < bots->setup.model_count; model++)
        lone_ms[model] = lone_best_lap_ms(options, bots->setup.models[model]);
    for (int car = 0; car < race->car_count; car++) {
        const Standing *standing = &race->standings[car];
        trial.finished += standing->finished && standing->laps == bots->setup.laps;
        trial.resets += standing->resets;
        trial.without_lap += !standing->best_lap_ms;
        trial.slowest =
            fmax(trial.slowest, standing->best_lap_ms / lone_ms[bots->setup.entrants[car].model]);
    }
    bot_race_free(bots);
    return trial;
}

typedef struct {
    double step_m, curvature, speed;
} Station;

/* Each of the line's segments in equal parts, with the curvature of the circle through three points
 * at each end and interpolated between. */
static Station *make_stations(const CircuitPoints *line, int parts) {
    int count = line->count;
    Station *stations = memory_alloc(count * parts, sizeof *stations);
    for (int i = 0; i < count; i++) {
        double curvature[2];
        Vec2 p[4];
        for (int k = 0; k < 4; k++)
            p[k] = line->items[(i + count - 1 + k) % count].position;
        for (int k = 0; k < 2; k++) {
            Vec2 in = vec2_sub(p[k + 1], p[k]), out = vec2_sub(p[k + 2], p[k + 1]);
            curvature[k] = 2 * vec2_cross(in, out) /
                           (vec2_length(in) * vec2_length(out) * vec2_distance(p[k], p[k + 2]));
        }
        for (int part = 0; part < parts; part++)
            stations[i * parts + part] =
                (Station){vec2_distance(p[1], p[2]) / parts,
                          fabs(curvature[0] + (curvature[1] - curvature[0]) * part / parts), 150};
    }
    return stations;
}

/* The part of the cornering grip that a station takes at a speed. */
static double sideways_use(const CarModel *model, const Station *station, double speed) {
    return speed * speed * station->curvature / performance_cornering(model, false, speed);
}

static double lengthwise_share(const CarModel *model, const Station *station) {
    return sqrt(fmax(1 - pow(sideways_use(model, station, station->speed), 2), 0));
}

double point_mass_lap_s(const CircuitPoints *line, const CarModel *model) {
    enum { PARTS = 5 };
    int count = line->count * PARTS;
    Station *stations = make_stations(line, PARTS);
    for (Station *station = stations; station < stations + count; station++) {
        double low = 0;
        while (station->speed - low > 0.001) {
            double middle = (low + station->speed) / 2;
            *(sideways_use(model, station, middle) > 1 ? &station->speed : &low) = middle;
        }
    }
    for (int n = 2 * count; n > 0; n--) {
        Station *from = &stations[n % count], *to = &stations[(n - 1) % count];
        double slowing =
            performance_drag(model, from->speed) +
            performance_braking(model, false, from->speed) * lengthwise_share(model, from);
        to->speed = fmin(to->speed, sqrt(pow(from->speed, 2) + 2 * slowing * to->step_m));
    }
    /* The first two laps only bring it up to speed. */
    double lap_s = 0;
    for (int n = 0; n < 3 * count; n++) {
        Station *from = &stations[n % count], *to = &stations[(n + 1) % count];
        double push =
            fmin(performance_drive(model, from->speed),
                 performance_traction(model, false, from->speed) * lengthwise_share(model, from));
        push -= performance_drag(model, from->speed);
        to->speed = fmin(to->speed, sqrt(pow(from->speed, 2) + 2 * push * from->step_m));
        lap_s += n >= 2 * count ? 2 * from->step_m / (from->speed + to->speed) : 0;
    }
    free(stations);
    return lap_s;
}

double best_bot_lap_s(const char *track, const char *car) {
    BotRace *bots = bot_race_create((BotRaceOptions){track, car, .laps = 3, .skill = SKILL_MAX});
    while (!race_is_over(bots->race)) {
        CarInput input;
        bots_drive(bots->bots, bots->race, &input);
        input.buttons &= ~BUTTON_NITRO;
        bot_race_step_with(bots, &input);
    }
    int32_t best_ms = bots->race->standings[0].best_lap_ms;
    bot_race_free(bots);
    return best_ms ? best_ms / 1000.0 : INFINITY;
}
