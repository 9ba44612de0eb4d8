#include "common/race/setup.h"

#include <string.h>

#include "common/base/schema.h"

const char *const session_names[] = {"race", "qualifying", "time-trial", NULL};
const char *const weather_names[] = {"dry", "wet", NULL};
const char *const time_of_day_names[] = {"day", "dusk", "night", NULL};

static const Field entrant_fields[] = {
    {FIELD(Entrant, name, FIELD_TEXT), .max = LIMIT_NAME_CHARS},
    {FIELD(Entrant, model, FIELD_INT)},
    {FIELD(Entrant, colour, FIELD_UINT)},
    {FIELD(Entrant, number, FIELD_INT)},
    {FIELD(Entrant, is_bot, FIELD_BOOL)},
};
static const Schema entrant_schema = SCHEMA(Entrant, entrant_fields);

static const Field rules_fields[] = {
    {FIELD_LIST(RaceSetup, entrants, car_count, FIELD_STRUCT), .schema = &entrant_schema},
    {FIELD(RaceSetup, session, FIELD_INT), .max = SESSION_COUNT - 1},
    {FIELD(RaceSetup, laps, FIELD_INT)},
    {FIELD(RaceSetup, time_limit_ms, FIELD_INT)},
    {FIELD(RaceSetup, seed, FIELD_UINT)},
    {FIELD(RaceSetup, weather, FIELD_INT), .max = WEATHER_COUNT - 1},
    {FIELD(RaceSetup, time_of_day, FIELD_INT), .max = TIME_COUNT - 1},
};
static const Schema rules_schema = SCHEMA(RaceSetup, rules_fields);

typedef struct {
    RaceSetup race;
    Bytes track;
    Bytes models[RACE_MAX_MODELS];
    int model_count;
} PackedSetup;

static const Field packed_fields[] = {
    {FIELD(PackedSetup, race, FIELD_STRUCT), .schema = &rules_schema},
    {FIELD(PackedSetup, track, FIELD_BYTES)},
    {FIELD_LIST(PackedSetup, models, model_count, FIELD_BYTES)},
};
static const Schema packed_schema = SCHEMA(PackedSetup, packed_fields);

int race_setup_find(const RaceSetup *setup, const char *name) {
    for (int car = 0; car < setup->car_count; car++)
        if (strcmp(setup->entrants[car].name, name) == 0)
            return car;
    return -1;
}

static bool check_entrant(const RaceSetup *setup, int car, Error *error) {
    const Entrant *entrant = &setup->entrants[car];
    if (!entrant->name[0])
        return error_set(error, "the driver of car %d has no name", car + 1);
    if (race_setup_find(setup, entrant->name) != car)
        return error_set(error, "two drivers are named \"%s\"", entrant->name);
    if (entrant->model < 0 || entrant->model >= setup->model_count)
        return error_set(error, "\"%s\" drives a car that the race does not have", entrant->name);
    if (entrant->number < 0 || entrant->number > RACE_MAX_NUMBER)
        return error_set(error, "the number of \"%s\" must be from 0 to %d", entrant->name,
                         RACE_MAX_NUMBER);
    if (entrant->colour > 0xffffff)
        return error_set(error, "the colour of \"%s\" is out of range", entrant->name);
    return true;
}

bool race_setup_check(const RaceSetup *setup, Error *error) {
    if (setup->car_count < 1 || setup->car_count > LIMIT_CARS)
        return error_set(error, "a race has from 1 to %d cars", LIMIT_CARS);
    if (setup->laps < 0 || setup->laps > RACE_MAX_LAPS)
        return error_set(error, "a race has at most %d laps", RACE_MAX_LAPS);
    if (setup->time_limit_ms < 0 || setup->time_limit_ms > LIMIT_RECORDING_S * 1000)
        return error_set(error, "a race lasts at most %d hours", LIMIT_RECORDING_S / 3600);
    for (int car = 0; car < setup->car_count; car++)
        if (!check_entrant(setup, car, error))
            return false;
    return true;
}

void race_setup_pack(const RaceSetup *setup, Buffer *out) {
    Buffer track = {0}, models[RACE_MAX_MODELS] = {0};
    track_pack(setup->track, &track);
    PackedSetup packed = {*setup, buffer_bytes(&track), .model_count = setup->model_count};
    for (int i = 0; i < setup->model_count; i++) {
        car_model_pack(setup->models[i], &models[i]);
        packed.models[i] = buffer_bytes(&models[i]);
    }
    schema_pack(&packed_schema, &packed, out);
    buffer_free(&track);
    for (int i = 0; i < setup->model_count; i++)
        buffer_free(&models[i]);
}

static bool unpack(Bytes bytes, RaceSetup *setup, Error *error) {
    PackedSetup packed;
    if (!schema_unpack(&packed_schema, &bytes, &packed, error))
        return false;
    *setup = packed.race;
    setup->model_count = packed.model_count;
    if (!race_setup_check(setup, error))
        return false;
    for (int i = 0; i < setup->model_count; i++) {
        setup->models[i] = car_model_unpack(packed.models[i], error);
        if (!setup->models[i])
            return false;
    }
    setup->track = track_unpack(packed.track, error);
    return setup->track != NULL;
}

bool race_setup_unpack(Bytes packed, RaceSetup *setup, Error *error) {
    *setup = (RaceSetup){0};
    if (unpack(packed, setup, error))
        return true;
    race_setup_free(setup);
    return error_prefix(error, "the race's set-up");
}

void race_setup_free(RaceSetup *setup) {
    track_free(setup->track);
    for (int i = 0; i < setup->model_count; i++)
        car_model_free(setup->models[i]);
    *setup = (RaceSetup){0};
}
