/* The page on which a lap is chosen for analysis, from the race being watched or from any other
 * recording of its track: those in the recordings folder, and those beside the file being watched.
 */
#pragma once

#include "client/game/game.h"
#include "client/game/study.h"

typedef struct LapPicker LapPicker;

LapPicker *lap_picker_open(Game *game, Study *study, LapRole role);
/* NULL is allowed. */
void lap_picker_free(LapPicker *picker);

/* Returns false once a lap has been given to the study, or the player has gone back. */
bool lap_picker_work(LapPicker *picker, Game *game);
