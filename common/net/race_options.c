#include "common/net/race_options.h"

static const char *const mode_choices[] = {"race", "trial", NULL};

static const Property race_properties[] = {
    {"Track", PROPERTY_TEXT, offsetof(RaceOptions, tracks), "lakeside",
     "A track's name, a .scene file or a circuit .csv; repeat it for a rotation", .list = true,
     .placeholder = "TRACK"},
    {"Laps", PROPERTY_INT, offsetof(RaceOptions, laps), "3", "The length of a race", .min = 1,
     .max = 999},
    {"Bots", PROPERTY_INT, offsetof(RaceOptions, bots), "0", "How many computer drivers take part",
     .max = LIMIT_CARS},
    {"Car", PROPERTY_TEXT, offsetof(RaceOptions, car), "gt",
     "A car's name or .scene file, for every driver who chooses no other", .placeholder = "CAR"},
    {"Skill", PROPERTY_INT, offsetof(RaceOptions, skill), "80", "How good computer drivers are",
     .max = 100},
    {"Seed", PROPERTY_INT, offsetof(RaceOptions, seed), "0",
     "Makes the computer drivers repeat themselves; 0 draws a new one for each race",
     .max = INT32_MAX},
    {"Weather", PROPERTY_ENUM, offsetof(RaceOptions, weather), "dry", "A wet road has less grip",
     .choices = weather_names},
    {"Time", PROPERTY_ENUM, offsetof(RaceOptions, time), "day", "The time of day",
     .choices = time_of_day_names},
    {"TimeLimit", PROPERTY_FLOAT, offsetof(RaceOptions, time_limit_s), "0",
     "End the race this long after the green light, classified as it stands; 0 for no limit",
     .unit = "s", .max = LIMIT_RECORDING_S, .placeholder = "SECONDS"},
    {"Qualifying", PROPERTY_INT, offsetof(RaceOptions, qualifying_s), "0",
     "Set the grid by best laps in a session this long before each race; 0 for none", .unit = "s",
     .max = 3600, .placeholder = "SECONDS"},
    {"Mode", PROPERTY_ENUM, offsetof(RaceOptions, mode), "race",
     "A race, or a time trial, in which cars never touch and only the best lap counts",
     .choices = mode_choices},
};

const EntityType race_options_type = {"Race", "What is raced",
                                      ENTITY_TABLE(RaceOptions, race_properties), .single = true};
