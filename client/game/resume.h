/* Solo races that are left unfinished. The main menu offers the last one. To resume it, the server
 * races its inputs again into a new recording, which then takes the old one's place. */
#pragma once

#include "client/game/game.h"

/* Start from all zero. */
typedef struct {
    Path earlier, recording; /* of this race: before it was resumed, if it was, and now */
} Resumption;

bool resume_is_offered(const Game *game);
/* Goes to the loading screen, or says why not. */
void resume_launch(Game *game);

/* As the race screen is entered and left. */
void resume_begin(Resumption *resumption, Game *game);
void resume_end(const Resumption *resumption, Game *game);

/* Removes the earlier recording if the later one goes at least as far, having first pointed
 * personal bests at the later. Fails, and removes nothing, if they cannot be changed. */
bool resume_supersede(const char *earlier, const char *later, Error *error);
