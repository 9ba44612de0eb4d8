/* A car against all that does not move: barriers, scenery and, when it is off its wheels, the
 * ground. */
#pragma once

#include "common/sim/contact.h"

/* Resolves the car's contacts with them. Returns whether there were any. */
bool surroundings_collide(const Track *track, Hull *hull);
