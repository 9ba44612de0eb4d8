/* What must hold of every track, however it was made. */
#pragma once

#include "common/track/track.h"

/* Checks its barriers, ground, grid, gates and scenery. A failure says where. */
void assert_track_is_sound(const Track *track);
