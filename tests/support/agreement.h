/* Checks that the recordings which server, drivers and spectators made of a race agree. */
#pragma once

#include <jansson.h>

#include "common/replay/reader.h"

/* Opens it, or fails the test. */
Recording *agreement_open(const char *path);

/* The one recording in a folder. */
Recording *agreement_open_only(const char *folder);

/* Its laps are exactly these "lap" events of the server, of which there must be some. */
void agreement_check_laps(const Recording *recording, const json_t *laps);

/* Every car is in the same place at every tick that both have. Returns how many those are. */
int agreement_check_frames(Recording *a, Recording *b);

/* Re-simulation gives every frame of it. */
void agreement_check_verifies(Recording *recording);
