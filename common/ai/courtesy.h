/* Being lapped: a driver moves off the racing line for a car that is a lap ahead, and eases off
 * until it is by. */
#pragma once

#include "common/ai/lookout.h"

/* The car that the driver should be letting by, or NULL. */
const Sighting *courtesy_find_lapper(const Situation *situation, const Lookout *lookout);

/* Limits the plan's acceleration while such a car has a way past. */
void courtesy_ease_off(const Situation *situation, const Lookout *lookout, Plan *plan);
