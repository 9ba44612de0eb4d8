/* The options that describe a race. chicane-server reads them from its command line, its
 * configuration file and its console; the game takes the same ones and passes them on. */
#pragma once

#include "common/race/setup.h"
#include "common/scene/property.h"

typedef enum { MODE_RACE, MODE_TRIAL } RaceMode;

typedef struct {
    TextList tracks; /* the rotation: names, .scene files or circuit .csv files */
    const char *car; /* of the computer drivers, and of players who choose none */
    RaceMode mode;
    int laps;
    int bots;
    int skill;
    int seed; /* 0 draws a new one for each race */
    Weather weather;
    TimeOfDay time;
    float time_limit_s; /* 0 for none */
    int qualifying_s;   /* 0 for none */
} RaceOptions;

/* The entity Race. */
extern const EntityType race_options_type;
