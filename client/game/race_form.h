/* The rows with which a race is set up, before it is started and in the host's lobby. */
#pragma once

#include "client/game/catalogue.h"
#include "client/game/game.h"

typedef enum {
    FORM_TRACK,
    FORM_LAPS,
    FORM_BOTS,
    FORM_SKILL,
    FORM_WEATHER,
    FORM_TIME,
    FORM_QUALIFYING,
    FORM_ROW_COUNT,
} FormRow;

typedef struct {
    bool changed;
    const char *help;              /* NULL unless it has the focus */
    char command[NAME_BYTES + 16]; /* that makes the same change on a server's console */
} FormEdit;

/* Edits `race`, whose texts go into the settings. `track_title` is what its track is called. */
FormEdit race_form_row(Game *game, Rect rect, FormRow row, RaceOptions *race,
                       const Catalogue *tracks, const char *track_title);
