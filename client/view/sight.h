/* Lines of sight, for keeping a camera out of the scenery. */
#pragma once

#include "common/track/track.h"

/* The share of the way from `from` to `to`, 0 to 1, that passes no barrier or solid scenery. */
float sight_clear_share(const Track *track, Vec3 from, Vec3 to, int hint);
