/* Everything that is fixed before a race starts. It travels to each client and heads each
 * recording; with the inputs, it decides every bit of the race. */
#pragma once

#include "common/base/limits.h"
#include "common/sim/car.h"
#include "common/track/track.h"

enum {
    RACE_MAX_MODELS = 16, /* kinds of car in one race */
    RACE_MAX_LAPS = 9999,
    RACE_MAX_NUMBER = 999,
};

typedef enum {
    SESSION_RACE,       /* ranked by distance, then time; the winner's flag ends it for all */
    SESSION_QUALIFYING, /* ranked by best valid lap; cars pass through one another */
    SESSION_TIME_TRIAL, /* the same rules, for practice */
    SESSION_COUNT,
} Session;

typedef enum { WEATHER_DRY, WEATHER_WET, WEATHER_COUNT } Weather;
typedef enum { TIME_DAY, TIME_DUSK, TIME_NIGHT, TIME_COUNT } TimeOfDay;

/* Names for people and for property tables, by value. Each list ends with NULL. */
extern const char *const session_names[], *const weather_names[], *const time_of_day_names[];

typedef struct {
    char name[NAME_BYTES]; /* unique in the race, and never empty */
    int model;             /* an index into the set-up's models */
    uint32_t colour;       /* sRGB, 0xRRGGBB */
    int number;            /* painted on the car */
    bool is_bot;           /* driven by the server */
} Entrant;

typedef struct {
    Track *track;
    CarModel *models[RACE_MAX_MODELS];
    int model_count;
    Entrant entrants[LIMIT_CARS]; /* in grid order; a car is known by its index here */
    int car_count;
    Session session;
    int laps;              /* 0 for no limit */
    int32_t time_limit_ms; /* from the green light; 0 for none but the recording's limit */
    uint64_t seed;
    Weather weather;
    TimeOfDay time_of_day;
} RaceSetup;

static inline const CarModel *race_setup_model(const RaceSetup *setup, int car) {
    return setup->models[setup->entrants[car].model];
}

/* The car whose driver has exactly this name, or -1. */
int race_setup_find(const RaceSetup *setup, const char *name);

/* Refuses a set-up that cannot be raced, with the reason. */
bool race_setup_check(const RaceSetup *setup, Error *error);

/* Appends the set-up, track and cars included, as MessagePack. */
void race_setup_pack(const RaceSetup *setup, Buffer *out);

/* Reads and checks untrusted bytes. After a failure `setup` is all zero. */
bool race_setup_unpack(Bytes packed, RaceSetup *setup, Error *error);

/* Frees the track and the models, and zeroes the set-up. All zero is allowed. */
void race_setup_free(RaceSetup *setup);
