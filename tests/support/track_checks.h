/* What must hold of every track, however it was made. Each check fails the test and says where. */
#pragma once

#include "common/track/track.h"

/* Barriers are closed, stay off the road, never cross on one level, and turn gently where a car
 * slides along them. */
void assert_barriers_are_sound(const Track *track);

/* Places on the road are found again, and the ground has no step from barrier to barrier. */
void assert_ground_is_sound(const Track *track);

/* The grid is on the road behind the line, with room for every car; gates are in order. */
void assert_start_is_sound(const Track *track);

/* No scenery stands inside the barriers. */
void assert_road_is_clear(const Track *track);

/* All four. */
void assert_track_is_sound(const Track *track);
