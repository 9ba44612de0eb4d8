/* Lap analysis, which takes over the watch screen: two laps in charts, on the map, in tables and in
 * the 3D view. While it is open the game's view is its to change, or to replace with one of another
 * recording. */
#pragma once

#include "client/game/lap_picker.h"

/* All zero is closed. */
typedef struct {
    Study *study;
    LapPicker *picker; /* while a lap is being chosen */
    bool sectors;      /* that table, rather than the corners */
    CarView ghost;
    View *watched; /* and how it was */
    int watched_car;
    Rig watched_rig;
} Analysis;

/* On the followed car's best lap. */
void analysis_open(Analysis *analysis, Game *game);
/* Puts the game's view back as it was. Closed is allowed. */
void analysis_close(Analysis *analysis, Game *game);

/* As a screen's. Updating may close it. */
void analysis_update(Analysis *analysis, Game *game);
void analysis_paint(Analysis *analysis, Game *game);
