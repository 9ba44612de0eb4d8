/* A driver against their own times: personal bests in any race, and in a time trial the ghost and
 * the live delta to it. */
#pragma once

#include "client/game/game.h"

/* Start from all zero. */
typedef struct {
    int32_t best_ms; /* the personal best; 0 for none */
    int laps_seen;
    Ghost *own_ghost; /* of that lap */
    int owed_lap;     /* a new best, whose ghost waits for the recording to reach its end */
    int32_t owed_end_ms;
    CarView pose;
} Trial;

void trial_begin(Trial *trial, Game *game);
void trial_end(Trial *trial, Game *game);

/* Keeps new best laps, and shows the ghost in the view. */
void trial_update(Trial *trial, Game *game);

/* Adds the delta, and the time to beat. */
void trial_describe(const Trial *trial, const Game *game, HudOptions *hud);
