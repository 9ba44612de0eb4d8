/* A race of computer drivers in memory, stepped as the server steps it. A failure to set it up
 * ends the program with the reason. */
#pragma once

#include "common/ai/bots.h"
#include "common/frame/frame.h"

/* Zero means the default. */
typedef struct {
    const char *track; /* a name or a file; by default test_track_short */
    const char *car;   /* a name or a file, "gt" by default; "mixed" is all three in turn */
    int cars;          /* 1 */
    int laps;          /* 1; negative for no limit */
    int skill;         /* SKILL_DEFAULT; negative for none at all */
    int keys;          /* how many drive as on a keyboard, spread through the grid */
    int32_t time_limit_ms;
    uint64_t seed;
    Session session;
    Weather weather;
} BotRaceOptions;

typedef struct {
    RaceSetup setup; /* drivers are "Bot 1", "Bot 2" ... */
    Race *race;
    Bots *bots;
    Frame frame; /* of the race's present tick */
} BotRace;

/* Only the set-up; release it with race_setup_free. */
void bot_race_setup(BotRaceOptions options, RaceSetup *setup);

BotRace *bot_race_create(BotRaceOptions options);
void bot_race_free(BotRace *bot_race);

/* One tick. Returns false, having done nothing, once the race is over. */
bool bot_race_step(BotRace *bot_race);

/* One tick with the caller's inputs, which may start as bots_drive leaves them. */
void bot_race_step_with(BotRace *bot_race, const CarInput *inputs);
