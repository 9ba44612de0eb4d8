#include "common/net/lobby.h"

const char *const phase_names[PHASE_COUNT] = {"lobby", "loading", "racing", "results"};

static const Field player_fields[] = {
    {FIELD_NAME(LobbyPlayer, name)},
    {FIELD_NAME(LobbyPlayer, car)},
    {FIELD(LobbyPlayer, colour, FIELD_INT), .max = 0xffffff},
    {FIELD(LobbyPlayer, ping_ms, FIELD_INT), .max = 9999, .optional = true},
    {FIELD(LobbyPlayer, ready, FIELD_BOOL), .optional = true},
    {FIELD(LobbyPlayer, away, FIELD_BOOL), .optional = true},
    {FIELD(LobbyPlayer, waiting, FIELD_BOOL), .optional = true},
};
static const Schema player_schema = SCHEMA(LobbyPlayer, player_fields);

static const Field score_fields[] = {
    {FIELD_NAME(Score, name)},
    {FIELD(Score, points, FIELD_INT), .max = INT32_MAX},
    {FIELD(Score, wins, FIELD_INT), .max = INT32_MAX, .optional = true},
};
static const Schema score_schema = SCHEMA(Score, score_fields);

static const Field car_fields[] = {{FIELD_NAME(CarChoice, name)}};
static const Schema car_schema = SCHEMA(CarChoice, car_fields);

static const Field lobby_fields[] = {
    {FIELD_NAME(Lobby, name)},
    {FIELD(Lobby, phase, FIELD_INT), .max = PHASE_COUNT - 1},
    {FIELD(Lobby, paused, FIELD_BOOL), .optional = true},
    {FIELD_NAME(Lobby, track)},
    {FIELD(Lobby, track_length_m, FIELD_FLOAT), .max = 2 * LIMIT_TRACK_M},
    {FIELD(Lobby, outline, FIELD_BINARY)},
    {FIELD(Lobby, laps, FIELD_INT), .max = INT16_MAX},
    {FIELD(Lobby, bots, FIELD_INT), .max = LIMIT_CARS},
    {FIELD(Lobby, skill, FIELD_INT), .max = 100},
    {FIELD(Lobby, qualifying_s, FIELD_INT), .max = LIMIT_RECORDING_S},
    {FIELD(Lobby, mode, FIELD_INT), .max = MODE_TRIAL},
    {FIELD(Lobby, weather, FIELD_INT), .max = WEATHER_COUNT - 1},
    {FIELD(Lobby, time, FIELD_INT), .max = TIME_COUNT - 1},
    {FIELD_LIST(Lobby, players, player_count, FIELD_STRUCT), .schema = &player_schema},
    {FIELD(Lobby, players_wanted, FIELD_INT), .min = -1, .max = LIMIT_CARS},
    {FIELD(Lobby, spectator_count, FIELD_INT), .max = LIMIT_SPECTATORS},
    {FIELD_LIST(Lobby, cars, car_count, FIELD_STRUCT), .schema = &car_schema},
    {FIELD_LIST(Lobby, scores, score_count, FIELD_STRUCT), .schema = &score_schema},
    {FIELD(Lobby, races_scored, FIELD_INT), .max = INT32_MAX},
};
const Schema lobby_schema = SCHEMA(Lobby, lobby_fields);
