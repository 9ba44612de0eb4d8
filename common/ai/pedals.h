/* Throttle, brake and nitro: the speed that a plan allows, within the grip that the steering
 * leaves. */
#pragma once

#include "common/ai/steering.h"

/* All of a command but its steering. */
Command pedals_command(const Situation *situation, const Plan *plan, const Tracking *tracking);
