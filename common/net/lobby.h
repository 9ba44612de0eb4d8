/* What a server tells everyone about itself: who is there, and what is being or will be raced. */
#pragma once

#include "common/base/limits.h"
#include "common/base/schema.h"
#include "common/net/race_options.h"

enum {
    LOBBY_OUTLINE_POINTS = 128,
    NO_COLOUR = -1, /* leaves the choice to the server */
};

typedef enum {
    PHASE_LOBBY,   /* waiting for drivers, or for them to be ready */
    PHASE_LOADING, /* the grid is set, and the drivers are loading the track */
    PHASE_RACING,  /* also qualifying and time trials: the race's set-up says which */
    PHASE_RESULTS,
    PHASE_COUNT,
} Phase;

typedef struct {
    char name[NAME_BYTES];
    char car[NAME_BYTES];
    int32_t colour; /* 0xRRGGBB */
    int ping_ms;
    bool ready;
    bool away;    /* the link dropped, and the car waits */
    bool waiting; /* arrived during this race, and drives the next */
} LobbyPlayer;

typedef struct {
    char name[NAME_BYTES];
    int points, wins;
} Score;

typedef struct {
    char name[NAME_BYTES];
} CarChoice;

typedef struct {
    char name[NAME_BYTES]; /* the server's */
    Phase phase;
    bool paused;

    char track[NAME_BYTES];
    float track_length_m;
    uint8_t outline[2 * LOBBY_OUTLINE_POINTS]; /* x, y pairs from the start line, 0 to 255 */
    int laps, bots, skill, qualifying_s;
    RaceMode mode;
    Weather weather;
    TimeOfDay time;

    LobbyPlayer players[LIMIT_CARS]; /* network drivers, in order of arrival */
    int player_count;
    int players_wanted; /* the race starts with this many; if negative, when all are ready */
    int spectator_count;
    CarChoice cars[RACE_MAX_MODELS]; /* the first is the default */
    int car_count;

    Score scores[LIMIT_CARS]; /* the championship, leader first */
    int score_count;
    int races_scored;
} Lobby;

extern const Schema lobby_schema;

/* "lobby", "loading", "racing" and "results". */
extern const char *const phase_names[PHASE_COUNT];

typedef struct {
    char from[NAME_BYTES]; /* empty for the server's own announcements */
    char text[CHAT_BYTES];
} ChatLine;

/* A schema's field for a member that holds a name. */
#define FIELD_NAME(Type, member) FIELD(Type, member, FIELD_TEXT), .max = LIMIT_NAME_CHARS
