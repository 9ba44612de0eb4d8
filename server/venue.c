#include "server/venue.h"

#include <strings.h>

#include "common/base/path.h"

static void trace_outline(Venue *venue) {
    const Track *track = venue->track;
    Vec2 points[LOBBY_OUTLINE_POINTS], low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (int i = 0; i < LOBBY_OUTLINE_POINTS; i++) {
        points[i] =
            vec3_xy(track_sample(track, i * track->sample_count / LOBBY_OUTLINE_POINTS)->position);
        low = (Vec2){minf(low.x, points[i].x), minf(low.y, points[i].y)};
        high = (Vec2){maxf(high.x, points[i].x), maxf(high.y, points[i].y)};
    }
    Vec2 middle = vec2_lerp(low, high, 0.5f);
    float scale = 254 / maxf(high.x - low.x, high.y - low.y);
    for (int i = 0; i < LOBBY_OUTLINE_POINTS; i++) {
        Vec2 point = vec2_add_scaled((Vec2){128, 128}, vec2_sub(points[i], middle), scale);
        venue->outline[2 * i] = (uint8_t)point.x;
        venue->outline[2 * i + 1] = (uint8_t)point.y;
    }
}

int venue_find_car(const Venue *venue, const char *name) {
    for (int i = 0; i < venue->car_count; i++)
        if (strcasecmp(venue->cars[i]->name, name) == 0)
            return i;
    return -1;
}

static void offer_car(const char *name, void *context) {
    Venue *venue = context;
    Error ignored; /* `chicane check` says what is wrong with a car that is not on offer */
    CarModel *car = venue->car_count < RACE_MAX_MODELS ? car_model_load(name, &ignored) : NULL;
    if (car && venue_find_car(venue, car->name) < 0)
        venue->cars[venue->car_count++] = car;
    else
        car_model_free(car);
}

bool venue_load(Venue *venue, const char *track, const char *car, Error *error) {
    Venue loaded = {.cars = {car_model_load(car, error)}, .car_count = 1};
    loaded.track = loaded.cars[0] ? track_load(track, error) : NULL;
    if (!loaded.track) {
        venue_free(&loaded);
        return false;
    }
    path_each_named("cars", offer_car, &loaded);
    trace_outline(&loaded);
    venue_free(venue);
    *venue = loaded;
    return true;
}

void venue_free(Venue *venue) {
    track_free(venue->track);
    for (int i = 0; i < venue->car_count; i++)
        car_model_free(venue->cars[i]);
    *venue = (Venue){0};
}
